from dataclasses import replace

import numpy as np
import pytest

from ltma_reports import TopicModel
from ltma_reports.analysis.subjects import Shift, SubjectChanges, subject_changes
from ltma_reports.models.record import Origin


def model(documents, **holders):
    """A topic for each name, of ten keywords that so many documents each hold."""
    lists = tuple(tuple(f"{name}{rank}" for rank in range(10)) for name in holders)
    return TopicModel(
        topics=tuple(holders),
        terms=sum(lists, ()),
        ranked_terms=lists,
        document_frequencies=np.concatenate([np.resize(n, 10) for n in holders.values()]),
        origin=Origin(settings={"documents": documents}, tokenisation={"min_documents": 5}),
    )


def test_a_subject_rises_one_way_and_fades_the_other():
    before, after = model(1000, sea=200), model(1000, sea=190, sky=80)
    assert subject_changes(before, after) == SubjectChanges(rising=Shift((1,)), fading=Shift())
    assert subject_changes(after, before) == SubjectChanges(rising=Shift(), fading=Shift((1,)))


@pytest.mark.parametrize(
    ("before", "after", "rising"),
    [
        pytest.param(model(1000, a=100), model(3000, a=300), (), id="more of the same"),
        pytest.param(model(9000, a=2000), model(9000, a=2900), (), id="sure but small"),
        pytest.param(model(9000, a=2000), model(9000, a=3100), (0,), id="sure and large"),
        pytest.param(model(1000, a=6), model(1000, a=14), (), id="large but unsure"),
        pytest.param(model(1000, a=9), model(1000, a=9, b=9), (), id="just into the vocabulary"),
        pytest.param(model(999, a=50), model(999, a=[400] * 3 + [50] * 7), (), id="three words"),
        pytest.param(model(999, a=50), model(999, a=[400] * 4 + [50] * 6), (0,), id="four words"),
    ],
)
def test_a_shift_must_be_large_sure_and_wide(before, after, rising):
    assert subject_changes(before, after) == SubjectChanges(Shift(rising), Shift())


@pytest.mark.parametrize(
    ("documents", "holders", "found"),
    [
        pytest.param(1000, [60] * 8 + [9] * 2, True, id="eight words"),
        pytest.param(1000, [60] * 7 + [9] * 3, False, id="seven words"),
        pytest.param(1000, 22, False, id="unsure"),
        pytest.param(100_000, 400, False, id="sure but tiny"),
    ],
)
def test_a_subject_needs_no_topic_of_its_own(documents, holders, found):
    before, after = (model(documents, sea=200, sky=n) for n in (9, holders))
    after = replace(after, topics=("sea",), ranked_terms=after.ranked_terms[:1])
    words = tuple(f"sky{rank}" for rank in range(8)) if found else ()
    assert subject_changes(before, after).rising == Shift(words=words)


def test_new_stop_words_are_no_lost_subject():
    before = model(1000, sea=200, sky=200)
    rules = {"stop_words": [term.upper() for term in before.ranked_terms[1]]}
    after = replace(model(1000, sea=200), origin=replace(before.origin, tokenisation=rules))
    assert subject_changes(before, after).fading == Shift()


def test_a_model_from_elsewhere_cannot_tell():
    assert subject_changes(TopicModel.from_arrays(keywords=["a b"]), model(9, a=3)) is None
