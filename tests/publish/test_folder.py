import hashlib
import json
import shutil
from pathlib import Path

import pytest

from ltma_reports.errors import InputError
from ltma_reports.publish.folder import REPORT, check_folder, with_manifest, write_folder

FIRST = {"index.html": b"one", "data/matches.csv": b"1", "models/old/model.json": b"old"}
SECOND = {"index.html": b"two", "data/matches.csv": b"2", "models/new/model.json": b"new"}


def write(folder, files, inputs=()):
    write_folder(folder, REPORT, with_manifest(files, REPORT, {}), inputs)


def content(folder):
    """Every file's bytes, and None for every folder."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }


def link(path, target):
    try:
        path.symlink_to(target)
    except OSError:
        pytest.skip("this account cannot make symbolic links")


@pytest.fixture
def folder(tmp_path):
    write(tmp_path / "report", FIRST)
    return tmp_path / "report"


def test_a_rebuild_equals_a_fresh_build_and_keeps_the_users_files(folder, tmp_path):
    (folder / "data" / "notes.csv").write_bytes(b"mine")
    write(folder, SECOND)
    write(tmp_path / "fresh", SECOND)
    assert content(folder) == content(tmp_path / "fresh") | {"data/notes.csv": b"mine"}


@pytest.mark.parametrize(
    "name", ["index.html", "models/new/model.json", "models/new", "data/summary.json"]
)
def test_a_users_file_in_the_way_stops_the_build(folder, name):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes(b"mine")
    before = content(folder)
    with pytest.raises(InputError, match=name):
        write(folder, SECOND)
    assert content(folder) == before


def test_a_stale_file_that_the_user_changed_is_kept(folder):
    (folder / "models/old/model.json").write_bytes(b"edited")
    write(folder, SECOND)
    assert (folder / "models/old/model.json").read_bytes() == b"edited"


def test_a_tampered_manifest_deletes_nothing(folder, tmp_path):
    outside, inside = tmp_path / "thesis.txt", folder / "thesis.txt"
    names = [
        "../thesis.txt",
        "models/../../thesis.txt",
        "..\\thesis.txt",
        str(outside),
        inside.name,
    ]
    for path in (outside, inside):
        path.write_bytes(b"mine")
    manifest = json.loads((folder / REPORT.manifest).read_bytes())
    manifest["files"] |= dict.fromkeys(names, hashlib.sha256(b"mine").hexdigest())
    (folder / REPORT.manifest).write_bytes(json.dumps(manifest).encode())
    write(folder, SECOND)
    assert outside.read_bytes() == inside.read_bytes() == b"mine"


def test_nothing_is_written_or_removed_through_a_link(folder, tmp_path):
    kept = (folder / "models/old").rename(tmp_path / "kept")
    link(folder / "models/old", kept)
    with pytest.raises(InputError, match="models/old"):
        write(folder, FIRST | {"models/old/model.json": b"other"})
    write(folder, SECOND)
    assert content(kept) == {"model.json": b"old"}


def test_the_folder_itself_may_be_a_link(folder, tmp_path):
    link(tmp_path / "latest", folder)
    write(tmp_path / "latest", SECOND)
    assert (folder / "index.html").read_bytes() == b"two"


@pytest.mark.parametrize("source", ["models/old", "models/old/model.json", "data", "."])
def test_an_input_is_never_replaced(folder, source):
    with pytest.raises(InputError, match="an input of this build"):
        check_folder(folder, REPORT, [folder / source])


def test_an_input_may_lie_beside_the_outputs(folder):
    (folder / "texts.csv").write_bytes(b"text")
    write(folder, SECOND, [folder / "texts.csv", folder.parent])
    assert (folder / "index.html").read_bytes() == b"two"


@pytest.mark.parametrize("failure", [KeyboardInterrupt, PermissionError])
@pytest.mark.parametrize("step", range(8))
def test_a_failure_at_any_step_leaves_the_last_output(folder, monkeypatch, failure, step):
    before, replace, calls = content(folder), Path.replace, iter(range(100))

    def failing(source, target):
        if next(calls) == step:
            raise failure
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", failing)
    with pytest.raises(failure):
        write(folder, SECOND)
    assert content(folder) == before


@pytest.mark.parametrize("step", range(8))
def test_a_build_recovers_from_one_that_was_killed(folder, tmp_path, monkeypatch, step):
    replace, calls, killed = Path.replace, iter(range(100)), tmp_path / "killed"

    def copying(source, target):
        if next(calls) == step:
            shutil.copytree(folder, killed)
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", copying)
    write(folder, SECOND)
    write(killed, SECOND)
    assert {name: data for name, data in content(killed).items() if data} == {
        name: data for name, data in content(folder).items() if data
    }
