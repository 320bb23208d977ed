"""Other people's files. The counts are those that their sources state."""

import pytest

from ltma_reports import build
from ltma_reports.models.formats.read import read_models

COUNTS = {
    "bertopic-csv-companies": [(13, 848)],
    "bertopic-save-full": [(12, 127)],
    "bertopic-save-woolf": [(1241, 38628)],
    "ldac-paper-titles": [(5, 30796), (5, 30796)],
    "ldavis-ap": [(40, 2246)],
    "mallet-austen-bronte": [(5, 813), (20, 813)],
    "mallet-dariah-fiction": [(3, 17), (3, 17), (10, 17)],
    "mallet-nyt-obits": [(15, 379)],
    "mallet-tutorial-windows": [(20, 12)],
    "r-topicmodels-wide": [(5, 4)],
    "tidytext-two-models": [(10, 7882), (12, 7882)],
}


@pytest.mark.parametrize("folder", COUNTS)
def test_each_folder_loads_with_its_counts(shared, folder):
    models = read_models(shared / "model-outputs" / folder).values()
    assert [(model.topic_count, len(model.top_topics)) for model in models] == COUNTS[folder]
    assert not any(model.empty.any() for model in models)
    left_out = [note.split()[0] for model in models for note in model.origin.notes]
    assert left_out == (["mallet.topic_state.gz"] if folder == "mallet-nyt-obits" else [])


def test_ldavis_compares_with_our_own_lda_on_both_layers(shared):
    models = {
        "theirs": {"path": shared / "model-outputs/ldavis-ap"},
        "ours": {"algorithm": "lda", "topics": 20, "iterations": 40},
    }
    result = build(shared / "corpora/ap.csv.gz", models=models)
    assert result.study.comparability["theirs", "ours"].layers == "both"
    assert (result.matches["type"] == "complete").sum() >= 10
