"""The cache may save time, and may never change a result."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from ltma_reports import build
from ltma_reports.cache import Cache
from ltma_reports.cache_format import pack, unpack
from tests.support import subject_corpus

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(st.text(), inner),
    max_leaves=10,
) | st.lists(st.text(), min_size=64, max_size=70)


def round_trip(value):
    return unpack(np.frombuffer(bytearray(b"".join(pack(value))), np.uint8))


@given(VALUES)
def test_plain_values_come_back(value):
    assert round_trip(value) == value


def test_arrays_come_back():
    dense = np.arange(12, dtype=np.float32).reshape(3, 4)
    transposed, sparse = round_trip((dense.T, csr_array(dense)))
    np.testing.assert_array_equal(transposed, dense.T, strict=True)
    np.testing.assert_array_equal(sparse.toarray(), dense, strict=True)


def test_only_the_same_stage_and_key_find_an_entry(tmp_path):
    cache = Cache(tmp_path)
    cache.put("fit", [np.arange(3), 1], "stored")
    assert cache.find("fit", [np.arange(3), 1]) == ["stored"]
    assert cache.find("fit", [np.arange(3), 2]) == []
    assert cache.find("fit", [np.arange(1, 4), 1]) == []
    assert cache.find("graph", [np.arange(3), 1]) == []


@pytest.mark.parametrize("name", ["source_digest", "_environment"])
def test_other_code_or_libraries_find_nothing(tmp_path, monkeypatch, name):
    Cache(tmp_path).put("fit", [1], "stored")
    monkeypatch.setattr(f"ltma_reports.cache.{name}", lambda: "another")
    assert Cache(tmp_path).find("fit", [1]) == []


def test_damage_anywhere_is_a_miss(tmp_path):
    cache = Cache(tmp_path)
    cache.put("fit", [1], np.arange(20))
    (entry,) = tmp_path.iterdir()
    whole = entry.read_bytes()
    for place in range(len(whole)):
        flipped = whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :]
        for damaged in (whole[:place], flipped):
            entry.write_bytes(damaged)
            assert cache.find("fit", [1]) == []


def test_writers_at_once_never_show_half_an_entry(tmp_path):
    def use(number):
        cache = Cache(tmp_path, max_bytes=2_000_000)
        return cache.get("fit", [number % 5], lambda: np.full(100_000, number % 5))

    with ThreadPoolExecutor(6) as pool:
        for number, value in enumerate(pool.map(use, range(60))):
            assert (value == number % 5).all()


def test_the_bound_and_clearing_remove_only_entries(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine", encoding="utf-8")
    cache = Cache(tmp_path, max_bytes=30_000)
    for number in range(10):
        cache.put("fit", [number], np.zeros(1000))
    assert len(list(tmp_path.glob("*.ltma"))) == 3
    assert cache.clear() > 24_000
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_a_rebuild_with_other_matching_settings_fits_nothing(monkeypatch):
    frame = subject_corpus(seed=7)
    fresh = build(frame, matching={"keywords": 8}, cache=False)
    build(frame)
    monkeypatch.setattr("ltma_reports.models.fit.run.run_tasks", None)
    assert build(frame, matching={"keywords": 8}).page.html == fresh.page.html
