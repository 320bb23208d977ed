"""Making the candidate the new baseline: the only step that ever changes one."""

from dataclasses import replace
from pathlib import Path

from ltma_reports.commands.build import Engine
from ltma_reports.commands.terminal import say, terminal_progress
from ltma_reports.config.checks import CheckSettings
from ltma_reports.config.conflicts import entry_of
from ltma_reports.config.root import Config
from ltma_reports.errors import InputError
from ltma_reports.publish.folder import BASELINE, check_folder, with_manifest, write_folder


def accept_candidate(config: Config, source: Path, engine: Engine) -> None:
    """Fit or read the candidate as a build would, and save it at the baseline's `path`."""
    checks = config.checks or CheckSettings()
    baseline = config.models.get(checks.baseline or "")
    if baseline is None or baseline.path is None:
        raise InputError(
            f"{source.name}: there is no baseline to write. Add a model `baseline: {{path: "
            "baseline}` and name it in `checks.baseline`."
        )
    others = {name: entry for name, entry in config.models.items() if name != checks.baseline}
    candidate = checks.candidate or next(iter(others), "")
    entry = entry_of(candidate, others)
    if entry is None:
        raise InputError(f"{source.name}: set `checks.candidate` to the model to accept.")
    inputs = config.model_copy(update={"models": others}).inputs
    check_folder(baseline.path, BASELINE, inputs)

    from ltma_reports.analysis.checks import SEED_LIMITS, checked_pair, seed_limits
    from ltma_reports.models.formats.saved import model_files
    from ltma_reports.publish.privacy import public_corpus, public_model

    report = config.report.model_copy(update={"featured": ()})
    alone = {"models": {entry: others[entry]}, "checks": None, "marks": None, "report": report}
    with terminal_progress() as progress:
        study = engine.run(config.model_copy(update=alone), source.stem, progress).study
    _, name = checked_pair(CheckSettings(candidate=candidate), study.runs)
    # A baseline is kept in version control, so it holds no text whatever the report does.
    model = public_model(study.runs[name].original, study.corpus, public_corpus(study.corpus))
    settings = {**model.origin.settings, SEED_LIMITS: seed_limits(study, name)}
    model = replace(model, origin=replace(model.origin, settings=settings))
    files = with_manifest(model_files(model), BASELINE, {"candidate": name})
    write_folder(baseline.path, BASELINE, files, inputs)
    say(f"Wrote {baseline.path}: {name} is the baseline now. Commit that folder to keep it.")
