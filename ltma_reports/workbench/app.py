"""One browser tab's workbench: the settings, the Fit button, the report and its downloads."""

import asyncio
import io
import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import panel as pn

from ltma_reports.config.analysis import ClusteringSettings, MatchingSettings
from ltma_reports.config.report import ReportSettings
from ltma_reports.config.root import Config
from ltma_reports.errors import InputError
from ltma_reports.parallel import Stopped
from ltma_reports.report.assets import read_asset
from ltma_reports.result import Result
from ltma_reports.workbench.draft import Draft
from ltma_reports.workbench.fields import Fields, folded, grid, message, styled
from ltma_reports.workbench.fitting import Fitting, zipped
from ltma_reports.workbench.models import ModelList
from ltma_reports.workbench.texts import Texts

_POLL_SECONDS = 0.2
# What a config says about its own texts, and so would be false of others.
_ABOUT_THE_TEXTS = ("title", "description", "notes", "marks")

OPEN: set["Workbench"] = set()


class Workbench:
    def __init__(self, start: Mapping[str, Any], folder: Path, name: str | None) -> None:
        """`start` is a config as read, from a file of that `name` in `folder`."""
        self._start, self._folder, self._name = start, folder, name
        self._texts = Texts(start.get("corpus"), folder)
        self._models = ModelList(start.get("models"))
        self._general = Fields(Config, ["title"], start)
        self._sections = {
            key: Fields(section, options, start.get(key) or {})
            for key, section, options in (
                ("matching", MatchingSettings, MatchingSettings.model_fields),
                ("clustering", ClusteringSettings, ["clusters"]),
                ("report", ReportSettings, ["text"]),
            )
        }
        self._general.controls["title"].css_classes = ["wide"]
        self._texts.on_choice(self._retitle)
        self._fitting: Fitting | None = None
        self._fit = _button(pn.widgets.Button, label="Fit and compare", color="primary")
        self._fit.on_click(self._on_fit)
        self._stop = _button(pn.widgets.Button, label="Stop", visible=False)
        self._stop.on_click(self._on_stop)
        self._status = message("status", align="center")
        self._error = message("error", visible=False)
        self._progress = styled(pn.pane.HTML, visible=False)
        self._downloads = _button(pn.Row, css_classes=["actions"])
        self._report = styled(
            pn.pane.HTML,
            read_asset("workbench/welcome.html"),
            disable_math=True,
            sizing_mode="stretch_both",
            css_classes=["report"],
        )

    def page(self) -> pn.Template:
        page = pn.Template(read_asset("workbench/page.html"))
        page.add_variable("styles", read_asset("css/tokens.css") + read_asset("workbench/page.css"))
        matching, *others = (fields.controls.values() for fields in self._sections.values())
        report = grid(*self._general.controls.values(), *(c for group in others for c in group))
        actions = (self._fit, self._stop, self._status, self._downloads)
        bar = styled(pn.Row, *actions, css_classes=["actions"])
        for name, part in {
            "texts": self._texts.view,
            "models": self._models.view,
            "options": styled(
                pn.Column, report, folded("Matching", *matching), css_classes=["stack"]
            ),
            "bar": styled(pn.Column, bar, self._progress, self._error, css_classes=["stack"]),
            "report": self._report,
        }.items():
            page.add_panel(name, part)
        pn.state.onload(self._texts.read_columns)
        OPEN.add(self)
        pn.state.on_session_destroyed(lambda _: self.close())
        return page

    @property
    def _has_its_own_texts(self) -> bool:
        return self._texts.source is self._texts.start or not self._texts.start.section

    def _retitle(self) -> None:
        dropped = () if self._has_its_own_texts else _ABOUT_THE_TEXTS
        self._general.show({k: v for k, v in self._start.items() if k not in dropped})

    def draft(self) -> Draft:
        """The config that the controls stand for now."""
        sections = {"corpus": self._texts.values(), "models": self._models.values()}
        sections |= {key: fields.values() for key, fields in self._sections.items()}
        general = {k: v for k, v in self._general.values().items() if k not in sections}
        source = self._texts.source
        return Draft(
            (self._has_its_own_texts and self._name) or source.name,
            general | {key: section for key, section in sections.items() if section},
            self._folder,
            source.upload,
        )

    async def _on_fit(self, _: object) -> None:
        if self._fit.disabled:
            return
        self._set_busy(True)
        self._error.visible = False
        try:
            async with self._texts.reading:
                self._fitting = fitting = Fitting(self.draft())
            self._show(await self._watch(fitting), fitting.draft)
        except Stopped:
            self._status.object = "Stopped."
        except InputError as error:
            self._complain(str(error))
        except MemoryError:
            self._complain("Out of memory. Use fewer topics, runs or documents.")
        except Exception:
            logging.getLogger(__name__).exception("The fit failed.")
            self._complain("This is a fault in ltma-reports. The terminal has the details.")
        finally:
            self._set_busy(False)

    async def _watch(self, fitting: Fitting) -> Result:
        work = asyncio.ensure_future(asyncio.to_thread(fitting.build))
        while not work.done():
            task = fitting.current
            self._status.object = "Stopping…" if fitting.stop.is_set() else f"{task.description}…"
            share = f'max="{task.steps}" value="{task.done}"' if task.steps else ""
            self._progress.object = f'<progress aria-label="Progress" {share}></progress>'
            await asyncio.wait([work], timeout=_POLL_SECONDS)
        return work.result()

    def _set_busy(self, busy: bool) -> None:
        self._fit.disabled = self._stop.visible = self._progress.visible = busy

    def _complain(self, text: str) -> None:
        self._error.param.update(object=text, visible=True)
        self._status.object = "The report below is the last one made." if self._downloads else ""

    def _show(self, result: Result, draft: Draft) -> None:
        """The downloads stay with the report on show, whatever the controls say later."""
        self._report.object = result._repr_html_()
        self._downloads[:] = [
            _button(pn.widgets.FileDownload, label=label, filename=draft.name + end, callback=make)
            for label, end, make in (
                ("Download report", ".html", lambda: io.BytesIO(result.page.html.encode())),
                ("Config", ".yaml", lambda: io.BytesIO(draft.text.encode())),
                ("Tables and models", ".zip", lambda: zipped(result)),
            )
        ]
        place = f"beside {draft.upload.name}" if draft.upload else "in the workbench's folder"
        self._status.object = f"Done. To rebuild this report later, save its config {place}."

    def _on_stop(self, _: object) -> None:
        if self._fitting:
            self._fitting.stop.set()

    def close(self, seconds: float = 0) -> None:
        """Stop any fit, wait that long for it to end, and delete the uploads."""
        if self._fitting:
            self._fitting.stop.set()
            self._fitting.ended.wait(seconds)
        self._texts.close()
        OPEN.discard(self)


def _button(kind: Any, **options: Any) -> Any:
    return styled(kind, sizing_mode=None, **options)
