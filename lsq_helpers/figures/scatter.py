"""A scatter plot with straight lines through it: the first panel of most figures."""

import math
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lsq_helpers.core.fit import Fit
from lsq_helpers.core.line import fit_line
from lsq_helpers.core.statistics import mean, squared_error, standard_deviation
from lsq_helpers.numerics.validation import Array, validate_points, validate_vector

from .axis import Axis, round_up_step
from .marks import Dots, Line, Primitive, Segments, Squares
from .scene import Handle, Panel
from .wording import Labels, format_signed_term, number, rounded, validate_labels

EQUAL_X_NOTE = "All x are equal, so every line through (x̄, ȳ) is equally good."


@dataclass(frozen=True)
class Straight:
    """A line in point-slope form, which stays accurate for x far from 0.

    Parameters
    ----------
    slope : float
        The slope.
    x, y : float
        A point on the line, near the data.

    Examples
    --------
    >>> Straight(slope=2, x=1_700_000_000, y=5)(1_700_000_003)
    11
    """

    slope: float
    x: float
    y: float

    def __call__(self, x: Any) -> Any:
        return self.y + self.slope * (x - self.x)

    @classmethod
    def from_fit(cls, fit: Fit) -> Straight:
        return cls(fit.a, fit.x[0], fit(fit.x[0]))

    @classmethod
    def from_coefficients(cls, coefficients: ArrayLike, parameter_name: str) -> Straight:
        values = validate_vector(coefficients, parameter_name)
        if len(values) != 2:
            raise ValueError(
                f"{parameter_name} must be a pair; got {len(values)} numbers. Pass (a, b)."
            )
        return cls(values[0], 0, values[1])


class Scatter:
    """A validated copy of the data, axes that contain them, and their least-squares line.

    Parameters
    ----------
    x, y : array_like
        The data.
    labels : pair of str
        The axis labels.
    y_margin, x_margin : float
        The padding at each end of an axis, as a fraction of the data's range.

    Examples
    --------
    >>> data = Scatter([0, 1, 2], [1, 3, 5], ("x", "y"))
    >>> data.format_equation(data.best), data.error(data.mean_line)
    ('y = 2x + 1', 8.0)
    """

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        labels: Labels,
        y_margin: float = 0.12,
        x_margin: float = 0.06,
    ) -> None:
        self.x, self.y = validate_points(x, y)
        x_label, y_label = validate_labels(labels)
        self.x_axis = Axis.around(self.x, x_label, x_margin)
        self.y_axis = Axis.around(self.y, y_label, y_margin)
        self._compute_statistics()

    def replace_points(self, x: Array, y: Array) -> Scatter:
        """Return a copy with other points on the same axes."""
        result = copy(self)
        result.x, result.y = x, y
        result._compute_statistics()
        return result

    def _compute_statistics(self) -> None:
        self.centre = mean(self.x)
        self.x_spread = standard_deviation(self.x)
        self.mean_line = Straight(0, self.centre, mean(self.y))
        if self.x_spread:
            self.best, self.note = Straight.from_fit(fit_line(self.x, self.y)), ""
        else:  # the horizontal line is one of infinitely many best lines
            self.best, self.note = self.mean_line, EQUAL_X_NOTE

    def choose_origin(self, max_span_count: float) -> float:
        """Return 0, or a round x near the data if 0 is over `max_span_count` axis spans away."""
        if abs(self.centre) <= max_span_count * self.x_axis.span:
            return 0
        step = round_up_step(self.x_axis.span / 8)
        return math.floor(float(self.x.min()) / step) * step

    def compute_residuals(self, line: Straight) -> Array:
        return np.asarray(self.y - line(self.x))

    def error(self, line: Straight) -> float:
        """Return E for `line`, or exactly 0 if the residuals are only rounding error."""
        if np.abs(self.compute_residuals(line)).max() < 1e-12 * self.y_axis.span:
            return 0
        return float(squared_error(line.slope, line.y, self.x - line.x, self.y))

    def format_equation(self, line: Straight) -> str:
        origin = self.choose_origin(1000)
        variable = f"(x {format_signed_term(number(-origin, 15))})" if origin else "x"
        max_distance = max(abs(self.x_axis.low - origin), abs(self.x_axis.high - origin))
        slope = rounded(line.slope, self.y_axis.span / max_distance)
        intercept = rounded(line(origin), self.y_axis.span / 10)
        return f"y = {slope}{variable} {format_signed_term(intercept)}"

    def describe(self) -> str:
        """Return a description of the data, for alt text."""
        return f"{len(self.x)} points of {self.y_axis.label} against {self.x_axis.label}"

    # Each of the next five methods constructs the panel or primitive that it is named after.

    def panel(self, marks: Sequence[Primitive], **options: Any) -> Panel:
        return Panel(self.x_axis, self.y_axis, marks, **options)

    def dots(self) -> Dots:
        return Dots(self.x, self.y)

    def line(self, line: Straight, colour: str, **style: Any) -> Line:
        x_limits = np.array([self.x_axis.low, self.x_axis.high])
        return Line(x_limits, line(x_limits), colour, **style)

    def residual_segments(self, line: Straight) -> Segments:
        return Segments(self.x, self.y, self.x, line(self.x), width=2 if len(self.x) < 300 else 0.5)

    def squares(self, line: Straight) -> Squares:
        return Squares(self.x, self.y, line(self.x), line.slope >= 0)

    def create_handles(self, line: Straight, set_line: Callable[[Straight], None]) -> list[Handle]:
        """Return three handles on `line`: the outer two rotate it, the middle one translates it."""
        left, middle, right = map(self.x_axis.at, (0.12, 0.5, 0.88))

        def rotate_line(pivot_x: float, handle_x: float, handle_y: float) -> None:
            slope = (handle_y - line(pivot_x)) / (handle_x - pivot_x)
            set_line(Straight(slope, handle_x, handle_y))

        def translate_line(_x: float, y: float) -> None:
            set_line(replace(line, x=middle, y=y))

        return [
            Handle(
                "Left end of your line", left, line(left), lambda _, y: rotate_line(right, left, y)
            ),
            Handle("Middle of your line", middle, line(middle), translate_line),
            Handle(
                "Right end of your line",
                right,
                line(right),
                lambda _, y: rotate_line(left, right, y),
            ),
        ]
