"""A force-directed layout whose time is linear in the nodes and edges.

Edges pull and all nodes push, both with t-SNE's heavy-tailed forces. The nodes live in a round
arena of fixed size, so separate components stay in view and the pushing can be summed on one
fixed mesh by FFT.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ltma_reports.arrays import Floats, Integers

# Positions and forces are complex numbers: x + iy.
Points = NDArray[np.complexfloating[Any, Any]]

# Up to this many nodes, summing over all pairs is cheaper than the mesh.
MOST_EXACT = 150
MOMENTUM = 0.85
# Each as (steps, how much harder the edges pull, cells a side). Groups form first, then open up.
PHASES = ((50, 12.0, 32), (30, 3.0, 48), (90, 1.0, 128))


def lay_out(vectors: Floats, edges: Integers) -> Floats:
    """(n, 2) positions within the unit circle, starting from the vectors' principal plane."""
    size = len(vectors)
    # Chosen so that groups stand apart, single dots stay visible and few nodes touch the rim.
    radius = 2 + 3.5 * size**0.24
    push = np.float32(1 / (2 + size / 110))
    gravity = np.float32(0.035 / np.sqrt(size))
    springs = _Springs(edges, size)
    points = _start(vectors) * np.float32(radius / 4)
    velocity = np.zeros_like(points)
    for steps, pull, cells in PHASES:
        cells = min(cells, 16 * int(np.ceil(radius / 4)))
        repulsion = _exact_repulsion if size <= MOST_EXACT else _mesh_repulsion(radius, cells)
        for step in range(steps):
            if step % 3 == 0:
                springs.soften(points)
            outward = repulsion(points) * push - points * gravity
            velocity *= np.float32(MOMENTUM)
            velocity += (springs.force(points) + outward / np.float32(pull)) * springs.step
            points += velocity
            points *= radius / np.maximum(np.abs(points), np.float32(radius))
    return fit_circle(_as_pairs(points))


def fit_circle(positions: Floats) -> Floats:
    """Move and scale (n, 2) positions to fill the unit circle."""
    centred = positions - (positions.min(axis=0) + positions.max(axis=0)) / 2
    return centred / max(float(np.linalg.norm(centred, axis=1).max()), 1e-9)


def turn_towards(positions: Floats, rows: Integers, targets: Floats) -> Floats:
    """Rotate or mirror a layout so that `rows` come closest to `targets` (Procrustes)."""
    left, _, right = np.linalg.svd(positions[rows].T @ targets)
    return positions @ (left @ right)


def _start(vectors: Floats) -> Points:
    centred = vectors - vectors.mean(axis=0)
    axes = np.linalg.eigh((centred.T @ centred).astype(np.float64))[1][:, -2:]
    axes *= np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])
    plane = centred @ axes
    # The noise parts identical vectors, and gives a single topic its second dimension.
    noise = np.random.default_rng(0).normal(scale=0.02, size=(len(vectors), 2))
    return _as_points(np.clip(plane / (plane.std() + 1e-6), -2.5, 2.5) + noise)


def _as_points(pairs: Floats) -> Points:
    return np.ascontiguousarray(pairs, np.float32).view(np.complex64)[:, 0]


def _as_pairs(points: Points) -> Floats:
    return points.view(np.float32).reshape(-1, 2)


class _Springs:
    """The edges' pull. Stiffness changes slowly, so most steps need only a sparse product."""

    def __init__(self, edges: Integers, size: int) -> None:
        ends = np.concatenate([edges, edges[:, ::-1]])
        self.matrix = csr_array(
            (np.ones(len(ends), np.float32), (ends[:, 0], ends[:, 1])), shape=(size, size)
        )
        self.degrees = np.diff(self.matrix.indptr)
        self.targets = self.matrix.indices.astype(np.intp)
        self.weight = np.float32(size / len(ends))
        self.stiffness = self.step = np.ones(size, np.float32)

    def soften(self, points: Points) -> None:
        """Let long edges pull less."""
        spans = points.take(self.targets)
        spans -= points.repeat(self.degrees)
        squares = np.square(_as_pairs(spans), out=_as_pairs(spans))
        self.matrix.data = self.weight / (1 + squares[:, 0] + squares[:, 1])
        self.stiffness = self.matrix @ np.ones(len(points), np.float32)
        # The longest step that the node's springs do not overshoot.
        self.step = 1.2 / (self.stiffness + np.float32(0.3))

    def force(self, points: Points) -> Points:
        force = points * -self.stiffness
        force.real += self.matrix @ points.real
        force.imag += self.matrix @ points.imag
        return force


def _push(offsets: Points) -> Points:
    falloff = 1 / np.square(1 + np.square(offsets.real) + np.square(offsets.imag))
    # The second term acts only close up, and keeps dots from hiding one another.
    return offsets * (falloff + 4 * falloff * falloff * falloff)


def _exact_repulsion(points: Points) -> Points:
    return _push(points[:, None] - points).sum(axis=1)


def _mesh_repulsion(radius: float, cells: int) -> Callable[[Points], Points]:
    """Spread the nodes over a mesh, convolve with the force, and read it back at each node."""
    from scipy import fft

    spacing = 2 * radius / (cells - 2)
    # Padded, so that the convolution wraps around only at distances where the force has faded.
    side = cells + cells // 4
    axis = np.fft.fftfreq(side, 1 / side) * spacing
    kernel = fft.fft2(_push(axis[:, None] + 1j * axis).astype(np.complex64))
    corners = np.array([0, 1, side, side + 1])[:, None]

    def repulsion(points: Points) -> Points:
        x, y = (points.real + radius) / spacing + 0.5, (points.imag + radius) / spacing + 0.5
        left, low = np.floor(x), np.floor(y)
        x, y = x - left, y - low
        cell = (left * side + low).astype(np.intp) + corners
        shares = np.stack([(1 - x) * (1 - y), (1 - x) * y, x * (1 - y), x * y])
        density = np.bincount(cell.ravel(), shares.ravel(), side * side).astype(np.float32)
        field = fft.ifft2(fft.fft2(density.reshape(side, side)) * kernel, overwrite_x=True)
        return (field.take(cell) * shares).sum(axis=0)

    return repulsion
