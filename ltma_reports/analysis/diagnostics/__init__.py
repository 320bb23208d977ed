"""Faults of a corpus or a model that TopicView's authors found by hand."""
