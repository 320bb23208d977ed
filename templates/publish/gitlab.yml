{% autoescape false %}
# Builds the topic report in every pipeline, and publishes the default branch's to GitLab Pages.
{% include "publish/workflow-note.txt" %}
variables:
  # {{ "Where" if install else "SET THIS to where" }} pip installs ltma-reports from: a git+https URL, or a wheel in this repository.
  LTMA_REPORTS_SOURCE: {{ yaml(install) }}
  CONFIG: {{ yaml(config) }}

topic-report:
  stage: test
  image: python:3.13
  script:
    - pip install "${LTMA_REPORTS_SOURCE:?set it at the top of the workflow}"
    - ltma-reports site "$CONFIG" -o public
  artifacts:
    when: always  # a failed check still writes the report
    paths: [public]
    reports:
      junit: public/*/data/checks.xml

pages:
  stage: deploy
  image: python:3.13
  needs: [topic-report]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - test -f public/index.html
  artifacts:
    paths: [public]
{% endautoescape %}
