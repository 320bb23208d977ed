"""From files or Python objects to a `Corpus`: documents, metadata and term counts."""
