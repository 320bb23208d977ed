title: What are the docstrings of scientific Python about?
description: >-
  Three topic models of about 2,000 docstrings, read from the libraries installed with
  ltma-reports. Each docstring's subject is known, so the models can be scored as well as compared.
corpus: {example: docstrings}
models:
  lda: {algorithm: lda, topics: 10}
  nmf: {algorithm: nmf, topics: 10}
  lsa: {algorithm: lsa, topics: 10}
# The texts are open source, so a site may show them too.
report: {text: full}
