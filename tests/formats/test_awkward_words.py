"""Awkward terms, names and files, each through `compare`."""

import csv
import io
import pickle
import unicodedata
import zipfile

import numpy as np
import pandas as pd
import pytest

from ltma_reports import InputError, build, compare
from tests.formats import tiny
from tests.formats.tiny import KEYWORDS, against_clean, matched, perfect, said


def quoted(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("weight", [0.00001, ""])
def test_padding_gives_no_similarity(tmp_path, weight):
    def padded(name):
        rows = [("topic", "term", "weight"), (0, name, 0.5), *[(0, "", weight)] * 9]
        return tiny.write(tmp_path / name, {"keywords.csv": rows})

    result = compare([padded("whale"), padded("judge")])
    assert result.models["whale"].keywords(10) == [("whale",)]
    assert result.matches.empty


def test_terms_that_look_like_values_stay_text(tmp_path):
    lists = [("null", "nan", "NA", "true"), ("007", "1e5", "7", "None"), ("N/A", "inf", "1.0", "-")]
    result = compare({"a": tiny.plain(tmp_path, tiny.keyword_rows(keywords=lists))})
    assert result.keywords["term"].tolist() == [word for words in lists for word in words]


def test_models_named_like_yaml_values_keep_their_names(tmp_path):
    tiny.plain(tmp_path / "m")
    tiny.write(tmp_path, {"c.yaml": "models:\n  no: {path: m}\n  1.10: {path: m}\n"})
    assert list(build(tmp_path / "c.yaml").models) == ["no", "1.10"]


ACCENTED = [("café", "élève", "forêt", "naïve"), ("हिंदी", "किताब", "पानी", "दुनिया"), KEYWORDS[2]]


def test_composed_and_decomposed_accents_are_equal(tmp_path):
    lists = [[unicodedata.normalize("NFD", word) for word in words] for words in ACCENTED]
    result = compare({"a": tiny.plain(tmp_path, tiny.keyword_rows(keywords=lists)), "b": ACCENTED})
    assert result.models["a"].keywords(4) == ACCENTED
    assert result.matches["absolute_similarity"].tolist() == pytest.approx([1, 1, 1])
    assert "accents" not in said(result)


@pytest.mark.parametrize(
    ("own", "theirs", "caution"),
    [
        ("cafe eleve foret naive", "café élève forêt naïve", "a has lost the accents"),
        ("caf lve fort nave", "café élève forêt naïve", "a has lost the accents"),
        ("govern polici econom peopl", "government policy economy people", "a uses stems"),
        ("Paris London Rome Oslo", "paris london rome oslo", "a keeps capital letters"),
    ],
)
def test_other_word_forms_are_called_out(own, theirs, caution):
    result = compare({"a": [own.split(), KEYWORDS[2]], "b": [theirs.split(), KEYWORDS[2]]})
    assert caution in said(result)
    assert "No difference" not in dict(result.study.comparability["a", "b"].rows())["Word forms"]


def test_unseen_keywords_have_no_score_and_their_coverage_is_shown():
    unseen = [["deep sea", "zzz", "yyy"], ["bak", "qqq", "www"]]
    result = compare({"a": unseen, "b": tiny.model()}, tiny.TEXTS)
    assert (result.study.quality["a"].npmi, result.study.quality["a"].word_coverage) == (None, 0)


def test_names_are_kept_literally(tmp_path):
    names = ["R&D </script><img onerror=x> $$x$$ @x a|b", "long " * 39 + "name!"]
    names.append(names[0])
    header, *rows = tiny.keyword_rows()
    table = quoted([(*header, "name"), *((*row, names[row[0]]) for row in rows)])
    result = against_clean(tiny.plain(tmp_path / "m", table))
    result.save(tmp_path / "out")
    assert matched(result) == perfect()
    assert tiny.read(tmp_path / "out/models/given").topic_names == tuple(names)
    assert "<img onerror" not in result.page.html
    assert "R&amp;D &lt;/script&gt;" in result.page.html


def test_formula_terms_are_guarded_in_tables_only(tmp_path):
    words = ("=sum", "+one", "-two", "@you")
    result = compare({"a": [words]})
    result.save(tmp_path)
    assert pd.read_csv(tmp_path / "data/keywords.csv")["term"].tolist() == [f"'{w}" for w in words]
    assert tuple(result.keywords["term"]) == words
    assert tiny.read(tmp_path / "models/a").keywords(4) == [words]


def test_a_model_column_cannot_lead_out_of_the_folder(tmp_path):
    rows = [("model", "topic", "term"), ("../../up", 0, "whale"), ("..\\b", 0, "whale")]
    result = compare([tiny.write(tmp_path / "in", {"keywords.csv": rows})])
    result.save(tmp_path / "a/b/out")
    saved = list(tmp_path.rglob("model.json"))
    assert [path.parent.parent for path in saved] == [tmp_path / "a/b/out/models"] * len(saved)
    assert len(saved) >= 2


def test_an_archive_entry_is_never_unpacked(tmp_path):
    (tmp_path / "in").mkdir()
    np.savez(tmp_path / "in/m.npz", topic_word=tiny.WEIGHTS, vocab=tiny.TERMS)
    with zipfile.ZipFile(tmp_path / "in/m.npz", "a") as archive:
        archive.writestr("../escaped.txt", "x")
    assert against_clean(tmp_path / "in").models["given"].keywords(4) == KEYWORDS
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["in", "m.npz"]


class Trap:
    def __reduce__(self):
        return pytest.fail, ("a pickle was opened",)


@pytest.mark.parametrize("protocol", [0, 2, 5])
@pytest.mark.parametrize("inside", ["", "lda.model"])
def test_a_pickle_is_refused_with_the_lines_that_export_it(tmp_path, protocol, inside):
    tiny.write(tmp_path, {"lda.model": pickle.dumps(Trap(), protocol)})
    with pytest.raises(InputError, match=r"(?s)lda\.model is a pickle.*ltma_reports\.compare"):
        against_clean(tmp_path / inside)


@pytest.mark.parametrize("name", ["m.npy", "m.npz"])
def test_pickled_arrays_are_refused(tmp_path, name):
    objects = np.array([Trap()])
    np.save(tmp_path / name, objects) if name == "m.npy" else np.savez(tmp_path / name, h=objects)
    with pytest.raises(InputError, match="pickled objects"):
        against_clean(tmp_path)


@pytest.mark.parametrize("name", ["keywords", "documents"])
def test_a_row_that_lacks_a_field_is_named(tmp_path, name):
    rows = tiny.keyword_rows() if name == "keywords" else tiny.document_rows()
    rows[2] = rows[2][1:]
    with pytest.raises(InputError, match=rf"{name}\.csv, line 3"):
        against_clean(tiny.plain(tmp_path, **{name: rows}))


@pytest.mark.parametrize("size", [11, 13])
def test_a_vocabulary_of_the_wrong_length_names_both_files(tmp_path, size):
    np.save(tmp_path / "topic_word.npy", tiny.WEIGHTS)
    tiny.write(tmp_path, {"vocab.txt": "\n".join([*tiny.TERMS, "zebra"][:size])})
    with pytest.raises(
        InputError, match=rf"topic_word\.npy has 12 terms, but vocab\.txt has {size}"
    ):
        against_clean(tmp_path)


def test_tables_that_count_topics_differently_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"documents\.csv and keywords\.csv are not from the same"):
        against_clean(tiny.plain(tmp_path, documents=tiny.document_rows((1, 2, 3))))
