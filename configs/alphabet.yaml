title: The ALPHABET corpus
description: >-
  Section 6.1 of the TopicView paper: 26 groups of ten documents that share no word with any other
  group. LSA makes an island of each letter, while LDA with the paper's priors mixes them.
corpus: {example: alphabet, language: none, min_documents: 1}
models:
  lsa: {algorithm: lsa, topics: 26}
  # The paper's settings: alpha = 50 / topics, beta = 0.1 and 200 sweeps.
  lda:
    {algorithm: lda, inference: gibbs, topics: 26, alpha: 1.923, beta: 0.1, iterations: 200,
     optimize_alpha: false}
# The texts are made up, so a site may show them too.
report: {text: full}
