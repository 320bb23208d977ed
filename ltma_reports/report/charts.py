"""HoloViews charts of a study, for notebooks and for users' own Panel apps."""

import re
from typing import Any

import holoviews as hv
import numpy as np

from ltma_reports.analysis.matching import PairMatching
from ltma_reports.analysis.study import Pair, Study
from ltma_reports.analysis.topic_count import MEASURES
from ltma_reports.errors import InputError, suggest
from ltma_reports.models.record import TopicModel
from ltma_reports.models.runs import Run
from ltma_reports.report.assets import read_asset
from ltma_reports.report.core import colour_number
from ltma_reports.report.match_types import MATCH_WORDS
from ltma_reports.wording import listed

LABEL_LENGTH = 40
_ROW_HEIGHT = 24
_CATEGORIES = 10
_KEYWORD_KINDS = {True: "descriptive", False: "generic", None: "not judged"}


class Charts:
    """Each method gives a HoloViews object; `holoviews.render` turns one into a Bokeh figure.

    `pair` is two model names, by default the pair that the report opens on. `model` is one name,
    by default the first featured model.
    """

    def __init__(self, study: Study) -> None:
        if "bokeh" not in hv.Store.renderers:
            hv.extension("bokeh", logo=False)
        self._study = study
        # The report's own colours; the light theme's come first.
        tokens = re.findall(r"--([\w-]+): (#\w{6});", read_asset("css/tokens.css"))
        self._colours = dict(reversed(tokens))

    def similarity(self, pair: Pair | None = None) -> hv.HeatMap:
        """The keyword similarity of every two topics, scaled from 0 to 1 over the pair."""
        matching = self._matching(pair)
        rows, columns = _labels(matching.model_a), _labels(matching.model_b)
        cells = [
            (columns[b], rows[a], value) for (a, b), value in np.ndenumerate(matching.similarity)
        ]
        axes = [
            hv.Dimension("topic_b", label=f"Topic of {matching.name_b}"),
            hv.Dimension("topic_a", label=f"Topic of {matching.name_a}"),
        ]
        return _styled(
            hv.HeatMap(cells, axes, "similarity"),
            cmap=hv.plotting.util.linear_gradient(self._colours["page"], self._colours["accent"]),
            clim=(0, 1),
            colorbar=True,
            invert_yaxis=True,
            xrotation=45,
            frame_width=_extent(len(columns)),
            frame_height=_extent(len(rows)),
        )

    def matches(self, pair: Pair | None = None) -> hv.Sankey:
        """A band for each match, as wide as its shared documents and coloured by its type.

        Where the models' documents cannot be compared, the width is the keyword similarity.
        """
        matching = self._matching(pair)
        by_documents = matching.overlap is not None
        left, right = _labels(matching.model_a), _labels(matching.model_b)
        bands = [
            (
                f"{matching.name_a}: {left[match.a]}",
                f"{matching.name_b}: {right[match.b]}",
                width,
                MATCH_WORDS[match.type][0],
            )
            for match in matching.matches
            if (width := match.shared_documents if by_documents else match.absolute_similarity)
        ]
        if not bands:
            raise InputError(f"{matching.name_a} and {matching.name_b} have no matches to draw.")
        measure = "shared_documents" if by_documents else "absolute_similarity"
        return _styled(
            hv.Sankey(bands, ["topic_a", "topic_b"], [measure, "type"]),
            edge_color="type",
            edge_cmap={name: self._colours[kind] for kind, (name, _) in MATCH_WORDS.items()},
            edge_line_width=0,
            node_color=self._colours["muted"],
            label_position="outer",
            show_values=False,
            node_line_width=0,
            hooks=[_finish, _make_room_for_labels],
            frame_width=860,
            frame_height=_extent(max(len(left), len(right))) + 160,
        )

    def keywords(self, topic: str | int, model: str | None = None) -> hv.Bars:
        """The weights of a topic's keywords, with the generic ones in grey. `topic` is its id."""
        run = self._run(model)
        own = run.model
        if str(topic) not in own.topics:
            raise InputError(
                f"{run.name} has no topic '{topic}'. {suggest(str(topic), own.topics)}"
            )
        if own.term_weights is None:
            raise InputError(
                f"{run.name} has no term weights; see `result.keywords` for its ranks."
            )
        position = own.topics.index(str(topic))
        judged = self._study.keywords[run.name]
        bars = [
            (word, own.term_weights[position, own.term_index[word]], _KEYWORD_KINDS[flag])
            for word, flag in zip(
                judged.keywords[position], judged.descriptive[position], strict=True
            )
            if word in own.term_index
        ]
        colours = dict.fromkeys(_KEYWORD_KINDS.values(), self._model_colour(run.name))
        return _bars(
            hv.Bars(bars, "keyword", ["weight", "kind"]),
            color=hv.dim("kind").categorize(colours | {"generic": self._colours["faint"]}),
            ylabel=f"Weight in {run.name}: {_labels(own)[position]}",
        )

    def non_descriptive(self) -> hv.Bars:
        """Each model's share of keywords that are too generic to describe their topic."""
        shares = {
            name: judged.non_descriptive_share
            for name, judged in self._study.keywords.items()
            if judged.non_descriptive_share is not None
        }
        if not shares:
            raise InputError("Keywords are judged on texts. Give a corpus.")
        share = hv.Dimension("share", label="Share of generic keywords", range=(0, 1))
        colours = {name: self._model_colour(name) for name in shares}
        return _bars(
            hv.Bars(list(shares.items()), "model", share),
            color=hv.dim("model").categorize(colours),
        )

    def document_map(self, model: str | None = None) -> hv.Points:
        """A featured model's documents, laid out as in the report and coloured by topic."""
        run = self._run(model)
        graph, topics = self._study.graphs.get(run.name), run.model.top_topics
        if graph is None or topics is None:
            raise InputError(
                f"{run.name} has no map. It needs documents' weights, and to be in report.featured."
            )
        labels = _labels(run.model)
        # The legend lists the topics in the order in which they come.
        order = np.argsort(topics[graph.rows], kind="stable")
        rows = graph.rows[order]
        columns = {
            "x": graph.positions[order, 0],
            "y": graph.positions[order, 1],
            "document": [self._study.corpus.document_name(row) for row in rows.tolist()],
            "topic": np.array(labels, dtype=object)[topics[rows]],
        }
        return _styled(
            hv.Points(columns, ["x", "y"], ["document", "topic"]),
            color="topic",
            cmap={
                label: self._colours[f"category-{topic % _CATEGORIES}"]
                for topic, label in enumerate(labels)
            },
            show_legend=len(labels) <= _CATEGORIES,
            legend_position="right",
            size=4,
            xaxis=None,
            yaxis=None,
            frame_width=520,
            frame_height=520,
        )

    def sweep(self, measure: str = "score") -> hv.NdOverlay:
        """A measure against the number of topics: a line a model, averaged over its seeds.

        `measure` is `stability`, `npmi`, `c_v`, `exclusivity`, `diversity` or `score`, their mean.
        """
        stability = self._study.stability
        if stability is None or stability.recommendation is None:
            raise InputError("There is no sweep. Give a model a list, as in `topics: [5, 10, 20]`.")
        curves = stability.recommendation.curves
        measured = [m for m in ("score", *MEASURES) if any(m in own.values for own in curves)]
        if measure not in measured:
            raise InputError(f"This sweep has no '{measure}'. {suggest(measure, measured)}")
        lines = {
            own.entry: _styled(
                hv.Curve((own.counts, own.values[measure].mean(axis=1)), "topics", measure),
                color=self._colours[f"category-{number % _CATEGORIES}"],
            )
            for number, own in enumerate(curves)
            if measure in own.values
        }
        return hv.NdOverlay(lines, "model").opts(
            backend="bokeh",
            hooks=[_finish],
            title=f"{measure} of {listed(list(lines))}",
            xticks=sorted({int(count) for own in curves for count in own.counts}),
            legend_position="right",
            frame_width=520,
            frame_height=300,
        )

    def _run(self, name: str | None) -> Run:
        runs = self._study.runs
        if name is not None and name not in runs:
            raise InputError(f"There is no model '{name}'. {suggest(name, runs)}")
        return runs[name or self._study.featured.names[0]]

    def _matching(self, pair: Pair | None) -> PairMatching:
        names = [self._run(name).name for name in pair or self._study.featured.pair or ()]
        if len(names) != 2 or names[0] == names[1]:
            raise InputError("This chart compares two different models.")
        return self._study.matching(*names)

    def _model_colour(self, name: str) -> str:
        return self._colours[f"model-{colour_number(self._study, name)}"]


def _labels(model: TopicModel) -> list[str]:
    """Never cut inside the id, which keeps the labels distinct."""
    labels = []
    for topic, own_id in enumerate(model.topics):
        label, most = model.topic_label(topic), max(LABEL_LENGTH, len(own_id))
        labels.append(label if len(label) <= most else f"{label[:most]}…")
    return labels


def _extent(rows: int) -> int:
    return min(max(rows * _ROW_HEIGHT, 4 * _ROW_HEIGHT), 720)


def _bars(bars: hv.Bars, **options: Any) -> Any:
    return _styled(
        bars,
        invert_axes=True,
        invert_yaxis=True,
        line_color=None,
        show_legend=False,
        frame_width=420,
        frame_height=_extent(len(bars)),
        **options,
    )


def _styled(chart: hv.Element, **options: Any) -> Any:
    return chart.opts(backend="bokeh", **{"tools": ["hover"], "hooks": [_finish]} | options)


def _make_room_for_labels(plot: Any, _: object) -> None:
    # A Sankey's bands span 0 to 1,000, and it ignores `xlim`.
    plot.state.x_range.update(start=-1000, end=2000, reset_start=-1000, reset_end=2000)


def _finish(plot: Any, _: object) -> None:
    # HoloViews prefers WebGL, of which a browser allows only a few charts a page.
    plot.state.output_backend = "canvas"
    # HoloViews says "fixed", of which Bokeh warns when only the frame has a size.
    plot.state.sizing_mode = None
    plot.state.toolbar.update(logo=None, autohide=True)
