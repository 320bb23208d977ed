"""The page around the views: its head, scripts, policy and packed data."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import get_args

from markupsafe import Markup

from ltma_reports.analysis.study import Study
from ltma_reports.cache import Cache
from ltma_reports.config.report import Tab
from ltma_reports.parallel import run_parallel
from ltma_reports.report import assets
from ltma_reports.report.core import colour_number, core_data
from ltma_reports.report.packing import pack, pack_bytes
from ltma_reports.report.texts import TEXTS_A_BLOCK
from ltma_reports.report.view import Shown, View


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    html: Markup
    # The packed data and figures of a view that has a script.
    block: str | None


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
    names = [name for name in get_args(Tab) if name in (*wanted, "overview")]
    # In threads, so that one view is compressed while the next is worked out.
    built = run_parallel([partial(_section, name, study, shown, wanted, cache) for name in names])
    sections = [section for section in built if section]
    blocks = {section.name: section.block for section in sections if section.block}
    scripts = assets.modules(["main.js", *(f"views/{name}.js" for name in blocks)])
    library, library_hash = cache.get("bokehjs", (), _library)
    blocks |= {
        "core": pack(core_data(study, shown) | {"textsABlock": TEXTS_A_BLOCK}, cache),
        "modules": pack_bytes(
            "\0".join(part for item in scripts.items() for part in item).encode()
        ),
        "bokeh": library,
    }
    styles = assets.styles([*assets.SHARED_STYLES, *(f"views/{s.name}" for s in sections), "print"])
    return Draft(study, sections, styles, blocks, library_hash)


def _section(
    name: str, study: Study, shown: Shown, tabs: Sequence[str], cache: Cache
) -> Section | None:
    module = import_module(f"ltma_reports.report.views.{name}")
    view: View | None = module.build(study, shown)
    if view is None:
        return None
    template = assets.templates().get_template(f"views/{name}.html")
    colour = partial(colour_number, study)
    html = template.render(view.context, study=study, shown=shown, tabs=tabs, colour=colour)
    block = None
    if assets.has_asset(f"js/views/{name}.js"):
        block = pack({"data": view.data, "figures": module.FIGURES}, cache)
    return Section(name, view.title or module.TITLE, Markup(html), block)


def _library() -> tuple[str, str]:
    source = assets.bokeh_library()
    return pack_bytes(source.encode()), _script_hash(source)


def _script_hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
