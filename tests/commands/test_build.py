import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from benchmarks.synthetic import draw
from tests.commands.outputs import holding, snapshot
from tests.support import subject_corpus

COMMAND = [sys.executable, "-m", "ltma_reports"]


def test_a_bare_corpus_gives_every_output_and_a_closing_line(run):
    ran = run("build", "texts.csv", "--topics", 4)
    assert ran.status == 0 and "\x1b" not in ran.out + ran.err
    assert re.fullmatch(
        r"Wrote reports.texts.index\.html \(.* MB, holds document text\)\. "
        r"All 4 topics of lda also appear in nmf.*\n",
        ran.out,
    )
    files = snapshot("reports/texts")
    summary = json.loads(files["data/summary.json"])
    assert set(summary["files"]) == set(files) >= {"summary.md", "models/consensus/model.json"}
    heads = {name: files[f"data/{name}.csv"].split(b"\n")[0] for name in ("keywords", "documents")}
    assert heads["keywords"] == b"model,topic,rank,term,weight,descriptive"
    assert heads["documents"].startswith(b"document,label,topic:lda,cluster:lda,topic:nmf")
    assert heads["documents"].endswith(b",consensus,consensus_confidence")


def test_the_same_input_gives_the_same_bytes_cached_or_not(run):
    for seed, (folder, flags) in enumerate([("a", []), ("b", []), ("c", ["--no-cache"])]):
        arguments = ["build", "texts.csv", "--eml", "-o", folder, *flags]
        subprocess.run(
            [*COMMAND, *arguments], check=True, env=os.environ | {"PYTHONHASHSEED": str(seed)}
        )
    assert snapshot("a") == snapshot("b") == snapshot("c")


def test_a_changed_corpus_is_not_taken_from_the_cache(run):
    run("build", "texts.csv")
    before = Path("texts.csv").stat()
    Path("texts.csv").write_bytes(Path("texts.csv").read_bytes().replace(b"whale", b"squid"))
    os.utime("texts.csv", ns=(before.st_atime_ns, before.st_mtime_ns))
    run("build", "texts.csv")
    assert "data/keywords.csv" in holding("reports/texts", "squid")


def test_no_output_holds_a_local_path_or_an_unasked_column(run, tmp_path):
    subject_corpus().assign(salary="confidential").to_csv("texts.csv", index=False)
    run("build", tmp_path / "texts.csv", "-o", "first")
    models = [tmp_path / "first/models" / name for name in ("lda", "nmf")]
    ran = run("compare", *models, "--corpus", tmp_path / "texts.csv", "-o", "second", "--eml")
    assert ran.status == 0
    for folder in ("first", "second"):
        assert holding(folder, "texts.csv")
        assert not holding(folder, tmp_path.name) | holding(folder, "confidential")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["build", "missing.csv"], "missing.csv: there is no such file"),
        (["build", "texts.csv", "--text", "txet"], "Did you mean 'text'?"),
        (["build", "texts.csv", "--set", "report.txt=none"], "Did you mean 'text'?"),
        (["build", "texts.csv", "-o", "page.html"], "-o takes a folder"),
        (["build", "texts.csv", "--set", "report.max_size=1kB"], "The smallest size that works"),
        (["compare", "texts.csv", "texts.csv"], "texts.csv"),
    ],
)
def test_mistakes_exit_with_2_and_write_nothing(run, arguments, message):
    ran = run(*arguments)
    assert ran.status == 2 and message in ran.err and "Traceback" not in ran.err
    assert list(snapshot(".")) == ["texts.csv"]


@pytest.mark.parametrize("arguments", [["--help"], ["build", "bad.yaml"]])
def test_help_and_config_errors_come_before_any_heavy_import(run, arguments):
    Path("bad.yaml").write_text("corpsu: texts.csv", "utf-8")
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments], capture_output=True
    )
    assert b"typer" in done.stderr and b"numpy" not in done.stderr
    assert done.returncode == (2 if "build" in arguments else 0)


def test_a_build_loads_neither_pandas_nor_bokeh(run):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "build", "texts.csv", "--no-cache"]
    imported = subprocess.run(command, capture_output=True, check=True).stderr.split()
    assert b"numpy" in imported and not {b"pandas", b"bokeh"} & set(imported)


@pytest.mark.skipif(os.name == "nt", reason="Windows sends Ctrl-C to a whole console")
def test_ctrl_c_stops_the_fits_and_leaves_the_last_output(run):
    run("build", "texts.csv")
    before = snapshot("reports")
    endless = [
        "models.lda.inference=gibbs",
        "models.lda.iterations=100000000",
        "models.lda.seeds=2",
    ]
    command = [*COMMAND, "build", "texts.csv", *(f"--set={option}" for option in endless)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if line.startswith("Fitting"))
        process.send_signal(signal.SIGINT)
        # The pipe closes only once every worker has gone.
        rest = process.communicate(timeout=60)[1]
    assert (process.returncode, "Traceback" in rest) == (130, False)
    assert snapshot("reports") == before


def test_a_page_is_cut_to_its_limit_while_the_tables_stay_whole(run):
    draw(3000, 5, length=120).frame().to_csv("big.csv", index=False)

    def build(limit):
        ran = run("build", "big.csv", "--topics", 5, "--set", f"report.max_size={limit}")
        return ran, Path("reports/big/index.html")

    smallest = re.search(r"works is ([\d.]+)MB", build("1kB")[0].err)[1]
    tables = []
    for limit, cut in [(7, None), (1.3, "Texts are cut"), (float(smallest), "a sample of")]:
        ran, page = build(f"{limit}MB")
        assert ran.status == 0 and page.stat().st_size <= limit * 1e6
        assert cut is None or cut in page.read_text("utf-8")
        assert ("Note:" in ran.out) == bool(cut)
        tables.append(pd.read_csv("reports/big/data/documents.csv"))
    assert len(tables[0]) == 3000 and all(table.equals(tables[0]) for table in tables)


@pytest.mark.parametrize(("documents", "topics"), [(1, 1), (10, 2), (30, 15)])
def test_too_few_documents_lead_the_report(run, documents, topics):
    subject_corpus(documents).to_csv("texts.csv", index=False)
    ran = run("build", "texts.csv", "--topics", topics)
    assert ran.status == 0 and ran.out.endswith("these results mean little.\n")


@pytest.mark.parametrize("start", ["corpus: texts.csv", "corpus: {path: texts.csv}"])
def test_a_suggested_fix_works_when_pasted_at_the_end(run, start):
    pd.concat([subject_corpus(), subject_corpus(9)]).drop(columns="id").to_csv("texts.csv")
    Path("c.yaml").write_text(f"{start}\ntitle: Copies\n", "utf-8")
    assert "Caution: 9 documents" in run("build", "c.yaml").out
    page = Path("reports/c/index.html").read_text("utf-8")
    with Path("c.yaml").open("a", encoding="utf-8") as config:
        config.write(re.search('data-test="remedy">([^<]*)', page)[1])
    ran = run("build", "c.yaml")
    assert ran.status == 0 and "Caution" not in ran.out


def test_the_cache_can_be_shown_and_cleared(run, monkeypatch):
    monkeypatch.setenv("LTMA_REPORTS_CACHE", "cache")
    run("build", "texts.csv")
    assert "holds 0.0 of" not in run("cache").out and snapshot("cache")
    assert run("cache", "clear").out.startswith("Freed") and not snapshot("cache")


def test_init_writes_a_config_that_builds_and_replaces_nothing(run):
    subject_corpus().rename(columns={"text": "Body: full"}).to_csv("texts.csv", index=False)
    assert run("init", "texts.csv").status == 0
    assert run("build", "texts.yaml").status == 0
    Path("texts.yaml").write_text("mine", "utf-8")
    assert run("init", "texts.csv").status == 2
    assert Path("texts.yaml").read_text("utf-8") == "mine"


def test_the_schema_accepts_the_shipped_configs_and_no_misspelling(run):
    import jsonschema
    import yaml

    schema = json.loads(run("schema").out)
    configs = list((Path(__file__).parents[2] / "configs").glob("*.yaml"))
    assert configs
    for config in configs:
        jsonschema.validate(yaml.safe_load(config.read_text("utf-8")), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"corpus": "a.csv", "matching": {"keyword": 3}}, schema)


def test_a_sweep_needs_no_config(run):
    ran = run("build", "texts.csv", "--topics", "2,4", "--topics", 6, "--seeds", 2)
    runs = json.loads(Path("reports/texts/data/summary.json").read_text("utf-8"))["models"]
    assert len(runs) == 3 * (2 + 2 + 1) and "nmf-k6-s2" in runs
    assert "4 topics score best on this corpus" in ran.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("build texts.csv --topics 4,x", "'x' is not a number"),
        ("build texts.csv --text id", "longest texts are in 'text'"),
        ("build texts.csv --text label", "both the column of texts and"),
        ("build texts.csv -o report.pdf", "would be a folder"),
        ("compare texts.csv", "--corpus"),
    ],
)
def test_a_usual_slip_is_named(run, arguments, message):
    ran = run(*arguments.split())
    assert ran.status == 2 and message in ran.err


def test_init_takes_a_sheet_and_a_column(run):
    table = subject_corpus().rename(columns={"text": "Body"})
    with pd.ExcelWriter("texts.xlsx") as book:
        table.to_excel(book, sheet_name="Old", index=False)
        table[:60].to_excel(book, sheet_name="New", index=False)
    assert '--sheet "Old"' in run("init", "texts.xlsx").err
    assert run("init", "texts.xlsx", "--sheet", "New", "--text", "body").status == 0
    assert run("build", "texts.yaml").status == 0
    assert len(pd.read_csv("reports/texts/data/documents.csv")) == 60
