"""A folder with one text file a document. Its sub-folders are the labels."""

import os
from dataclasses import replace
from pathlib import Path

from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.corpus.documents import check_document_count
from ltma_reports.corpus.files import File, check_size
from ltma_reports.corpus.tables import Table
from ltma_reports.errors import InputError
from ltma_reports.wording import counted, natural_key

_TEXT_SUFFIXES = frozenset([".txt", ".text", ".md", ".rst"])


def read(folder: Path, settings: CorpusSettings) -> Table:
    name = folder.resolve().name
    files = _visible_files(folder)
    # Files without a suffix are texts where they are the rule, not a stray LICENSE.
    paths = [path for path in files if _suffix(path) in _TEXT_SUFFIXES]
    bare = [path for path in files if not _suffix(path)[1:].isalpha()]
    paths = paths if len(paths) >= len(bare) else [*paths, *bare]
    if not paths:
        raise InputError(
            f"{name}: holds no text files (.txt, .md). To read a table, give its own path."
        )
    check_document_count(name, len(paths))
    check_size(name, sum(path.stat().st_size for path in paths))
    named = {path.relative_to(folder).as_posix(): path for path in paths}
    ids = sorted(sorted(named), key=natural_key)
    texts, size = [], 0
    for key in ids:
        texts.append(File(named[key], settings.encoding).open().read())
        size += len(texts[-1])
        check_size(name, size)
    labels = [key.split("/")[0] if "/" in key else "" for key in ids]
    skipped = len(files) - len(paths)
    notes = (
        (f"{counted(skipped, 'file')} of other kinds than text went unread.",) if skipped else ()
    )
    return replace(Table.of(name, {"id": ids, "label": labels, "text": texts}, "file"), notes=notes)


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _may_hold_texts(folder: Path) -> bool:
    # `build .` writes its report inside the corpus.
    is_report = (folder / "data" / "summary.json").is_file()
    return not is_report and not folder.name.startswith((".", "__"))


def _visible_files(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"{Path(error.filename).name}: cannot be read ({error.strerror}).")

    files = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if _may_hold_texts(Path(parent, name))]
        files += [Path(parent, name) for name in names if not name.startswith((".", "~$"))]
    return [path for path in files if path.is_file()]
