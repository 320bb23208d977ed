"""The nine proximities of TopicView 3.4, each as a distance between prepared points."""

from abc import ABC, abstractmethod

import numpy as np

from ltma_reports.arrays import Floats, Integers, distributions, top_indices, unit_rows
from ltma_reports.config.analysis import Proximity
from ltma_reports.models.record import TopicModel

# Added to every weight of a distribution, so that logarithms are finite.
SMOOTHING = 1e-6
# The fewest medoids whose exact divergence is worked out, where only the nearest are wanted.
SHORTLIST = 20
# The most values that one temporary array holds; small enough for the processor's cache.
CHUNK = 100_000
# A cluster with more members than this has its medoid chosen from those nearest its centre.
EXHAUSTIVE = 128
FEWEST_CANDIDATES = 16


class Measure(ABC):
    """Points are rows from `prepare`. A distance runs from a point to a medoid."""

    def prepare(self, vectors: Floats) -> Floats:
        return vectors

    @abstractmethod
    def distances(self, points: Floats, medoids: Floats) -> Floats:
        """(points, medoids); 0 for identical ones."""

    @abstractmethod
    def similarities(self, distances: Floats, largest: float) -> Floats:
        """1 for identical points, falling to 0 for unrelated ones, or below for opposed ones."""

    def nearest(self, points: Floats, medoids: Floats) -> Integers:
        return self.distances(points, medoids).argmin(axis=1)

    def near_distances(self, points: Floats, medoids: Floats, count: int) -> Floats:
        """As `distances`, but those past each point's `count` nearest may be overstated."""
        return self.distances(points, medoids)

    def shorten(self, known: Floats, points: Floats, medoid: Floats) -> Floats:
        """The lesser of each known distance and the point's distance to one more medoid."""
        return np.minimum(known, self.distances(points, medoid[None])[:, 0])

    def totals(self, members: Floats, medoids: Floats) -> Floats:
        """Each medoid's summed distance from the members."""
        return self.distances(members, medoids).sum(axis=0, dtype=np.float64)

    def candidates(self, members: Floats) -> Integers:
        """The members that may be their medoid."""
        if len(members) <= EXHAUSTIVE:
            return np.arange(len(members))
        from_centre = self.distances(members, self.centre(members)[None])[:, 0]
        return top_indices(-from_centre, max(FEWEST_CANDIDATES, EXHAUSTIVE**2 // len(members)))

    def centre(self, members: Floats) -> Floats:
        return members.mean(axis=0)


class Cosine(Measure):
    def prepare(self, vectors: Floats) -> Floats:
        return unit_rows(vectors)

    def distances(self, points: Floats, medoids: Floats) -> Floats:
        return 1 - points @ medoids.T

    def similarities(self, distances: Floats, largest: float) -> Floats:
        return 1 - distances

    def candidates(self, members: Floats) -> Integers:
        # The summed distance is linear in the medoid, so this is exact at any size.
        return (members @ members.sum(axis=0, dtype=np.float64)).argmax(keepdims=True)


class Pearson(Cosine):
    def prepare(self, vectors: Floats) -> Floats:
        centred = vectors - vectors.mean(axis=1, keepdims=True)
        # A flat row correlates with no other; an axis of their own keeps such rows together.
        flat = np.ptp(vectors, axis=1) == 0
        centred[flat] = 0
        return unit_rows(np.column_stack([centred, flat]))


class Divergence(Measure):
    def prepare(self, vectors: Floats) -> Floats:
        return distributions(distributions(vectors) + SMOOTHING)


class KullbackLeibler(Divergence):
    """KL(point || medoid), in nats."""

    def distances(self, points: Floats, medoids: Floats) -> Floats:
        return -_entropies(points)[:, None] - points @ np.log(medoids).T

    def similarities(self, distances: Floats, largest: float) -> Floats:
        return np.exp(-distances)

    def candidates(self, members: Floats) -> Integers:
        # Linear in the medoid's logarithm, so this is exact at any size.
        return (np.log(members) @ members.sum(axis=0, dtype=np.float64)).argmax(keepdims=True)


class JensenShannon(Divergence):
    """In bits, so at most 1.

    It lies between the squared Hellinger distance and that over ln 2. One matrix product gives
    those bounds for all pairs, and they spare most of the logarithms.
    """

    def distances(self, points: Floats, medoids: Floats) -> Floats:
        step = max(1, CHUNK // medoids.size)
        chunks = (points[start : start + step] for start in range(0, len(points), step))
        return np.concatenate([self._paired(chunk[:, None], medoids) for chunk in chunks])

    def similarities(self, distances: Floats, largest: float) -> Floats:
        return 1 - distances

    def nearest(self, points: Floats, medoids: Floats) -> Integers:
        floors = self._floors(points, medoids)
        nearest = floors.argmin(axis=1)
        known = self._paired(points, medoids[nearest])
        floors[np.arange(len(points)), nearest] = np.inf
        rows, columns = np.nonzero(floors <= known[:, None])
        exact = np.full_like(floors, np.inf)
        exact[np.arange(len(points)), nearest] = known
        step = max(1, CHUNK // points.shape[1])
        for start in range(0, len(rows), step):
            row, column = rows[start : start + step], columns[start : start + step]
            exact[row, column] = self._paired(points[row], medoids[column])
        return exact.argmin(axis=1)

    def near_distances(self, points: Floats, medoids: Floats, count: int) -> Floats:
        # The bound ranks the medoids almost as the divergence does, so a shortlist is enough.
        shortlist = max(SHORTLIST, 3 * count)
        if shortlist >= len(medoids):
            return self.distances(points, medoids)
        distances = np.ones((len(points), len(medoids)), points.dtype)
        near = np.argpartition(self._floors(points, medoids), shortlist, axis=1)[:, :shortlist]
        for columns in near.T:
            distances[np.arange(len(points)), columns] = self._paired(points, medoids[columns])
        return distances

    def shorten(self, known: Floats, points: Floats, medoid: Floats) -> Floats:
        rows = np.flatnonzero(self._floors(points, medoid[None])[:, 0] < known)
        shortened = known.copy()
        shortened[rows] = np.minimum(known[rows], self._paired(points[rows], medoid))
        return shortened

    def centre(self, members: Floats) -> Floats:
        # From the Hellinger centre, a few fixed-point steps towards the least summed divergence.
        centre = np.square(np.sqrt(members).mean(axis=0))
        for _ in range(3):
            centre = np.exp(np.log(members + centre / centre.sum()).mean(axis=0))
        return centre / centre.sum()

    @staticmethod
    def _paired(first: Floats, second: Floats) -> Floats:
        middle = first + second
        middle *= 0.5
        nats = _entropies(middle) - (_entropies(first) + _entropies(second)) / 2
        return nats / np.float32(np.log(2))

    @staticmethod
    def _floors(points: Floats, medoids: Floats) -> Floats:
        # A little under 1, for rounding.
        return np.float32(1 - 1e-5) - np.sqrt(points) @ np.sqrt(medoids).T


class Minkowski(Measure):
    """Manhattan at power 1, Euclidean at 2 and Chebyshev at infinity."""

    def __init__(self, power: float) -> None:
        self.power = power

    def distances(self, points: Floats, medoids: Floats) -> Floats:
        from scipy.spatial.distance import cdist

        return cdist(points, medoids, "minkowski", p=self.power)

    def similarities(self, distances: Floats, largest: float) -> Floats:
        return np.maximum(1 - distances / (largest or 1), 0)

    def centre(self, members: Floats) -> Floats:
        return np.median(members, axis=0) if self.power == 1 else super().centre(members)


class Hellinger(Minkowski):
    def __init__(self) -> None:
        super().__init__(2)

    def prepare(self, vectors: Floats) -> Floats:
        return np.sqrt(distributions(vectors) / 2)

    def similarities(self, distances: Floats, largest: float) -> Floats:
        return 1 - distances


def measure_for(proximity: Proximity, minkowski_power: float) -> Measure:
    measures: dict[Proximity, Measure] = {
        "cosine": Cosine(),
        "pearson": Pearson(),
        "kl": KullbackLeibler(),
        "jensen-shannon": JensenShannon(),
        "hellinger": Hellinger(),
        "manhattan": Minkowski(1),
        "euclidean": Minkowski(2),
        "chebyshev": Minkowski(np.inf),
        "minkowski": Minkowski(minkowski_power),
    }
    return measures[proximity]


def why_unsuitable(proximity: Proximity, model: TopicModel) -> str | None:
    if model.signed and proximity in ("kl", "jensen-shannon", "hellinger"):
        return "it compares probabilities, and this model's weights can be negative"
    if proximity == "pearson" and model.topic_count < 3:
        return "with under three topics, a correlation can only be 1 or -1"
    return None


def _entropies(shares: Floats) -> Floats:
    return -np.einsum("...k,...k->...", shares, np.log(shares))
