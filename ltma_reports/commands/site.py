"""Building a site. It is public, so text and models stay out unless a config asks for them."""

from collections.abc import Sequence
from pathlib import Path

from ltma_reports.commands.arguments import build_config
from ltma_reports.commands.build import Engine, describe, require_baseline
from ltma_reports.commands.terminal import say, terminal_progress
from ltma_reports.config.names import distinct, folder_name, name_after_paths
from ltma_reports.config.root import Config
from ltma_reports.errors import InputError
from ltma_reports.publish.folder import (
    REPORT,
    SITE,
    STAGING,
    check_folder,
    is_page,
    own_files,
    read_manifest,
)
from ltma_reports.wording import counted, listed

_PUBLIC_DEFAULTS = {"text": "none", "save_models": False}


def build_site(
    sources: Sequence[Path], folder: Path, title: str, overrides: Sequence[str], engine: Engine
) -> int:
    """Build every report before anything is written, and give the exit status."""
    names = distinct(map(folder_name, name_after_paths(sources)), ["index.html", SITE.manifest])
    configs = [_public(build_config(source, overrides)) for source in sources]
    inputs = [path for config in configs for path in config.inputs]
    for config in configs:
        require_baseline(config)
    _refuse_other_reports(folder)
    check_folder(folder, SITE, inputs, [f"{name}/index.html" for name in names])

    from ltma_reports.publish.outputs import report_files
    from ltma_reports.publish.site import write_site

    lines: list[str] = []
    reports, failed, with_text = {}, [], []
    for name, config in zip(names, configs, strict=True):
        with terminal_progress() as progress:
            result = engine.run(config, name, progress)
            reports[name] = report_files(result.study, result.page)
        lines += describe(result, folder / name / "index.html")
        failed += [] if result.passed else [name]
        with_text += [name] if result.page.holds_text else []
    before = {name.partition("/")[0] for name in own_files(folder, SITE) if "/" in name}
    write_site(title, reports, folder, inputs)
    if gone := sorted(before - set(names)):
        lines.append(f"Note: removed {listed(gone)}, since a site holds only the reports named.")

    holds = f"document text in {listed(with_text)}" if with_text else "no document text"
    verdict = f" Checks failed in {listed(failed)}." if failed else ""
    closing = f"Wrote {folder / 'index.html'} ({counted(len(names), 'report')}, holds {holds})."
    for line in [*lines, closing + verdict]:
        say(line)
    return 1 if failed else 0


def _public(config: Config) -> Config:
    asked = config.report.model_fields_set
    defaults = {key: value for key, value in _PUBLIC_DEFAULTS.items() if key not in asked}
    return config.model_copy(update={"report": config.report.model_copy(update=defaults)})


def _refuse_other_reports(folder: Path) -> None:
    """A report from `build` may hold text, and would be published along with the site."""
    own = own_files(folder, SITE)
    found = [
        *(path for path in folder.rglob("*.htm*") if is_page(path)),
        *(path for path in folder.rglob(REPORT.manifest) if read_manifest(path) is not None),
        *folder.rglob("report.eml"),
    ]
    names = {path.relative_to(folder).as_posix() for path in found}
    if others := sorted(name for name in names - own if not name.startswith(STAGING)):
        raise InputError(
            f"{folder} holds a report that `site` did not build, which may hold document text: "
            f"{listed(others)}. Move it away, or choose another place with -o."
        )
