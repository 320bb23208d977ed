"""Stop words that fill the topics: of a language that the config omits, or in a brought model."""

from collections.abc import Iterator

from ltma_reports.analysis.findings.record import Evidence, Finding
from ltma_reports.analysis.study import Study
from ltma_reports.corpus.language import check_languages, detect_languages, sample_of
from ltma_reports.models.stop_words import leading_stop_words, quoted_examples
from ltma_reports.wording import listed


def find(study: Study) -> Iterator[Finding]:
    yield from _unnamed_language(study)
    yield from _brought_stop_words(study)


def _brought_stop_words(study: Study) -> Iterator[Finding]:
    for run in study.featured_runs:
        if study.config.matching.stop_words == "skip" and (words := leading_stop_words(run.model)):
            yield Finding(
                "stop-words",
                "caution",
                f"Stop words such as {quoted_examples(words)} fill the keywords of {run.name}.",
                "It saved too few other words to take their place, so its topics match others "
                "poorly. Export it with all its word weights (in BERTopic, `save_ctfidf=True`), "
                "or fit it with a stop list.",
                Evidence("keywords"),
            )
            return


def _unnamed_language(study: Study) -> Iterator[Finding]:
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
