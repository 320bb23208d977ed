"""A pipeline's life: checks, baselines and the ready workflows."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest
import yaml

from tests.commands.outputs import snapshot
from tests.support import SUBJECTS, subject_corpus

CONFIG = """
corpus: texts.csv
models:
  lda: {algorithm: lda, topics: 4}
  old: {path: baseline}
checks: {baseline: old, min_topics_kept: 0.8, max_documents_moved: 0.3}
"""


@pytest.fixture
def build(run):
    Path("c.yaml").write_text(CONFIG, "utf-8")
    return lambda *options: run("build", "c.yaml", *(f"--set={option}" for option in options))


def test_a_history(run, build):
    missing = build()
    assert missing.status == 2 and "ltma-reports accept" in missing.err
    assert run("accept", "c.yaml").status == 0
    baseline = snapshot("baseline")
    assert [build().status, build().status] == [0, 0]

    grown = subject_corpus(200)
    grown.sample(frac=1, random_state=0).to_csv("texts.csv", index=False)
    added = build()
    assert added.status == 0 and "measured max_new_topics" in added.out
    assert pd.read_csv("reports/c/data/documents.csv")["topic:old"].notna().all()
    assert "<td>All 200</td>" in Path("reports/c/index.html").read_text("utf-8")

    grown.query("label != 'sea'").to_csv("texts.csv", index=False)
    for _ in ("first try", "retry"):
        removed = build()
        lost = next(line for line in removed.out.splitlines() if "FAILED min_topics_kept" in line)
        assert removed.status == 1 and "whale" in lost.partition("Lost:")[2]
    files = snapshot("reports/c")
    assert files["index.html"].index(b"checks failed</h2>") < files["index.html"].index(b'"lead"')
    assert b"**FAILED**" in files["summary.md"]
    assert "whale" in ElementTree.fromstring(files["data/checks.xml"]).find(".//failure").text

    grown.to_csv("texts.csv", index=False)
    assert build("models.lda.topics=2").status == 1
    assert snapshot("baseline") == baseline
    run("accept", "c.yaml", "--set", "models.lda.topics=2")
    assert build("models.lda.topics=2").status == 0


def test_a_new_subject_shows_although_the_baseline_never_saw_it(run, build):
    subject_corpus().query("label != 'sky'").to_csv("texts.csv", index=False)
    run("accept", "c.yaml", "--set", "models.lda.topics=3")
    subject_corpus().to_csv("texts.csv", index=False)
    ran = build("checks.max_new_topics=0")
    new = next(line for line in ran.out.splitlines() if "FAILED max_new_topics" in line)
    assert ran.status == 1 and "planet" in new


def test_the_starting_checks_pass_other_texts_on_the_same_subjects_and_name_a_new_one(run):
    def write(seed, sky):
        texts = subject_corpus(600, seed).drop(columns="id")
        (texts if sky else texts[~texts.text.str.contains("lanet|rbit|omet|elescope")]).to_csv(
            "texts.csv", index=False
        )

    write(0, sky=False)
    run("init", "texts.csv", "--ci", "gitlab")
    topics = "--set=models.nmf.topics=3"
    run("accept", "texts.yaml", topics)
    write(1, sky=False)
    assert run("build", "texts.yaml", topics).status == 0
    write(1, sky=True)
    ran = run("build", "texts.yaml", "--set=models.nmf.topics=4")
    assert ran.status == 1
    assert re.search(r"FAILED max_changed_subjects: .*commoner in the texts: “\d · planet", ran.out)


@pytest.mark.parametrize("check", ["min_stability=0.5", "max_documents_moved=seed-noise"])
def test_a_check_without_its_input_is_an_error(run, build, check):
    run("accept", "c.yaml")
    ran = build(f"checks.{check}")
    assert ran.status == 2 and "seeds" in ran.err and not Path("reports").exists()


def test_seed_noise_passes_another_seed_but_not_a_collapse(run, build):
    run("accept", "c.yaml", "--set", "models.lda.topics=6", "--set", "models.lda.seed=40")
    noisy = ["models.lda.seeds=4"]
    noisy += [f"checks.{name}=seed-noise" for name in ("min_topics_kept", "max_documents_moved")]
    assert build("models.lda.topics=6", *noisy).status == 0
    assert build("models.lda.topics=2", *noisy).status == 1


def test_seed_noise_is_fixed_when_the_baseline_is_accepted(run, build):
    run("accept", "c.yaml", "--set", "models.lda.seeds=3")
    limits = set()
    for topics in (4, 8):
        options = [f"models.lda.topics={topics}", "models.lda.seeds=3"]
        ran = build(*options, "checks.max_documents_moved=seed-noise")
        limits.add(re.search(r"maximum is (\S+), from seed noise", ran.out)[1])
    assert limits == {"10%"} and ran.status == 1 and "of old also appear in lda-k8-s1" in ran.out


@pytest.mark.parametrize(
    ("check", "passing", "failing"),
    [("max_coherence_drop", 2, 0), ("max_lost_topics", 4, 1), ("min_stability", 0, 1)],
)
def test_each_limit_can_pass_and_fail(run, build, check, passing, failing):
    run("accept", "c.yaml")
    worse = [f"models.lda.topics={7 if check == 'min_stability' else 2}", "models.lda.seeds=4"]
    for limit, passed in ((passing, True), (failing, False)):
        build(*worse, f"checks.{check}={limit}")
        results = json.loads(Path("reports/c/data/summary.json").read_text("utf-8"))["checks"]
        assert {result["name"]: result["passed"] for result in results}[check] == passed


def workflow(run, host, path):
    assert run("init", "texts.csv", "--ci", host).status == 0
    assert run("accept", "texts.yaml").status == 0
    return yaml.safe_load(Path(path).read_text("utf-8"))


def shell(script, variables):
    """Runs a step as the hosts do. `pip` only records its call, since the package is here."""
    Path("bin").mkdir(exist_ok=True)
    Path("bin/pip").write_text('#!/bin/sh\necho "$@" > installed\n', "utf-8")
    Path("bin/pip").chmod(0o755)
    folders = [str(Path("bin").resolve()), str(Path(sys.executable).parent), os.environ["PATH"]]
    environment = os.environ | variables | {"PATH": os.pathsep.join(folders)}
    return subprocess.run(["bash", "-e", "-c", script], env=environment).returncode


needs_bash = pytest.mark.skipif(os.name == "nt", reason="the workflows run on Linux")


@needs_bash
def test_the_github_workflows_steps_run(run):
    flow = workflow(run, "github", ".github/workflows/topics.yml")
    install, check, summary = (s["run"] for s in flow["jobs"]["report"]["steps"] if "run" in s)
    variables = flow["env"] | {"GITHUB_STEP_SUMMARY": "step.md"}
    assert shell(install, variables | {"LTMA_REPORTS_SOURCE": ""}) != 0
    assert shell(install, variables | {"LTMA_REPORTS_SOURCE": "x.whl"}) == 0
    assert Path("installed").read_text("utf-8") == "install x.whl\n"
    assert (shell(check, variables), shell(summary, variables)) == (0, 0)
    subject_corpus().query("label != 'sea'").to_csv("texts.csv", index=False)
    assert (shell(check, variables), shell(summary, variables)) == (1, 0)
    passed, failed = Path("step.md").read_text("utf-8").split("## Checks: ")[1:]
    assert passed.startswith("all passed") and "FAILED" in failed


@needs_bash
def test_the_gitlab_pipelines_steps_run(run):
    flow = workflow(run, "gitlab", ".gitlab-ci.yml")
    script = "\n".join([*flow["topic-report"]["script"], *flow["pages"]["script"]])
    assert shell(script, flow["variables"] | {"LTMA_REPORTS_SOURCE": "x.whl"}) == 0
    assert list(Path().glob(flow["topic-report"]["artifacts"]["reports"]["junit"]))


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_the_github_workflow_passes_actionlint(run):
    run("init", "--ci", "github")
    done = subprocess.run(["actionlint", ".github/workflows/topics.yml"], capture_output=True)
    assert (done.returncode, done.stdout) == (0, b"")


def test_texts_that_went_blank_fail_the_starting_checks(run):
    run("init", "texts.csv", "--ci", "gitlab")
    run("accept", "texts.yaml")
    table = subject_corpus()
    table.loc[60:, "text"] = ""
    table.to_csv("texts.csv", index=False)
    assert re.search("FAILED max_documents_drop: .*drop of 50%", run("build", "texts.yaml").out)


def test_no_workflow_is_written_that_would_check_nothing(run):
    run("init", "texts.csv")
    ran = run("init", "texts.csv", "--ci", "gitlab")
    assert ran.status == 2 and "no checks" in ran.err and not Path(".gitlab-ci.yml").exists()
    assert run("init", "texts.csv", "--ci", "gitlab", "-o", "drift.yaml").status == 0


def test_a_subject_that_left_with_all_its_words_is_a_failure_and_not_an_error(run):
    run("init", "texts.csv", "--ci", "gitlab")
    run("accept", "texts.yaml")
    table = subject_corpus()
    table["text"] = table["text"].str.replace(
        "|".join(SUBJECTS["sea"].split()), "", case=False, regex=True
    )
    table.query("label != 'sea'").to_csv("texts.csv", index=False)
    ran = run("build", "texts.yaml")
    assert ran.status == 1 and re.search("rarer in the texts: “. · whale", ran.out)
