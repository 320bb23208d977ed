"""Several reports and an index page, for a static host. Every link is relative."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup

from ltma_reports.publish.folder import REPORT, SITE, with_manifest, write_folder
from ltma_reports.report import assets
from ltma_reports.version import __version__

Files = Mapping[str, bytes]


def write_site(
    title: str, reports: Mapping[str, Files], folder: Path, inputs: Sequence[Path]
) -> None:
    """`reports` holds each report's files by the name of its sub-folder."""
    files = {"index.html": _index(title, reports).encode()}
    for name, own in reports.items():
        files |= {f"{name}/{path}": data for path, data in own.items()}
    write_folder(folder, SITE, with_manifest(files, SITE, {"reports": list(reports)}), inputs)


def _index(title: str, reports: Mapping[str, Files]) -> str:
    cards = [
        {
            **json.loads(files[REPORT.manifest]),
            "link": f"{quote(name)}/index.html",
            "megabytes": len(files["index.html"]) / 1e6,
        }
        for name, files in reports.items()
    ]
    styles = Markup(assets.styles(["tokens", "base", "../publish/site"]))
    template = assets.templates().get_template("publish/site.html")
    return template.render(title=title, reports=cards, styles=styles, version=__version__)
