"""Drawing primitives, in data coordinates. `shapes(view)` converts each to shapes in pixels."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from .palette import DATA, INK, RESIDUAL
from .shapes import Anchor, Label, Paths, Shape, View


class Primitive(Protocol):
    def shapes(self, view: View) -> list[Shape]: ...


def compute_dot_radius(point_count: int) -> float:
    """Return a radius in pixels that decreases with `point_count`."""
    return float(np.clip(12 / (1 + point_count) ** 0.29, 1.3, 6))


@dataclass
class Dots:
    """A dot at each (x, y). The radius is in pixels."""

    x: ArrayLike
    y: ArrayLike
    colour: str = DATA
    radius: float | None = None
    opacity: float = 1

    def shapes(self, view: View) -> list[Shape]:
        points = view.pixels(self.x, self.y).reshape(-1, 1, 2)
        radius = self.radius or compute_dot_radius(len(points))
        return [Paths(points, self.colour, 2 * radius, self.opacity)]


@dataclass
class Rings:
    """An unfilled circle around each (x, y). The radius is in pixels."""

    x: ArrayLike
    y: ArrayLike
    colour: str = INK
    radius: float = 10

    def shapes(self, view: View) -> list[Shape]:
        angles = np.linspace(0, 2 * np.pi, 25)
        circle = self.radius * np.column_stack([np.cos(angles), np.sin(angles)])
        return [Paths(view.pixels(self.x, self.y).reshape(-1, 1, 2) + circle, self.colour, 2)]


@dataclass
class Line:
    """A polyline, broken at each NaN. Two-dimensional input gives one polyline per row."""

    x: ArrayLike
    y: ArrayLike
    colour: str = INK
    width: float = 2.5
    dashed: bool = False
    opacity: float = 1

    def shapes(self, view: View) -> list[Shape]:
        points = np.array(view.pixels(self.x, self.y), ndmin=3)
        return [Paths(points, self.colour, self.width, self.opacity, dashed=self.dashed)]


@dataclass
class Segments:
    """A line segment from each (x0, y0) to its (x1, y1): residuals, error bars, guides."""

    x0: ArrayLike
    y0: ArrayLike
    x1: ArrayLike
    y1: ArrayLike
    colour: str = RESIDUAL
    width: float = 1.5
    dashed: bool = False
    opacity: float = 1

    def shapes(self, view: View) -> list[Shape]:
        ends = np.broadcast_arrays(view.pixels(self.x0, self.y0), view.pixels(self.x1, self.y1))
        points = np.stack(ends, axis=1)
        return [Paths(points, self.colour, self.width, self.opacity, dashed=self.dashed)]


@dataclass
class Polygon:
    """A filled polygon. Two-dimensional input gives one polygon per row."""

    x: ArrayLike
    y: ArrayLike
    colour: str
    opacity: float = 0.2
    outline: float = 0

    def shapes(self, view: View) -> list[Shape]:
        points = np.array(view.pixels(self.x, self.y), ndmin=3)
        return [Paths(points, self.colour, self.outline, opacity=0.5, fill=self.opacity)]


def band(x: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str) -> Polygon:
    """Return the region between two curves.

    Parameters
    ----------
    x : array_like
        Where both curves are sampled.
    low, high : array_like
        The lower and upper curve.
    colour : str
        The fill colour.

    Examples
    --------
    >>> band([0, 1], [2, 3], [4, 5], DATA).y.tolist()
    [2, 3, 5, 4]
    """
    return Polygon(np.append(x, np.flip(x)), np.append(low, np.flip(high)), colour)


@dataclass
class Squares:
    """A square on each residual. They are square on the screen, whatever the axes' units."""

    x: ArrayLike
    y: ArrayLike
    fitted: ArrayLike
    rising: bool = True  # whether the slope is positive; squares are drawn away from the line

    def shapes(self, view: View) -> list[Shape]:
        observed, fitted = view.pixels(self.x, self.y), view.pixels(self.x, self.fitted)
        side = (observed - fitted)[:, ::-1] * (1 if self.rising else -1)
        vertices = np.stack([observed, fitted, fitted + side, observed + side], axis=1)
        outline = 1 if len(vertices) <= 300 else 0  # more outlines would hide the data
        return [Paths(vertices, RESIDUAL, outline, opacity=0.8, fill=0.22)]


@dataclass
class Arrow:
    """One arrow, from (x0, y0) to its tip at (x1, y1)."""

    x0: float
    y0: float
    x1: float
    y1: float
    colour: str = INK
    width: float = 2.5
    dashed: bool = False

    def shapes(self, view: View) -> list[Shape]:
        tail, tip = view.pixels([self.x0, self.x1], [self.y0, self.y1])
        length = float(np.hypot(*(tip - tail)))
        head_length = 7 + 2.5 * self.width
        head = (tip - tail) / max(length, head_length) * head_length
        base = tip - head
        half_width = 0.38 * head[::-1] * [1, -1]
        return [
            Paths(np.array([[tail, base]]), self.colour, self.width, dashed=self.dashed),
            Paths(np.array([[tip, base + half_width, base - half_width]]), self.colour, 0, fill=1),
        ]


@dataclass
class Text:
    """Plain text at (x, y), shifted by `offset` pixels to the right and upwards."""

    x: float
    y: float
    text: str
    colour: str = INK
    anchor: Anchor = "middle"
    offset: tuple[float, float] = (0, 0)
    size: float = 15

    def shapes(self, view: View) -> list[Shape]:
        x, y = view.pixels(self.x, self.y)[0].tolist()
        right, up = self.offset
        return [Label(x + right, y - up, self.text, self.colour, self.anchor, self.size)]
