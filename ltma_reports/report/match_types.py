"""The match types as readers meet them."""

from ltma_reports.analysis.matching import MatchType

# Each type's name, and what it means.
MATCH_WORDS: dict[MatchType, tuple[str, str]] = {
    "complete": ("Complete match", "The topics have similar keywords and share their documents."),
    "similarity-only": ("Keywords only", "The keywords are similar, but the documents differ."),
    "overlap-only": ("Documents only", "The topics share documents, but their keywords differ."),
}
