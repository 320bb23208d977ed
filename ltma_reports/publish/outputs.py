"""All the files of one report: gathered first, then written together."""

from collections.abc import Sequence
from pathlib import Path

from ltma_reports.analysis.study import Study
from ltma_reports.cache import NO_CACHE, Cache
from ltma_reports.config.names import CONSENSUS, distinct, folder_name
from ltma_reports.errors import InputError
from ltma_reports.models.formats.saved import model_files
from ltma_reports.publish import tables
from ltma_reports.publish.folder import REPORT, is_page, with_manifest, write_file
from ltma_reports.publish.graphml import graphml_files
from ltma_reports.publish.junit import junit_xml
from ltma_reports.publish.summary import summarise, summary_markdown
from ltma_reports.report.page import Page


def write_page(page: Page, path: Path, *, inputs: Sequence[Path] = ()) -> None:
    """Write the page alone, in place of an earlier report but of no other file."""
    if path.is_symlink() or (path.exists() and not is_page(path)):
        raise InputError(f"{path.name} exists and is not a report. Choose another name.")
    if any(path.resolve() == source.resolve() for source in inputs):
        raise InputError(f"{path.name} is an input of this report. Choose another name.")
    write_file(path, page.html.encode())


def report_files(
    study: Study, page: Page, *, eml: bool = False, cache: Cache = NO_CACHE
) -> dict[str, bytes]:
    """Each file's content by its path in the report's folder."""
    files = {
        "index.html": page.html.encode(),
        "summary.md": summary_markdown(study, page).encode(),
        "data/matches.csv": tables.to_csv(tables.matches_table(study)),
        "data/keywords.csv": tables.to_csv(tables.keywords_table(study)),
        "data/documents.csv": tables.to_csv(tables.documents_table(study)),
    }
    graphs = graphml_files(study, cache)
    files |= {f"data/{folder_name(name)}": data for name, data in graphs.items()}
    if study.checks:
        files["data/checks.xml"] = junit_xml(study.title, study.checks)
    if eml:
        from ltma_reports.publish.mail import mail_draft

        files["report.eml"] = mail_draft(study, page)
    if study.config.report.save_models:
        files |= _saved_models(study)
    return with_manifest(files, REPORT, summarise(study, page))


def _saved_models(study: Study) -> dict[str, bytes]:
    folders = distinct(map(folder_name, study.runs), taken=[CONSENSUS])
    models = dict(zip(folders, (run.original for run in study.runs.values()), strict=True))
    if study.consensus and study.consensus.reliable:
        models[CONSENSUS] = study.consensus.model
    return {
        f"models/{folder}/{name}": data
        for folder, model in models.items()
        for name, data in model_files(model).items()
    }
