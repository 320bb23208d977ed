"""The `matching`, `graph` and `clustering` sections."""

from typing import Annotated, Literal

from pydantic import Field

from ltma_reports.config.base import OneOrMore, Section, Share
from ltma_reports.limits import MAX_TOPICS

Proximity = Literal[
    "cosine",
    "jensen-shannon",
    "euclidean",
    "pearson",
    "kl",
    "chebyshev",
    "hellinger",
    "manhattan",
    "minkowski",
]


class MatchingSettings(Section):
    """When two topics count as a match."""

    keywords: int = Field(15, ge=1, le=100, description="How many top keywords are compared.")
    threshold: Share = Field(
        0.4, description="The keyword similarity, scaled over the model pair, to exceed."
    )
    min_absolute_similarity: Share = Field(
        0.2, description="The unscaled keyword similarity to reach."
    )
    min_overlap: Share = Field(
        0.3, description="The share of a topic's documents that its best partner must hold."
    )
    overlap: Literal["top", "mixtures"] = Field(
        "top", description="Count each document for its top topic, or spread it over its mixture."
    )
    stop_words: Literal["skip", "keep"] = Field(
        "skip", description="For a model from elsewhere whose keywords are led by stop words."
    )


class GraphSettings(Section):
    """Which documents are linked in the similarity graphs."""

    threshold: Share = Field(0.9, description="Documents more similar than this are linked.")
    min_edges: int = Field(5, ge=1, le=50, description="The fewest links that a document picks.")
    max_edges: int = Field(
        10, ge=1, le=100, description="The most links that a document picks for drawing."
    )
    max_documents: int = Field(
        25_000, ge=100, le=200_000, description="A larger corpus's graphs show a sample this size."
    )


class ClusteringSettings(Section):
    """K-medoids clustering of the documents."""

    clusters: Annotated[tuple[Annotated[int, Field(ge=1, le=MAX_TOPICS)], ...], OneOrMore] = Field(
        (),
        description="The number of clusters, or a list. Default: as many as labels, else topics.",
    )
    proximity: Proximity | dict[str, Proximity] | None = Field(
        None,
        description="One for all models, or one by model name. "
        "Default: cosine for signed models, Jensen-Shannon for the others.",
    )
    minkowski_power: float = Field(3, ge=1, le=20, description="The Minkowski distance's power.")
    threshold: Share = Field(0.9, description="Medoids more similar than this are linked.")
    max_documents: int = Field(
        25_000, ge=100, description="A larger corpus's medoids come from a sample this size."
    )
