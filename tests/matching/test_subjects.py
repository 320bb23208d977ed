import numpy as np
import pytest

from ltma_reports import TopicModel
from ltma_reports.analysis.subjects import SubjectChanges, subject_changes
from ltma_reports.models.record import Origin


def model(documents, **holders):
    """A topic for each name, of ten keywords that so many documents each hold."""
    lists = tuple(tuple(f"{name}{rank}" for rank in range(10)) for name in holders)
    return TopicModel(
        topics=tuple(holders),
        terms=sum(lists, ()),
        ranked_terms=lists,
        assignments=np.zeros(documents, np.int32),
        document_frequencies=np.concatenate([np.resize(n, 10) for n in holders.values()]),
        origin=Origin(tokenisation={"min_documents": 5}),
    )


def test_a_subject_rises_one_way_and_fades_the_other():
    before, after = model(1000, sea=200), model(1000, sea=190, sky=80)
    assert subject_changes(before, after) == SubjectChanges(rising=(1,), fading=())
    assert subject_changes(after, before) == SubjectChanges(rising=(), fading=(1,))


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
    assert subject_changes(before, after) == SubjectChanges(rising, ())


def test_a_model_from_elsewhere_cannot_tell():
    assert subject_changes(TopicModel.from_arrays(keywords=["a b"]), model(9, a=3)) is None
