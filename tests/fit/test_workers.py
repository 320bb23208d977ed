"""Threads, processes and a Dask cluster give the same models."""

import os
import signal
import threading
from contextlib import contextmanager

import numpy as np
import pytest

from benchmarks.synthetic import draw
from ltma_reports.config.models import ModelSettings
from ltma_reports.models.fit.plan import plan_runs
from ltma_reports.models.fit.run import fit_runs
from ltma_reports.parallel import checkpoint, run_parallel
from ltma_reports.progress import Progress

CORPUS = draw(400, 5, length=40, terms_per_topic=60).corpus()
PLANS = plan_runs(
    {
        "gibbs": ModelSettings(algorithm="lda", inference="gibbs", topics=5, seeds=3),
        "em": ModelSettings(algorithm="lda", topics=[4, 6], seeds=2),
        "nmf": ModelSettings(algorithm="nmf", topics=5),
        "lsa": ModelSettings(algorithm="lsa", topics=5),
    },
    CORPUS,
)


@pytest.fixture(scope="module")
def one_by_one():
    return {plan.name: fit_runs([plan], CORPUS)[plan.name] for plan in PLANS}


def assert_same(models, expected):
    assert list(models) == list(expected)
    for name, model in models.items():
        np.testing.assert_array_equal(model.term_weights, expected[name].term_weights)
        np.testing.assert_array_equal(model.mixtures, expected[name].mixtures)


def test_processes_give_the_same_models(one_by_one):
    assert_same(fit_runs(PLANS, CORPUS), one_by_one)


def test_a_cluster_that_loses_a_worker_gives_the_same_models(one_by_one):
    from distributed import Client, LocalCluster

    options = {"threads_per_worker": 1, "dashboard_address": None, "host": "127.0.0.1"}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        victims = list(client.run(os.getpid).values())[:1]

        class StopsAWorker(Progress):
            @contextmanager
            def task(self, description, steps=None):
                yield lambda: victims and os.kill(victims.pop(), signal.SIGTERM)

        address = cluster.scheduler_address
        models = fit_runs(PLANS, CORPUS, progress=StopsAWorker(), scheduler=address)
    assert not victims
    assert_same(models, one_by_one)


def test_one_jobs_failure_stops_the_others(monkeypatch):
    monkeypatch.setattr("ltma_reports.parallel.core_count", lambda: 2)
    started, ended = threading.Event(), threading.Event()

    def endless():
        started.set()
        try:
            while True:
                checkpoint()
        finally:
            ended.set()

    def failing():
        started.wait()
        raise KeyError("first")

    with pytest.raises(KeyError, match="first"):
        run_parallel([endless, failing])
    assert ended.wait(10)
