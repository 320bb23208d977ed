title: How many topics do the docstrings have?
description: >-
  LDA and NMF, each fitted with four numbers of topics and three random seeds, to the docstrings of
  scientific Python libraries.
corpus:
  example: docstrings
models:
  lda: {algorithm: lda, topics: [4, 6, 10, 16], seeds: 3}
  nmf: {algorithm: nmf, topics: [4, 6, 10, 16], seeds: 3}
# The texts are open source, so a site may show them too.
report: {text: full}
