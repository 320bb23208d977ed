"""The libraries whose objects are read. To add one, write a module like these and list it here."""

from collections.abc import Callable, Sequence
from typing import Any

from ltma_reports.corpus.record import Corpus
from ltma_reports.errors import InputError
from ltma_reports.models.live import arrays, bertopic, gensim, sklearn, tomotopy
from ltma_reports.models.live.objects import is_from
from ltma_reports.models.record import TopicModel

# By package. Each takes the objects that were given together, such as a model and its vectoriser.
LIBRARIES: dict[str, Callable[[Sequence[Any], Corpus | None], TopicModel]] = {
    "bertopic": bertopic.adapt,
    "gensim": gensim.adapt,
    "tomotopy": tomotopy.adapt,
    "sklearn": sklearn.adapt,
}


def adapt(source: object, corpus: Corpus | None) -> TopicModel:
    """The model in an object, or in a tuple of an object and what it needs. Neither is changed."""
    if isinstance(source, TopicModel):
        return source
    objects = list(source) if isinstance(source, tuple | list) else [source]
    if not objects:
        raise InputError("is empty. Give a fitted model, a path or a TopicModel.")
    for package, reader in LIBRARIES.items():
        if is_from(objects[0], package):
            return reader(objects, corpus)
    return arrays.adapt(source)
