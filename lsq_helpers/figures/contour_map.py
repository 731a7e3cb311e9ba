"""The contour map of E(a, b), which the lessons call the bowl."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from lsq_helpers.numerics.validation import Array

from .axis import Axis
from .marks import Dots, Line, Polygon, Primitive
from .palette import BACKGROUND, FIT, GUESS
from .scatter import Scatter, Straight
from .scene import Handle, Panel
from .wording import number, rounded

CONTOUR_LEVELS = 0.19 * np.arange(1, 9)  # as fractions of the largest contour that is fully in view


class ContourMap:
    """A region of the (a, b) plane, centred on the least-squares line of `data`.

    The region contains the line `include`. Its second coordinate is a line's height at
    x = `origin`. That is b, unless the data are so far from 0 that the contours would be
    thinner than a pixel.
    """

    def __init__(
        self, data: Scatter, include: Straight | None = None, origin: float | None = None
    ) -> None:
        self.origin = data.choose_origin(2) if origin is None else origin
        x_spread = data.x_spread or data.x_axis.span / 4
        aspect_ratio = math.hypot(x_spread, data.centre - self.origin)  # b's range over a's
        a, b = self.get_coordinates(data.best)
        half_width = 0.16 * data.y_axis.span / x_spread
        if include:
            included_a, included_b = self.get_coordinates(include)
            distance = max(abs(included_a - a), abs(included_b - b) / aspect_ratio)
            half_width = max(half_width, 1.2 * distance)
        half_height = half_width * aspect_ratio
        self.max_distance = half_width * x_spread
        b_label = "intercept b"
        if self.origin:
            position = "the mean of x" if origin else f"x = {number(self.origin, 15)}"
            b_label = f"height at {position}"
        self.a_axis = Axis(a - half_width, a + half_width, "slope a")
        self.b_axis = Axis(b - half_height, b + half_height, b_label)

    def get_coordinates(self, line: Straight) -> tuple[float, float]:
        return line.slope, line(self.origin)

    def describe_out_of_view(self, line: Straight) -> str:
        """Return a note with the coordinates of `line` if it is outside the map, or else ""."""
        a, b = self.get_coordinates(line)
        if self.a_axis.contains(a) and self.b_axis.contains(b):
            return ""
        position = f"({rounded(a, self.a_axis.span)}, {rounded(b, self.b_axis.span)})"
        return f"The red point is off the map, at {position}. The arrowhead points towards it."

    def choose_initial_guess(self, data: Scatter) -> Straight:
        """Return a line that is visibly worse than the best, and far from both normal equations."""
        slope = data.best.slope - 0.22 * self.a_axis.span
        height_offset = math.copysign(0.3 * self.max_distance, self.origin - data.centre)
        return Straight(slope, data.centre, data.mean_line.y + height_offset)

    def create_panel(
        self,
        data: Scatter,
        primitives: Sequence[Primitive],
        guess: Straight,
        set_guess: Callable[[Straight], None],
    ) -> Panel:
        """Return the contours of `data` under `primitives`, with a handle at `guess`."""
        a, b = self._compute_contours(data, self.max_distance * CONTOUR_LEVELS)
        fills = [Polygon(*contour, FIT, 0.055) for contour in zip(a, b, strict=True)]
        handle = Handle(
            "Your line, as a point on the bowl",
            *self.get_coordinates(guess),
            lambda a, b: set_guess(Straight(a, self.origin, b)),
            anywhere=True,
        )
        return Panel(
            self.a_axis,
            self.b_axis,
            [*fills, Line(a, b, FIT, 0.8, opacity=0.4), *primitives],
            handles=[handle],
            title="The bowl E(a, b), from above",
        )

    def create_contour(self, data: Scatter, line: Straight) -> Line:
        """Return the contour that passes through `line`."""
        slope_term = (line.slope - data.best.slope) * data.x_spread
        distance = math.hypot(slope_term, line(data.centre) - data.mean_line.y)
        return Line(*self._compute_contours(data, np.array([distance])), GUESS, 1.5)

    def create_minimum_marker(self, data: Scatter) -> list[Primitive]:
        """Return a dot at the minimum or, if all x are equal, the line of minima."""
        if not data.x_spread:
            return [self.create_equation_line(data, (data.centre - self.origin, 1), FIT)]
        a, b = self.get_coordinates(data.best)
        return [Dots(a, b, BACKGROUND, 7), Dots(a, b, FIT, 5)]

    def create_equation_line(
        self, data: Scatter, row: tuple[float, float], colour: str, dashed: bool = False
    ) -> Line:
        """Return the line through the minimum on which row[0]·a + row[1]·b is constant."""
        a, b = self.get_coordinates(data.best)
        length = math.hypot(row[1] / self.a_axis.span, row[0] / self.b_axis.span)
        steps = np.array([-1, 1]) / length
        return Line(a + row[1] * steps, b - row[0] * steps, colour, 2, dashed)

    def _compute_contours(self, data: Scatter, distances: Array) -> tuple[Array, Array]:
        """Return (a, b), with a row of lines at each root mean square distance from the best line.

        E exceeds its minimum by N·distance², where distance² = (σₓ·δa)² + (δ height at x̄)². Each
        contour is an ellipse, truncated outside the map because it is unbounded if σₓ = 0.
        """
        angles = np.linspace(0, 2 * np.pi, 121)
        distances = distances[:, None]
        max_slope_change = np.full_like(distances, self.a_axis.span)
        if data.x_spread:
            max_slope_change = np.minimum(max_slope_change, distances / data.x_spread)
        slope_change = max_slope_change * np.cos(angles)
        squared_height_change = np.maximum(distances**2 - (data.x_spread * slope_change) ** 2, 0)
        height_change = np.sign(np.sin(angles)) * np.sqrt(squared_height_change)
        a, b = self.get_coordinates(data.best)
        return a + slope_change, b + height_change - (data.centre - self.origin) * slope_change
