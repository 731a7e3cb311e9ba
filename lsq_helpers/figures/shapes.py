"""The two shapes that renderers draw, in pixels from the top left, and the mapping to pixels.

The SVG and matplotlib renderers receive only these shapes, so their images agree.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from lsq_helpers.numerics.validation import Array

from .palette import INK

Anchor = Literal["start", "middle", "end"]

MAX_COORDINATE = 1e6  # renderers drop a path with a larger pixel coordinate


@dataclass
class Paths:
    """Paths of one style. `points` has shape (paths, vertices, 2); one vertex draws a dot."""

    points: Array
    colour: str
    width: float = 1
    opacity: float = 1
    fill: float = 0  # the fill opacity; a filled path is closed
    dashed: bool = False


@dataclass
class Label:
    """One line of plain text, centred vertically on `y`."""

    x: float
    y: float
    text: str
    colour: str = INK
    anchor: Anchor = "middle"
    size: float = 14
    vertical: bool = False


Shape = Paths | Label


@dataclass
class View:
    """A panel's rectangle in pixels, and the ranges of x and y that it shows."""

    left: float
    top: float
    width: float
    height: float
    x_range: tuple[float, float]
    y_range: tuple[float, float]

    def pixels(self, x: ArrayLike, y: ArrayLike) -> Array:
        """Return the pixel coordinates of each (x, y), along a new last axis."""
        (x_min, x_max), (y_min, y_max) = self.x_range, self.y_range
        x_fraction = (np.atleast_1d(np.asarray(x, float)) - x_min) / (x_max - x_min)
        y_fraction = (y_max - np.atleast_1d(np.asarray(y, float))) / (y_max - y_min)
        coordinates = np.broadcast_arrays(
            self.left + x_fraction * self.width, self.top + y_fraction * self.height
        )
        return np.stack(coordinates, axis=-1).clip(-MAX_COORDINATE, MAX_COORDINATE)

    def translate_point(self, x: float, y: float, right: float, down: float) -> tuple[float, float]:
        """Return (x, y) moved by `right` and `down` pixels, but no further out of view."""
        return (
            _translate_value(x, right / self.width, *self.x_range),
            _translate_value(y, -down / self.height, *self.y_range),
        )

    def to_data(self, pixel_x: float, pixel_y: float) -> tuple[float, float]:
        """Return the (x, y) at a pixel, clamped to the view."""
        top_left = self.x_range[0], self.y_range[1]
        return self.translate_point(*top_left, pixel_x - self.left, pixel_y - self.top)


def _translate_value(value: float, fraction: float, low: float, high: float) -> float:
    translated = value + fraction * (high - low)
    lower_bound, upper_bound = min(low, value), max(high, value)
    return float(min(max(translated, lower_bound), upper_bound))
