"""What a view is given, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ltma_reports.arrays import Integers


@dataclass(frozen=True, eq=False)
class Shown:
    """How much of the corpus the page has room for. Figures still cover every document."""

    corpus_size: int
    # The corpus rows in the page, ascending. Scripts know a document by its position here.
    rows: Integers
    # Whether views may quote sentences.
    quotes: bool
    # Room is short: views leave out what they can do without.
    lean: bool = False

    @cached_property
    def positions(self) -> Integers:
        """Each corpus row's position in the page, or -1."""
        positions = np.full(self.corpus_size, -1, dtype=np.int32)
        positions[self.rows] = np.arange(len(self.rows))
        return positions


@dataclass(frozen=True)
class View:
    # For the view's template.
    context: Mapping[str, Any] = field(default_factory=dict)
    # For the view's script: JSON values and NumPy arrays, which arrive flat, as typed arrays.
    data: Mapping[str, Any] = field(default_factory=dict)
    # The tab's name, where the module's `TITLE` does not fit.
    title: str | None = None
