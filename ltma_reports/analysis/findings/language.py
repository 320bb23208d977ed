"""Texts in a language that the config does not name, whose stop words then fill the topics."""

from collections.abc import Iterator

from ltma_reports.analysis.findings.record import Evidence, Finding
from ltma_reports.analysis.study import Study
from ltma_reports.corpus.language import check_languages, detect_languages, sample_of
from ltma_reports.wording import listed


def find(study: Study) -> Iterator[Finding]:
    settings, texts = study.config.corpus, study.corpus.texts
    named = check_languages(settings.language) if settings else ()
    fitted = any(run.join == "fitted" for run in study.runs.values())
    if not (named and texts and fitted):
        return
    if others := detect_languages(sample_of(texts), named)[len(named) :]:
        yield Finding(
            "language",
            "caution",
            f"Much of the text is in {listed([f'“{code}”' for code in others])}, which "
            "`corpus.language` does not name.",
            "Its commonest words were not kept out, and so fill the topics. Correct that setting, "
            "or remove it to have the languages detected.",
            Evidence("keywords"),
        )
