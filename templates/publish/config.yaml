{% autoescape false %}
# Paths start at this file. `ltma-reports schema` lists every option.
# title: My topics
corpus:
{% if corpus %}
  path: {{ yaml(corpus.path) }}
{% for key, column in corpus.used.items() %}
  {{ key }}: {{ yaml(column) }}
{% endfor %}
{% for key, column in corpus.offered.items() %}
  # {{ key }}: {{ yaml(column) }}
{% endfor %}
{% else %}
  example: docstrings  # replace this line with `path: texts.csv`
  # text: text         # the column of texts
  # label: label       # known groups, to score the models against
{% endif %}
  # stop_words: [said, also]
models:
{% if ci %}
  # Kept in version control. Only `ltma-reports accept {{ line(config) }}` changes it.
  baseline: {path: baseline}
{% endif %}
  lda: {algorithm: lda, topics: {{ topics }}}  # `seeds: 3` shows which topics are stable
  nmf: {algorithm: nmf, topics: {{ topics }}}  # `topics: [5, 10, 20]` tries several counts
{% if ci %}
checks:
  baseline: baseline
  candidate: nmf
  # Every build prints the measured values, also of checks that have no limit.
  max_changed_subjects: 0  # fails when a subject enters or leaves the texts
  max_documents_drop: 0.25  # fails when many texts go missing or blank
  # These catch a model that broke. They are loose, since a refit can swap a weak topic or two.
  min_topics_kept: 0.6
  max_documents_moved: 0.45
  max_coherence_drop: 0.1
# A site holds no document text unless you ask for it:
# report: {text: excerpts}
{% else %}
  # old: {path: runs/last-month}  # a saved model to compare with
# report:
#   text: full     # full, excerpts or none: how much document text the report holds
#   max_size: 7MB  # small enough to mail
{% endif %}
{% endautoescape %}
