"""The choice of corpus: picked or uploaded, with its columns and options."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import panel as pn

from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.config.names import file_stem, folder_name
from ltma_reports.corpus.documents import likeliest_text_column
from ltma_reports.corpus.examples import EXAMPLES
from ltma_reports.corpus.readers import read_path
from ltma_reports.corpus.tables import Table, column_key
from ltma_reports.errors import InputError
from ltma_reports.wording import counted
from ltma_reports.workbench.draft import Draft
from ltma_reports.workbench.fields import Fields, folded, grid, message, styled

_COLUMNS = ("text", "label", "id", "date")
_WORD_OPTIONS = (
    *("language", "stop_words", "strip", "phrases", "passages", "min_length"),
    *("duplicates", "min_documents", "max_share", "max_terms", "tokenised"),
)
_FILE_OPTIONS = ("sheet", "encoding", "metadata", "date_order")
_SUFFIXES = frozenset(
    [".csv", ".tsv", ".txt", ".json", ".jsonl", ".parquet", ".xlsx", ".xls", ".ods", ".dat"]
)


@dataclass(frozen=True, eq=False)
class Source:
    # A config's `corpus` section; empty for no texts.
    section: Mapping[str, Any]
    upload: Path | None = None

    @property
    def title(self) -> str:
        if example := self.section.get("example"):
            return f"Example: {example}"
        return f"{self.section.get('path', 'No texts')}{' (uploaded)' if self.upload else ''}"

    @property
    def name(self) -> str:
        path = self.section.get("path")
        return file_stem(Path(path)) if path else self.section.get("example", "topics")


class Texts:
    def __init__(self, given: Mapping[str, Any] | str | None, folder: Path) -> None:
        self._folder = folder
        self._uploads: list[TemporaryDirectory[str]] = []
        self.start = Source({"path": given} if isinstance(given, str) else given or {})
        others = [*({"example": name} for name in EXAMPLES), *_corpora_in(folder)]
        sources = {source.title: source for source in map(Source, others)}
        self._sources = sources | {self.start.title: self.start}
        self._choice = styled(
            pn.widgets.Select,
            label="Corpus",
            options=list(self._sources),
            value=self.start.title,
            css_classes=["wide"],
        )
        self._upload = styled(pn.widgets.FileInput, label="Or upload a file", css_classes=["wide"])
        self._columns = {
            key: styled(pn.widgets.Select, label=f"{key.capitalize()} column") for key in _COLUMNS
        }
        self._fields = Fields(CorpusSettings, (*_WORD_OPTIONS, *_FILE_OPTIONS), self.start.section)
        self._column_grid = styled(pn.Column, grid(*self._columns.values()), visible=False)
        self._note = message("note", visible=False)
        # Held while a file is read, so that a fit waits for its columns.
        self.reading = asyncio.Lock()
        controls = self._fields.controls
        self._choice.param.watch(self._on_choice, "value")
        self._upload.param.watch(self._on_upload, "value")
        for option in ("sheet", "encoding"):
            controls[option].param.watch(self.read_columns, "value")
        self.view = styled(
            pn.Column,
            grid(self._choice, self._upload),
            self._note,
            self._column_grid,
            folded("Words and documents", *(controls[option] for option in _WORD_OPTIONS)),
            folded("Reading the file", *(controls[option] for option in _FILE_OPTIONS)),
            css_classes=["stack"],
        )

    @property
    def source(self) -> Source:
        return self._sources[self._choice.value]

    def on_choice(self, follow: Callable[[], None]) -> None:
        self._choice.param.watch(lambda _: follow(), "value")

    def values(self) -> dict[str, Any]:
        values = self._fields.values()
        if self._column_grid.visible:
            for key, control in self._columns.items():
                values.pop(key, None)
                values |= {key: control.value} if control.value else {}
        return values if self.source.section else {}

    async def read_columns(self, *_: object) -> None:
        async with self.reading:
            self._column_grid.visible = False
            self._say("Reading…")
            try:
                table = await asyncio.to_thread(self._read)
            except InputError as error:
                self._say(str(error), "error")
                return
            if table and len(table.header) > 1:
                self._offer_columns(table)
            self._say(counted(len(table.numbers), "document") if table else "")

    def _say(self, text: str, kind: str = "note") -> None:
        self._note.param.update(object=text, css_classes=["message", kind], visible=bool(text))

    def _read(self) -> Table | None:
        section = self._fields.values()
        if "path" not in section:
            return None
        reading = {key: section.get(key) for key in ("path", "text", "vocabulary", *_FILE_OPTIONS)}
        settings = Draft("", {"corpus": reading}, self._folder, self.source.upload).config().corpus
        assert settings is not None and settings.path is not None
        table = read_path(settings.path, settings)
        return table if isinstance(table, Table) else None

    def _offer_columns(self, table: Table) -> None:
        names = {column_key(name): name for name in table.header if name}
        for key, control in self._columns.items():
            # These are used whenever the table has them, so there is no "None" to offer.
            implied = None if key == "date" else names.get(key)
            implied = implied or (likeliest_text_column(table) if key == "text" else None)
            options = ({} if implied else {"None": ""}) | {name: name for name in names.values()}
            given = names.get(column_key(self.source.section.get(key) or ""))
            control.param.update(options=options, value=given or implied or "")
        self._column_grid.visible = True

    async def _on_choice(self, _: object) -> None:
        self._fields.show(self.source.section)
        await self.read_columns()

    async def _on_upload(self, _: object) -> None:
        if self._upload.value is None:
            return
        # Removed with the session. A folder each, as a running fit may still read the last one.
        self._uploads.append(TemporaryDirectory(prefix="ltma-reports-"))
        path = Path(self._uploads[-1].name, folder_name(self._upload.filename))
        path.write_bytes(self._upload.value)
        source = Source({"path": path.name}, path)
        self._sources[source.title] = source
        if self._choice.value == source.title:
            await self.read_columns()
        self._choice.param.update(options=list(self._sources), value=source.title)

    def close(self) -> None:
        for folder in self._uploads:
            folder.cleanup()


def _corpora_in(folder: Path) -> Iterator[dict[str, str]]:
    """The files and folders that look like texts, by their names alone."""
    for path in sorted(folder.glob("[!.~]*")):
        if path.is_dir():
            likely = any(path.glob("*.txt")) or any(path.glob("*/*.txt"))
        else:
            likely = Path(path.name.lower().removesuffix(".gz")).suffix in _SUFFIXES
        if likely:
            yield {"path": path.name}
