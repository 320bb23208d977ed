"""The page around the views: its head, scripts, policy and packed data."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import get_args

from markupsafe import Markup

from ltma_reports.analysis.study import Study
from ltma_reports.cache import Cache
from ltma_reports.config.report import Tab
from ltma_reports.report import assets
from ltma_reports.report.core import colour_number, core_data
from ltma_reports.report.figures import json_item
from ltma_reports.report.packing import pack, pack_bytes
from ltma_reports.report.texts import TEXTS_A_BLOCK
from ltma_reports.report.view import Shown, View


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    html: Markup


@dataclass(frozen=True)
class Draft:
    """A page that lacks only its texts and the lines that say what it holds."""

    study: Study
    sections: Sequence[Section]
    styles: str
    blocks: Mapping[str, str]
    library_hash: str

    def html(self, text_blocks: Sequence[str], holds: str, cuts: Sequence[str]) -> str:
        boot = assets.read_asset("js/boot.js")
        texts = {f"texts-{number}": block for number, block in enumerate(text_blocks)}
        return (
            assets.templates()
            .get_template("page.html")
            .render(
                study=self.study,
                sections=self.sections,
                styles=Markup(self.styles),
                blocks={name: Markup(block) for name, block in {**self.blocks, **texts}.items()},
                boot=Markup(boot),
                script_hashes=Markup(f"{_script_hash(boot)} {self.library_hash}"),
                holds=holds,
                cuts=cuts,
            )
        )


def draft_page(study: Study, shown: Shown, cache: Cache) -> Draft:
    wanted = study.config.report.tabs or get_args(Tab)
    sections, blocks = [], {}
    for name in get_args(Tab):
        module = import_module(f"ltma_reports.report.views.{name}")
        view = module.build(study, shown) if name in (*wanted, "overview") else None
        if view is not None:
            html = _render(name, view, study, shown, wanted)
            sections.append(Section(name, view.title or module.TITLE, html))
            if assets.has_asset(f"js/views/{name}.js"):
                blocks[name] = pack({"data": view.data, "figures": _figures(module, cache)})
    scripts = assets.modules(["main.js", *(f"views/{name}.js" for name in blocks)])
    library, library_hash = cache.get("bokehjs", (), _library)
    blocks |= {
        "core": pack(core_data(study, shown) | {"textsABlock": TEXTS_A_BLOCK}),
        "modules": pack_bytes(
            "\0".join(part for item in scripts.items() for part in item).encode()
        ),
        "bokeh": library,
    }
    styles = assets.styles([*assets.SHARED_STYLES, *(f"views/{s.name}" for s in sections), "print"])
    return Draft(study, sections, styles, blocks, library_hash)


def _render(name: str, view: View, study: Study, shown: Shown, tabs: Sequence[str]) -> Markup:
    template = assets.templates().get_template(f"views/{name}.html")
    colour = partial(colour_number, study)
    return Markup(template.render(view.context, study=study, shown=shown, tabs=tabs, colour=colour))


def _figures(module: ModuleType, cache: Cache) -> dict[str, str]:
    # They hold no data, so a rebuild finds them in the cache and never imports Bokeh.
    def serialise() -> dict[str, str]:
        items = {figure: json_item(figure) for figure in set(module.FIGURES.values())}
        return {name: items[figure] for name, figure in module.FIGURES.items()}

    return cache.get("figures", (module.__name__,), serialise)


def _library() -> tuple[str, str]:
    source = assets.bokeh_library()
    return pack_bytes(source.encode()), _script_hash(source)


def _script_hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
