"""How the documents of each label or metadata value are shared among a model's topics."""

from dataclasses import dataclass

import numpy as np

from ltma_reports.arrays import Floats, Integers, cross_table, divide, top_indices
from ltma_reports.corpus.dates import reading_order
from ltma_reports.corpus.record import Categories
from ltma_reports.models.record import TopicModel


@dataclass(frozen=True, eq=False)
class Breakdown:
    """A column's commonest values, in reading order."""

    column: Categories
    # Positions in the column's names.
    values: Integers
    # The documents that have each.
    sizes: Integers

    def shares(self, model: TopicModel) -> Floats:
        """(K, values): the share of each value's documents whose top topic each topic is."""
        assert model.top_topics is not None
        places = np.full(len(self.column.names) + 1, -1)
        places[self.values] = np.arange(len(self.values))
        shape = (model.topic_count, len(self.values))
        return divide(cross_table(model.top_topics, places[self.column.codes], shape), self.sizes)


def break_down(column: Categories, most: int) -> Breakdown:
    sizes = np.bincount(column.codes[column.codes >= 0], minlength=len(column.names))
    common = [value for value in top_indices(sizes.astype(float), most).tolist() if sizes[value]]
    order = reading_order([column.names[value] for value in common])
    values = np.array(common, np.intp)[order]
    return Breakdown(column, values, sizes[values])
