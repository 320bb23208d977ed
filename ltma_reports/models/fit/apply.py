"""Apply a model saved by an earlier build to the documents that it has not seen."""

from dataclasses import replace

import numpy as np

from ltma_reports.arrays import Integers
from ltma_reports.config.models import METHOD_OPTIONS, method_name
from ltma_reports.corpus.features import recount
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.fit.method import load_method
from ltma_reports.models.record import UNASSIGNED
from ltma_reports.models.runs import Run
from ltma_reports.parallel import ONE_BLAS_THREAD
from ltma_reports.wording import counted


def extend_run(run: Run, corpus: Corpus) -> Run:
    """The run with topics for the corpus's other documents, where its method can give them."""
    model, origin = run.model, run.model.origin
    name = method_name(origin.algorithm, origin.settings.get("inference"))
    if name not in METHOD_OPTIONS or corpus.counts is None or model.mixtures is None:
        return run
    fold_in = load_method(name).fold_in
    unseen = np.flatnonzero(model.top_topics == UNASSIGNED)
    if fold_in is None or not len(unseen):
        return run

    with ONE_BLAS_THREAD:
        found = fold_in(model, recount(_only(corpus, unseen), origin.tokenisation, model.terms))
    placed = found.any(axis=1)
    if not placed.any():
        return run
    mixtures = model.mixtures.copy()
    mixtures[unseen] = found
    assignments = model.assignments
    if assignments is not None:
        assignments = assignments.copy()
        assignments[unseen[placed]] = found[placed].argmax(axis=1)
    note = (
        f"It was applied to {counted(int(placed.sum()), 'document')} that it had not "
        "seen, with its topics held fixed."
    )
    extended = replace(model, mixtures=mixtures, assignments=assignments)
    return replace(run, model=extended, notes=(*run.notes, note))


def _only(corpus: Corpus, rows: Integers) -> Corpus:
    assert corpus.counts is not None
    return Corpus(
        corpus.name,
        len(rows),
        texts=corpus.texts and [corpus.texts[row] for row in rows.tolist()],
        terms=corpus.terms,
        counts=corpus.counts[rows],
        excluded=None if corpus.excluded is None else corpus.excluded[rows],
        tokenisation=corpus.tokenisation,
    )
