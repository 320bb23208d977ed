"""BERTopic, through its own library: embeddings, UMAP, HDBSCAN and class-based tf-idf."""

from pathlib import Path
from typing import Any

import numpy as np

from ltma_reports.arrays import Floats, Integers, distributions, unit_rows
from ltma_reports.config.models import ModelSettings
from ltma_reports.corpus.record import Corpus
from ltma_reports.errors import InputError, import_extra
from ltma_reports.models.fit.method import Fit, Method
from ltma_reports.models.record import UNASSIGNED

DEFAULT_EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_EMBEDDING_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# UMAP looks at 15 neighbours of each document.
_FEWEST_DOCUMENTS = 20
# Cosines to the topics' centres differ little, so they are sharpened into weights.
_TEMPERATURE = 0.1


def fit(corpus: Corpus, settings: ModelSettings) -> Fit:
    library = import_extra("bertopic", "bertopic", "`algorithm: bertopic`")
    from sklearn.feature_extraction.text import CountVectorizer
    from umap import UMAP

    rows = corpus.rows_with_words
    if corpus.texts is None or len(rows) < _FEWEST_DOCUMENTS:
        raise InputError(
            f"{corpus.name}: BERTopic needs the texts of at least {_FEWEST_DOCUMENTS} documents. "
            "Give more texts, or use another `algorithm`."
        )
    english = corpus.tokenisation.get("languages") == ["en"]
    source = settings.embedding_model or (
        DEFAULT_EMBEDDING_MODEL if english else MULTILINGUAL_EMBEDDING_MODEL
    )
    embeddings = _embed([corpus.texts[row] for row in rows], source)
    smallest = settings.min_topic_size or 10
    model = library.BERTopic(
        # Otherwise it strips all but ASCII letters and digits from what it counts.
        language="multilingual",
        # BERTopic's own UMAP settings, with a seed.
        umap_model=UMAP(
            n_neighbors=15,
            n_components=5,
            min_dist=0.0,
            metric="cosine",
            random_state=settings.seed,
            n_jobs=1,
        ),
        vectorizer_model=CountVectorizer(analyzer=str.split),
        min_topic_size=smallest,
    )
    documents = _as_column_numbers(corpus)
    model.fit(documents, embeddings)
    if max(model.topics_) == UNASSIGNED:
        raise InputError(f"{corpus.name}: BERTopic found no topic. Lower `min_topic_size`.")
    if settings.topics:
        # It counts its outliers as a topic.
        model.reduce_topics(documents, settings.topics[0] + (UNASSIGNED in model.topics_))

    assignments = np.full(corpus.size, UNASSIGNED, np.int32)
    assignments[rows] = model.topics_
    mixtures = np.zeros((corpus.size, assignments.max() + 1), np.float32)
    mixtures[rows] = _closeness(embeddings, assignments[rows])
    return Fit(
        term_weights=_term_weights(model, mixtures.shape[1], len(corpus.terms)),
        mixtures=mixtures,
        assignments=assignments,
        settings={"embedding_model": _shown(source), "min_topic_size": smallest},
    )


def _embed(texts: list[str], source: str | Path) -> Floats:
    from sentence_transformers import SentenceTransformer

    try:
        encoder = SentenceTransformer(str(source))
    except (OSError, ValueError) as error:
        raise InputError(
            f"embedding_model: can't load '{_shown(source)}'. Give the name of a "
            "sentence-transformers model that this machine can download, or its folder."
        ) from error
    return np.asarray(encoder.encode(texts, show_progress_bar=False))


def _shown(source: str | Path) -> str:
    return source.name if isinstance(source, Path) else source


def _as_column_numbers(corpus: Corpus) -> list[str]:
    """The documents as BERTopic should count them, so that it shares the others' tokenisation."""
    counts = corpus.counts
    assert counts is not None
    spans = (slice(counts.indptr[row], counts.indptr[row + 1]) for row in corpus.rows_with_words)
    repeated = (np.repeat(counts.indices[s], counts.data[s].astype(int)) for s in spans)
    return [" ".join(map(str, columns.tolist())) for columns in repeated]


def _term_weights(model: Any, topics: int, terms: int) -> Floats:
    weights = np.zeros((topics, terms), np.float32)
    columns = model.vectorizer_model.get_feature_names_out().astype(int)
    # The outliers' row, where there is one, comes first.
    weights[:, columns] = model.c_tf_idf_[-topics:].toarray()
    return weights


def _closeness(embeddings: Floats, assignments: Integers) -> Floats:
    points = unit_rows(embeddings)
    centres = [points[assignments == topic].mean(axis=0) for topic in range(assignments.max() + 1)]
    weights = distributions(np.exp(points @ unit_rows(np.array(centres)).T / _TEMPERATURE))
    return weights * (assignments != UNASSIGNED)[:, None]


METHOD = Method("BERTopic", fit, None, reads_texts=True, uses_all_cores=True)
