from dataclasses import replace

import numpy as np
import pytest

from ltma_reports import build
from ltma_reports.analysis.matching import match_models
from ltma_reports.analysis.quality import Quality
from ltma_reports.analysis.seeds import Family
from ltma_reports.analysis.stability import assess_stability
from ltma_reports.analysis.topic_count import Curves, Recommendation, recommend_topic_count
from ltma_reports.config.analysis import MatchingSettings
from ltma_reports.models.record import Origin
from ltma_reports.models.runs import Run
from tests.support import ranked_model, subject_corpus

WORDS = [[f"{letter}{rank}" for rank in range(10)] for letter in "abcd"]
THIRDS = np.repeat([0, 1, 2], 20)


def sweep(**models):
    """Runs named like `a1` are seeds of the entry `a`."""
    runs = {}
    for seed, (name, model) in enumerate(models.items()):
        seeded = replace(model, origin=Origin(seed=seed))
        runs[name] = Run(name, name[0], seeded, seeded)
    pairs = {
        (a, b): match_models(a, runs[a].model, b, runs[b].model, MatchingSettings())
        for place, a in enumerate(runs)
        for b in list(runs)[place + 1 :]
    }
    return assess_stability(runs, pairs, {}), pairs


def moved(count):
    """The thirds, with some documents of the first topic put in the second."""
    return ranked_model(WORDS[:3], np.where(np.arange(60) < count, 1, THIRDS))


def test_stability_is_the_mean_share_of_documents_in_common():
    other_third = ranked_model([*WORDS[:2], WORDS[3]], THIRDS)
    stability, _ = sweep(a1=moved(0), a2=moved(5), a3=other_third)
    assert stability.topic_stability("a1") == pytest.approx([(0.75 + 1) / 2, (0.8 + 1) / 2, 0.5])
    assert stability.family("a1").recurrences["a1"].tolist() == [2, 2, 1]
    assert stability.family("a3").typical == "a1"
    assert [group.topics.tolist() for group in stability.groups] == [
        [1, 1, 1],
        [0, 0, 0],
        [2, 2, -1],
        [-1, -1, 2],
    ]


@pytest.mark.parametrize(("count", "verdict"), [(1, "less"), (5, "about as much"), (9, "more")])
def test_a_pair_is_set_against_its_seeds(count, verdict):
    stability, pairs = sweep(a1=moved(0), a2=moved(5), b=moved(count))
    assert f"differ {verdict}" in stability.against_seeds(pairs["a1", "b"])[0]
    assert stability.against_seeds(pairs["a1", "a2"]) is None


def test_a_sweep_recommends_the_true_number_and_opens_on_it():
    models = {name: {"algorithm": name, "topics": [2, 4, 7], "seeds": 2} for name in ("lda", "nmf")}
    result = build(subject_corpus(), models=models)
    study = result.study
    assert study.stability.recommendation.topics == 4
    assert [name[:6] for name in study.featured.pair] == ["lda-k4", "nmf-k4"]
    assert len(study.featured.names) == 4
    assert "4 topics score best on this corpus." in [
        finding.headline for finding in result.findings
    ]
    members = [(run, t) for g in study.stability.groups for run, t in enumerate(g.topics) if t >= 0]
    assert len(members) == len(set(members)) == 4 * (2 + 4 + 7)


def test_a_best_number_at_the_end_of_the_range_says_what_to_try_next():
    result = build(subject_corpus(), models={"nmf": {"algorithm": "nmf", "topics": [4, 8, 12]}})
    advice = next(finding for finding in result.findings if finding.kind == "topic-count")
    assert "Also worth trying: 3, 5 and 6. This is a rough guide" in advice.detail


def test_the_config_chooses_the_featured_runs():
    models = {"nmf": {"algorithm": "nmf", "topics": [2, 3, 4, 5, 6]}}
    result = build(subject_corpus(), models=models, report={"featured": ["nmf-k2-s1", "nmf-k6-s1"]})
    assert result.study.featured.names == result.study.featured.pair == ("nmf-k2-s1", "nmf-k6-s1")


def test_few_topics_get_no_credit_for_the_exclusivity_that_chance_gives():
    families = [Family("a", count, (f"k{count}",), f"k{count}", (), {}, {}) for count in (2, 10)]
    quality = {
        name: Quality(None, None, None, exclusivity, None, ())
        for name, exclusivity in (("k2", 0.6), ("k10", 0.55))
    }
    advice = recommend_topic_count(families, quality)
    assert (advice.topics, advice.as_good) == (10, (10,))
    assert advice.curves[0].values["score"].ravel() == pytest.approx([0.2, 0.5])


def test_a_number_with_a_catch_all_topic_is_called_too_few(shared):
    result = build(shared / "corpora" / "reuters_r52.csv.gz", topics=[4, 16], seeds=2)
    advice = next(finding for finding in result.findings if finding.kind == "topic-count")
    assert "too few" in advice.headline and "Look at 16" in advice.detail


def test_only_an_entry_that_clearly_prefers_another_number_is_named():
    scores = {"near": [0.71, 0.7], "far": [0.8, 0.7], "same": [0.5, 0.9]}
    curves = [Curves(name, (4, 8), {"score": np.c_[own]}) for name, own in scores.items()]
    assert Recommendation(8, (8,), (4, 8), tuple(curves)).exceptions == {"far": 4}
