import csv
import gzip
import io
import json
import pickle
import unicodedata
from datetime import datetime

import openpyxl
import pandas as pd
import pytest

from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.corpus.load import load_corpus
from ltma_reports.errors import InputError

FRAME = pd.DataFrame(
    {
        "id": ["007", "7", "NA", "1e5"],
        "label": ["sea", "court", "sea", "null"],
        "text": [
            "The café by the harbour, and its whale",
            'The judge said "guilty"; the jury’s verdict stood',
            "A naïve sailor\nsees the whale – and the harbour",
            "The fiancée of the judge | the jury",
        ],
    }
)


def delimited(frame=FRAME, **options):
    return frame.to_csv(**{"index": False, "lineterminator": "\n"} | options)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def essence(corpus):
    labels = [corpus.labels.names[code] for code in corpus.labels.codes]
    counts = corpus.counts.toarray().tolist()
    return corpus.ids, labels, corpus.terms, counts, corpus.fingerprints.tolist()


CLEAN = delimited()
HEADER, BODY = CLEAN.split("\n", 1)
ROWS = [list(FRAME), *FRAME.to_numpy().tolist()]
RECORDS = FRAME.to_dict("records")
JSON_LINES = "\n".join(map(json.dumps, RECORDS))
SAVED_AGAIN = {
    **{
        encoding: CLEAN.encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
    },
    **{f"separator {mark!r}": delimited(sep=mark) for mark in ";\t|"},
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "quoted": delimited(quoting=csv.QUOTE_ALL),
    "gzip": gzip.compress(CLEAN.encode()),
    "header case": " ID , Label,Text\n" + BODY,
    "title": "Survey answers, spring\n\n" + CLEAN,
    "padded title": "Survey answers,,\n,,\n" + CLEAN,
    "excel's hint": "sep=;\n" + delimited(sep=";"),
    "blank rows": f"\n{HEADER}\n\n,,\n  \n{BODY}\n,,\n",
    "joined files": delimited(FRAME[:2]) + delimited(FRAME[2:]),
    "index column": delimited(index=True),
    "r's row names": delimited(FRAME.set_axis([1, 2, 3, 4]), index=True, index_label=False),
    "columns in another order": delimited(FRAME[["text", "id", "label"]]),
    "decimal commas": delimited(FRAME.assign(score=0.5), sep=";", decimal=","),
    "empty columns": delimited(FRAME.assign(**{"": "", " ": ""})),
    "label case": delimited(FRAME.assign(label=["sea", "court", " SEA ", "null"])),
    "all at once": ("Title\n\n" + delimited(sep=";")).replace("\n", "\r\n").encode("cp1252"),
    "json lines": JSON_LINES,
    "json lines with gaps": "\ufeff\n" + JSON_LINES.replace("\n", "\r\n\r\n"),
    "json list": json.dumps(RECORDS, indent=2),
    "wrapped json": json.dumps({"count": 4, "data": RECORDS}),
    "parquet": FRAME.assign(other=1).to_parquet(),
    "workbook": workbook(texts=ROWS),
    "untidy workbook": workbook(
        about=[["Made in May"]], texts=[["Survey"], [], *([None, *row] for row in ROWS)]
    ),
}


@pytest.mark.parametrize("name", ["texts.csv", "texts.txt"])
@pytest.mark.parametrize("form", SAVED_AGAIN)
def test_any_saved_form_gives_the_clean_result_whatever_its_name(read, load, form, name):
    assert essence(read(SAVED_AGAIN[form], name)) == essence(load(FRAME))


def test_ids_labels_and_texts_stay_as_written(read):
    corpus = read(CLEAN)
    assert corpus.ids == ["007", "7", "NA", "1e5"]
    assert corpus.labels.names == ("court", "null", "sea")
    assert corpus.texts == list(FRAME.text)


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("Whales swim, dive\n\nJudges rule, mostly, fairly\n", None),
        ("Text\nWhales swim, dive\n\n  \nJudges rule, mostly, fairly\n", None),
        ('"Whales" swim\n[Judges] rule\n', ['"Whales" swim', "[Judges] rule"]),
        ('id\ttext\n1\t"Whales swim\n2\tJudges rule\n', ['"Whales swim', "Judges rule"]),
        ('text\nWhales swim\n""\nJudges rule\n', ["Whales swim", "", "Judges rule"]),
        ('["Whales swim", "Judges rule"]', ["Whales swim", "Judges rule"]),
    ],
)
def test_a_text_file_is_lines_unless_it_is_a_table(read, content, texts):
    corpus = read(content, "texts.txt")
    assert corpus.texts == (texts or ["Whales swim, dive", "Judges rule, mostly, fairly"])


def test_a_huge_cell_duplicates_and_blank_labels_are_kept(read):
    long = "whale harbour, " * 30_000
    rows = {"text": [long, "judge jury", "judge jury"], "label": ["sea", "", " "]}
    corpus = read(delimited(pd.DataFrame(rows)))
    assert corpus.texts == rows["text"]
    assert corpus.labels.codes.tolist() == [0, -1, -1]
    assert corpus.lengths.tolist() == [60_000, 2, 2]


def test_a_workbooks_numbers_and_dates_read_as_they_show(read):
    rows = [["id", "label", "day", "text"], [1, 2024, datetime(2024, 3, 1), "whale harbour"]]
    corpus = read(workbook(a=rows, b=rows[:1]), "texts.xlsx", date="Day", sheet="a")
    assert (corpus.ids, corpus.labels.names) == (["1"], ("2024",))
    assert str(corpus.dates[0]) == "2024-03-01"


def test_inner_json_fields_are_columns(read):
    records = [{"text": "whale", "user": {"name": "Ann"}}, {"text": "judge"}]
    labels = read(json.dumps(records), label="user.name").labels
    assert (labels.names, labels.codes.tolist()) == (("Ann",), [0, -1])


@pytest.mark.parametrize(
    ("content", "settings", "message"),
    [
        ("", {}, "is empty"),
        ("id,text\n", {}, "has no documents. Add a row"),
        ("id,text\n1,whale\n2\n", {}, "line 3: has 1 field, but the header has 2. Give"),
        ("id,text\n1,A whale, a ship\n2,A judge, a jury\n", {}, "line 2: has 3 fields"),
        ("T\n\nid,text\n1,a\n2,b,c\n3,d\n", {}, "line 5: has 3 fields.*quotation marks"),
        ('id,text\n1,whale\n2,"judge\n3,jury\n', {}, "line 3: a quotation mark is not closed"),
        ("id,text\n7,whale\n8,a\n7,judge\n", {}, "line 4: repeats the id '7' of line 2. Give"),
        ("id,text\n7,whale\n,judge\n", {}, "line 3: has no id"),
        ("id,body\n1,a long whale\n", {}, "no column 'text'. Did you mean 'body'"),
        ("text,text\na,b\n", {}, "2 columns named 'text'"),
        (CLEAN, {"label": "lable"}, "no column 'lable'.*Did you mean 'label'"),
        ("text\nthe and of\n", {}, "no words are left"),
        (CLEAN.encode("cp1252"), {"encoding": "utf-8"}, "line 2: is not valid utf-8"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, {}, "is not a text file"),
        (gzip.compress(CLEAN.encode())[:-20], {}, "damaged gzip"),
        (FRAME.to_parquet()[:-20], {}, "damaged Parquet"),
        (workbook(a=ROWS)[:-200], {}, "not a workbook"),
        (workbook(a=ROWS, b=ROWS), {}, 'Choose one with --sheet "a"'),
        (workbook(first=ROWS), {"sheet": "frist"}, "Did you mean 'first'"),
        (workbook(a=[*ROWS, ROWS[1]]), {}, "sheet 'a', row 6: repeats the id '007'"),
        (JSON_LINES + "\n{broken", {}, "line 5: is not valid JSON"),
        ("# export\n" + JSON_LINES, {}, "line 1: is not JSON"),
        (FRAME.to_json(), {}, "orient='records'"),
        (pickle.dumps(["whale"]), {}, "(?s:is a pickle.*to_csv)"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) and value.isascii() else "",
)
def test_a_bad_file_is_named_with_its_place_and_remedy(read, content, settings, message):
    with pytest.raises(InputError, match=rf"^texts\.csv.*{message}"):
        read(content, **settings)


def test_a_folder_gives_ids_and_labels_in_natural_order(tmp_path):
    files = {
        "sea/10.txt": "whale harbour".encode("utf-16"),
        "sea/2.TXT": b"whale\r\nship",
        "court/deep/1.md.gz": gzip.compress(b"judge jury"),
        "empty.txt": b"",
        "sea/photo.png": b"\x89PNG",
        ".git/notes.txt": b"hidden",
        "sea/._2.txt": b"\0\5",
        "LICENSE": b"terms",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    corpus = load_corpus(CorpusSettings(path=tmp_path))
    assert corpus.ids == ["court/deep/1.md.gz", "empty.txt", "sea/2.TXT", "sea/10.txt"]
    assert corpus.texts == ["judge jury", "", "whale\nship", "whale harbour"]
    assert (corpus.labels.names, corpus.labels.codes.tolist()) == (("court", "sea"), [0, -1, 1, 1])
    assert "2 files of other kinds" in corpus.notes[0]


def test_a_bag_of_words_is_read_by_file_or_by_folder(read, tmp_path):
    (tmp_path / "vocab.txt").write_text("whale\nthe\nnull\n", encoding="utf-8")
    corpus = read("2 0:3 2:1\n0\n1 1:2\n", "news.dat")
    assert (corpus.terms, corpus.texts) == (("null", "the", "whale"), None)
    assert corpus.counts.toarray().tolist() == [[1, 0, 3], [0, 0, 0], [0, 2, 0]]
    assert load_corpus(CorpusSettings(path=tmp_path)).digest == corpus.digest


@pytest.mark.parametrize(
    ("bag", "vocabulary", "message"),
    [
        ("1 0:1\n1 2:1\n", "vocab.txt", "news.dat: uses term 2.*vocab.txt has only 2 lines"),
        ("1 0:1\n2 1:1\n", "vocab.txt", "news.dat, line 2: should give"),
        ("1 0:1\n", "other.txt", "corpus.vocabulary"),
    ],
)
def test_a_bad_bag_of_words_is_refused(read, tmp_path, bag, vocabulary, message):
    (tmp_path / vocabulary).write_text("whale\nship\n", encoding="utf-8")
    with pytest.raises(InputError, match=message):
        read(bag, "news.dat")


@pytest.mark.parametrize(
    "data",
    [
        ["whale ship", None, "judge"],
        pd.Series(["whale ship", float("nan"), "judge"], index=[5, 3, 1]),
        pd.DataFrame({"Body": ["whale ship", pd.NA, "judge"]}),
        {"text": ["whale ship", "", "judge"]},
        {"a": "whale ship", "b": "", "c": "judge"},
        [{"text": "whale ship"}, {}, {"text": "judge"}],
        [["whale", "ship"], [], ["judge"]],
    ],
)
def test_python_objects_keep_their_blank_rows(load, data):
    corpus = load(data)
    assert corpus.terms == ("judge", "ship", "whale")
    assert corpus.counts.toarray().tolist() == [[0, 1, 1], [0, 0, 0], [1, 0, 0]]


def test_parquet_may_hold_tokens_categories_and_dates(read):
    frame = pd.DataFrame({"text": [["new york", "c++"], None], "label": pd.Categorical([3, 4])})
    corpus = read(frame.assign(day=datetime(2024, 3, 1)).to_parquet(), date="day")
    assert (corpus.terms, corpus.labels.names) == (("c++", "new york"), ("3", "4"))
    assert str(corpus.dates[1]) == "2024-03-01"


@pytest.mark.parametrize("fields", [["id", "text", "label"], ["id", "label", "text"]])
def test_a_sheet_that_lists_the_columns_is_not_the_texts(tmp_path, fields):
    legend = [["Field", "Meaning"], *([name, "What it holds"] for name in fields)]
    path = tmp_path / "texts.xlsx"
    path.write_bytes(workbook(About=legend, Data=[list(FRAME), *FRAME.to_numpy().tolist()]))
    assert load_corpus(CorpusSettings(path=path)).ids == FRAME["id"].tolist()
