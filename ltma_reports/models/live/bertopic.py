"""BERTopic: a fitted model, optionally with the texts that it was fitted on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ltma_reports.corpus.record import Corpus
from ltma_reports.models.live.objects import not_fitted
from ltma_reports.models.record import TopicModel
from ltma_reports.models.size import check_size
from ltma_reports.models.topic_ids import OUTLIERS


def adapt(objects: Sequence[Any], corpus: Corpus | None) -> TopicModel:
    """Its own assignments are used: `transform` would give other ones."""
    from ltma_reports.models.formats.bertopic import saved_part
    from ltma_reports.models.formats.merge import merge

    model, *others = objects
    if not getattr(model, "topic_representations_", None):
        raise not_fitted(model)
    saved = {
        "topic_representations": model.topic_representations_,
        "topic_labels": model.topic_labels_,
        "custom_labels": model.custom_labels_,
        "topics": [int(topic) for topic in model.topics_],
    }
    part = saved_part(saved, "the BERTopic model", texts=list(others[0]) if others else None)
    if model.c_tf_idf_ is not None:
        check_size(model.c_tf_idf_.shape[1], len(part.topics), part.file)
        weights = model.c_tf_idf_.astype("float32").toarray().clip(min=0)
        terms = model.vectorizer_model.get_feature_names_out()
        part = replace(part, term_weights=weights, terms=terms)
    return merge([replace(part, mixtures=_mixtures(model, part.topics))])


def _mixtures(model: Any, topics: Sequence[str]) -> Any:
    """Those of `calculate_probabilities`. Anything else there is a similarity or one number."""
    shares = np.asarray(model.probabilities_)
    outliers = int(OUTLIERS in topics)
    if shares.shape != (len(model.topics_), len(topics) - outliers):
        return None
    # Also false for NaN, which HDBSCAN gives for repeated texts.
    if not ((shares >= 0).all() and (shares.sum(axis=1) <= 1.01).all()):
        return None
    return np.pad(shares, ((0, 0), (outliers, 0)))
