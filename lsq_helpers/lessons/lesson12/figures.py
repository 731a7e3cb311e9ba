"""Lesson 12: the leverage of one point, and the held-out error of polynomials of rising degree."""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from lsq_helpers.core.fit import Fit
from lsq_helpers.core.models import fit_polynomial
from lsq_helpers.figures.axis import Axis
from lsq_helpers.figures.live import LiveFigure, slider
from lsq_helpers.figures.marks import (
    Dots,
    Line,
    Primitive,
    Segments,
    Text,
    compute_dot_radius,
)
from lsq_helpers.figures.palette import (
    DATA,
    FIT,
    INK,
    MUTED,
    RESIDUAL,
)
from lsq_helpers.figures.scatter import Scatter
from lsq_helpers.figures.scene import Handle, Panel, Reading, Scene, join_readings
from lsq_helpers.figures.wording import Labels, rounded
from lsq_helpers.numerics.validation import Array, validate_count

FULL_LEVERAGE_NOTE = (
    "The other x are all equal, so your point alone sets the slope: its leverage is 1."
)
MAX_DEGREE = 15


class Leverage(LiveFigure):
    """One extra, draggable point, and the least-squares line with and without it.

    Parameters
    ----------
    x, y : array_like
        The other points.
    labels : pair of str
        The axis labels.

    Examples
    --------
    >>> from lsq_helpers import figures
    >>> figure = figures.leverage([0, 1, 2], [1, 3, 4])
    >>> figure.buttons["In the middle"].click()
    >>> figure.scene().readout[0].text
    'leverage 0.25'
    """

    title = "the leverage of one point"
    hint = "Drag the ringed point up and down: first among the others, then far to the right."

    def __init__(self, x: ArrayLike, y: ArrayLike, *, labels: Labels = ("x", "y")) -> None:
        self.others = others = Scatter(x, y, labels)
        self.distant_x = others.x_axis.at(2.4)
        self.y_offset = 0.9 * others.y_axis.span
        others.x_axis.high = others.x_axis.at(2.6)
        heights = others.best(np.array([others.centre, self.distant_x]))
        visible_y = [*others.y, *heights, *(heights - self.y_offset)]
        others.y_axis = Axis.around(visible_y, others.y_axis.label, 0.1)
        buttons = {
            "In the middle": lambda: self.move_below_line(others.centre),
            "Far out": self.start,
        }
        super().__init__(buttons=buttons)

    def start(self) -> None:
        self.move_below_line(self.distant_x)

    def move_below_line(self, x: float) -> None:
        """Move the point a fixed distance below the others' line, so only its leverage differs."""
        self.move_point(x, self.others.best(x) - self.y_offset)

    def move_point(self, x: float, y: float) -> None:
        self.point = x, y

    def scene(self) -> Scene:
        others = self.others
        x, y = self.point
        data = others.replace_points(np.append(others.x, x), np.append(others.y, y))
        leverages = _compute_leverages(data)
        upper: list[Primitive] = [
            data.line(data.best, FIT, width=3),
            Segments(x, y, x, data.best(x), RESIDUAL, 3),
            others.dots(),
        ]
        slope_scale = others.y_axis.span / others.x_axis.span * 10
        readout = [
            Reading(f"leverage {leverages[-1]:.2f}", INK),
            Reading(f"residual {rounded(y - data.best(x), 10 * others.y_axis.span)}", RESIDUAL),
        ]
        if data.x_spread:
            readout.append(Reading(f"slope {rounded(data.best.slope, slope_scale)}", FIT))
        if others.x_spread:
            upper.insert(0, others.line(others.best, FIT, width=1.5, dashed=True))
            slope = rounded(others.best.slope, slope_scale)
            readout.append(Reading(f"without the point (dashed): slope {slope}"))
        lower: list[Primitive] = [
            Segments(others.x, 0, others.x, leverages[:-1], DATA, 2),
            Segments(x, 0, x, leverages[-1], INK, 4),
            Dots(x, leverages[-1], INK),
        ]
        handle = Handle("Your point", x, y, self.move_point, INK, anywhere=True)
        unlabelled_x_axis = replace(others.x_axis, label="")
        leverage_axis = Axis(0, 1.1, "leverage", {0: "0", 0.5: "0.5", 1: "1"})
        return Scene(
            [
                Panel(unlabelled_x_axis, others.y_axis, upper, handles=[handle], share=2),
                Panel(others.x_axis, leverage_axis, lower),
            ],
            readout,
            f"{others.describe()}, and one more point that pulls the line towards itself: "
            f"{join_readings(readout)}. Below, the leverage of each point.",
            note=data.note or ("" if others.x_spread else FULL_LEVERAGE_NOTE),
            stacked=True,
            height=380,
        )


def _compute_leverages(data: Scatter) -> Array:
    """Return each point's leverage. If all x are equal only the mean is fitted, and each is 1/N."""
    standardized_x = (data.x - data.centre) / (data.x_spread or np.inf)
    return np.asarray((1 + standardized_x**2) / len(data.x))


class Overfitting(LiveFigure):
    """A polynomial with a slider for its degree, and its training and held-out errors.

    Parameters
    ----------
    x, y : array_like
        The data.
    training : array_like of bool
        True for each point to fit, and False for each to hold out.
    degree : int
        The initial degree. It is reduced to the highest that the training points determine.
    labels : pair of str
        The axis labels.

    Examples
    --------
    >>> from lsq_helpers import figures
    >>> figure = figures.overfitting([0, 1, 2], [0, 3, 2], [True, False, True])
    >>> figure.scene().readout[2].text
    'error on 1 held-out points: 2'
    """

    title = "training and held-out error against degree"
    hint = "Step the degree from 0 upwards. Which error would you trust to choose it?"

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        training: ArrayLike,
        *,
        degree: int = MAX_DEGREE,
        labels: Labels = ("x", "y"),
    ) -> None:
        self.data = data = Scatter(x, y, labels, y_margin=0.3)
        self.is_training = mask = np.array(training)
        if mask.dtype != bool or mask.shape != data.x.shape or mask.all() or not mask.any():
            raise ValueError(
                f"training must hold True or False for each of the {len(data.x)} points, with at "
                f"least one of each. Pass, for example, np.arange({len(data.x)}) % 2 == 0."
            )
        self.fits = [fit_polynomial(data.x[mask], data.y[mask], 0)]
        with suppress(ValueError):  # raised at the first degree that the points do not determine
            for next_degree in range(1, MAX_DEGREE + 1):
                self.fits.append(fit_polynomial(data.x[mask], data.y[mask], next_degree))
        self.errors = np.array([self._compute_rms_errors(fit) for fit in self.fits])
        max_degree = len(self.fits) - 1
        initial_degree = min(validate_count(degree, "degree", 0), max_degree)
        self.degree = slider("Degree", initial_degree, 0, max_degree, 1, "d")
        super().__init__([self.degree])

    def set_degree(self, degree: float, _y: float) -> None:
        self.degree.value = round(degree)

    def scene(self) -> Scene:
        data, mask, degree = self.data, self.is_training, round(self.degree.value)
        grid = np.linspace(data.x_axis.low, data.x_axis.high, 400)
        curve = self.fits[degree](grid)
        is_within_data = (grid >= data.x.min()) & (grid <= data.x.max())
        note = "" if len(self.fits) > 1 else "The training x are all equal: they fix no slope."
        if not data.y_axis.contains(curve[is_within_data]).all():
            note = "Between the training points, the curve leaves the plot."
        radius = compute_dot_radius(mask.sum())
        left: list[Primitive] = [
            Dots(data.x[~mask], data.y[~mask], DATA, 0.5 * radius, opacity=0.5),
            Line(grid, curve, FIT),
            Dots(data.x[mask], data.y[mask], DATA, radius),
        ]
        error_scale = 2.5 * data.y_axis.span
        training, held_out = (rounded(error, error_scale) for error in self.errors[degree])
        readout = [
            Reading(f"degree {degree}", FIT),
            Reading(f"error on {mask.sum()} training points: {training}"),
            Reading(f"error on {(~mask).sum()} held-out points: {held_out}"),
        ]
        return Scene(
            [
                data.panel(left, title="Large points are fitted, small ones held out"),
                self._create_error_panel(degree),
            ],
            readout,
            f"Left: {data.describe()}, with a polynomial fitted to some of them. Right: its error "
            f"on those and on the rest, against degree. At {join_readings(readout)}.",
            note=note,
            height=340,
        )

    def _compute_rms_errors(self, fit: Fit) -> list[float]:
        """Return the root mean square residual of the training and of the held-out points."""
        residuals = self.data.y - fit(self.data.x)
        groups = residuals[self.is_training], residuals[~self.is_training]
        return [math.hypot(*group) / math.sqrt(len(group)) for group in groups]

    def _create_error_panel(self, degree: int) -> Panel:
        degrees = range(len(self.fits))
        y_max = 1.4 * self.errors[0].max() or 1
        training, held_out = self.errors.T
        x_axis = Axis(-0.5, degrees[-1] + 0.5, "degree", {tick: str(tick) for tick in degrees})
        primitives: list[Primitive] = [
            Line([degree, degree], [-y_max, y_max], MUTED, 1),
            Line(degrees, training, RESIDUAL, 2, dashed=True),
            Line(degrees, held_out, RESIDUAL, 3),
            Dots(degree, self.errors[degree], INK, 5),
        ]
        legend_x = [x_axis.at(0.3), x_axis.at(0.4)]
        for height, name in (0.93 * y_max, "held out"), (0.84 * y_max, "training"):
            primitives += [
                Line(legend_x, height, RESIDUAL, 2.5, dashed=name == "training"),
                Text(legend_x[1], height, name, anchor="start", offset=(8, 0)),
            ]
        y_axis = Axis(-0.05 * y_max, y_max, f"error in {self.data.y_axis.label}")
        return Panel(
            x_axis, y_axis, primitives, tap=self.set_degree, title="Root mean square error"
        )


FIGURES = {"leverage": Leverage, "overfitting": Overfitting}
