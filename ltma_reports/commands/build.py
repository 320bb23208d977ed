"""Building one report, and saying how it went."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ltma_reports.commands.terminal import say, terminal_progress
from ltma_reports.config.root import Config
from ltma_reports.errors import InputError
from ltma_reports.publish.folder import REPORT, SITE, check_folder, read_manifest
from ltma_reports.wording import listed

if TYPE_CHECKING:
    from ltma_reports.cache import Cache
    from ltma_reports.progress import Progress
    from ltma_reports.result import Result


@dataclass(frozen=True)
class Engine:
    """How the work is done. It never changes a result."""

    cached: bool = True
    scheduler: str | None = None

    @property
    def cache(self) -> "Cache":
        from ltma_reports.cache import NO_CACHE, user_cache

        return user_cache() if self.cached else NO_CACHE

    def run(self, config: Config, name: str, progress: "Progress") -> "Result":
        from ltma_reports.pipeline import Job, run

        return run(Job(config, name), cache=self.cache, progress=progress, scheduler=self.scheduler)


def build_report(config: Config, name: str, folder: Path, engine: Engine, eml: bool) -> int:
    """Build and write the report, and give the exit status."""
    require_baseline(config)
    if folder.suffix.lower() in (".html", ".htm"):
        raise InputError(f"-o takes a folder, such as {folder.stem}; the page is its index.html.")
    for holder in (folder, *folder.resolve().parents):
        if read_manifest(holder / SITE.manifest) is not None:
            raise InputError(
                f"{holder.name} is a site and gets published, so only `ltma-reports site` writes "
                "there. Choose another place with -o."
            )
    check_folder(folder, REPORT, config.inputs)
    with terminal_progress() as progress:
        result = engine.run(config, name, progress)
        page = result.save(folder, eml=eml)
    if eml:
        say(f"Mail draft: {folder / 'report.eml'}")
    for line in describe(result, page):
        say(line)
    return 0 if result.passed else 1


def require_baseline(config: Config) -> None:
    entry = config.models.get(config.checks.baseline or "") if config.checks else None
    if entry and entry.path and not entry.path.exists():
        raise InputError(
            f"checks.baseline: there is no model at {entry.path}. To make the current candidate "
            "the baseline, run `ltma-reports accept` on this config."
        )


def describe(result: "Result", page: Path) -> Iterator[str]:
    """The checks, cautions and notes, then a line with the page's path and main finding."""
    from ltma_reports.analysis.checks import measure_checks

    for check in measure_checks(result.study):
        verdict = "measured" if check.limit is None else "passed" if check.passed else "FAILED"
        yield f"{verdict} {check.name}: {check.sentence}"
    for finding in result.findings[1:]:
        if finding.tone == "caution":
            yield f"Caution: {finding.headline}"
        elif finding.kind == "topic-count":
            yield f"{finding.headline} {finding.detail}"
    for note, names in result.study.input_notes.items():
        yield from [f"Note on {listed(names, 3)}: {note}"] if names else []
    for cut in result.page.cuts:
        yield f"Note: {cut}"
    checks = result.study.checks
    failed = sum(not check.passed for check in checks)
    verdict = f"{failed} of {len(checks)} checks failed. " if failed else ""
    holds = "holds document text" if result.page.holds_text else "holds no document text"
    size = f"{result.page.size / 1e6:.1f} MB"
    yield f"Wrote {page} ({size}, {holds}). {verdict}{result.findings[0].headline}"
