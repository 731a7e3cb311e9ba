"""Lesson 16: errors in x flatten the least-squares line, and York's line allows for them."""

import math
from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike

from lsq_helpers.core.line import fit_line
from lsq_helpers.core.statistics import standard_deviation
from lsq_helpers.figures.axis import Axis
from lsq_helpers.figures.live import LiveFigure, slider, switch
from lsq_helpers.figures.marks import Dots, Primitive, Segments
from lsq_helpers.figures.palette import FIT, MUTED, RESIDUAL, TRUTH
from lsq_helpers.figures.scatter import Scatter, Straight
from lsq_helpers.figures.scene import Reading, Scene, join_readings
from lsq_helpers.figures.wording import Labels, number, rounded

MIN_RELATIVE_SIGMA = 1e-6  # fit_line needs a positive sigma
UNDETERMINED_NOTE = "These points do not determine a slope when x has errors."


class Attenuation(LiveFigure):
    """The least-squares line as simulated noise is added to x.

    Parameters
    ----------
    x, y : array_like
        The data, with x exact.
    labels : pair of str
        The axis labels.

    Examples
    --------
    >>> figure = Attenuation(*lsq.spring())
    >>> figure.noise.value = 1
    >>> figure.scene().readout[-1].text
    'the formula predicts 2.5'
    """

    title = "noise in x flattens the line"
    hint = "The slider is the noise τ, as a fraction of the spread of the exact x."

    def __init__(self, x: ArrayLike, y: ArrayLike, *, labels: Labels = ("x", "y")) -> None:
        self.data = data = Scatter(x, y, labels)
        margin = 2.5 * data.x_spread
        data.x_axis = Axis.around([data.x - margin, data.x + margin], data.x_axis.label, 0)
        self.noise = slider("Noise in x", 0.5, 0, 1, 0.05, ".0%")
        self.york = switch("York's line")
        super().__init__([self.noise, self.york], {"New noise": self.draw_noise})

    def start(self) -> None:
        self.random = np.random.RandomState(1)
        self.draw_noise()

    def draw_noise(self) -> None:
        self.unit_noise = self.random.normal(size=len(self.data.x))

    def scene(self) -> Scene:
        exact, x_error = self.data, self.noise.value * self.data.x_spread
        measured = exact.replace_points(exact.x + x_error * self.unit_noise, exact.y)
        marks: list[Primitive] = [
            Segments(exact.x, exact.y, measured.x, exact.y, MUTED, 1, opacity=0.5),
            measured.dots(),
            exact.line(exact.best, TRUTH, dashed=True),
            exact.line(measured.best, FIT),
        ]
        predicted = exact.best.slope / (1 + self.noise.value**2)
        readout = [
            Reading(f"τ = {number(x_error, 3)}"),
            Reading(f"slope with exact x {_format_slope(exact, exact.best.slope)}", TRUTH),
            Reading(f"with noisy x {_format_slope(exact, measured.best.slope)}", FIT),
            Reading(f"the formula predicts {_format_slope(exact, predicted)}"),
        ]
        note = exact.note
        if self.york.value:
            y_error = math.sqrt(exact.error(exact.best) / len(exact.x))
            line = _fit_york_line(measured, y_error, x_error)
            if line is None:
                note = UNDETERMINED_NOTE
            else:
                marks.append(exact.line(line, FIT, width=1.5, dashed=True))
                readout.append(Reading(f"York (dashed) {_format_slope(exact, line.slope)}", FIT))
        alt = f"{exact.describe()}, each displaced sideways by noise: {join_readings(readout)}."
        return Scene([exact.panel(marks)], readout, alt, note=note)


class ErrorDirections(LiveFigure):
    """York's line for any ratio of the error bars, with each point's most likely origin.

    Parameters
    ----------
    x, y : array_like
        The data.
    labels : pair of str
        The axis labels.

    Examples
    --------
    >>> figure = ErrorDirections([0, 1, 2, 3], [0, 2, 1, 3])
    >>> figure.scene().readout[0].text
    'slope 1'
    """

    title = "errors in y, in x, or in both"
    hint = "At 50%, each error bar is the same fraction of its own variable's spread."

    def __init__(self, x: ArrayLike, y: ArrayLike, *, labels: Labels = ("x", "y")) -> None:
        self.data = data = Scatter(x, y, labels, x_margin=0.15)
        self.y_spread = standard_deviation(data.y)
        self.x_on_y = _fit_york_line(data, 0, data.x_spread)
        self.share = slider("Blame on x", 0.5, 0, 1, 0.05, ".0%")
        super().__init__([self.share])

    def scene(self) -> Scene:
        data = self.data
        x_error = math.sqrt(self.share.value) * data.x_spread
        y_error = math.sqrt(1 - self.share.value) * self.y_spread
        line = _fit_york_line(data, y_error, x_error)
        marks: list[Primitive] = []
        readout = []
        if line is not None:
            effective_variance = y_error**2 + (line.slope * x_error) ** 2
            residuals = data.compute_residuals(line)
            nearest = data.x + line.slope * x_error**2 * residuals / (effective_variance or 1)
            marks += [
                Segments(data.x, data.y, nearest, line(nearest), RESIDUAL, 2),
                data.line(line, FIT),
                Dots(nearest, line(nearest), FIT, 3),
            ]
            readout.append(Reading(f"slope {_format_slope(data, line.slope)}", FIT))
        for name, limit in (("y on x", data.best), ("x on y", self.x_on_y)):
            if limit is not None:
                marks.insert(0, data.line(limit, MUTED, width=1.2, dashed=True))
                readout.append(Reading(f"{name} {_format_slope(data, limit.slope)}", MUTED))
        return Scene(
            [data.panel([*marks, data.dots()])],
            readout,
            f"{data.describe()}, each joined to its most likely origin on a line that lies "
            f"between two dashed ones: {join_readings(readout)}.",
            note=data.note or (UNDETERMINED_NOTE if line is None else ""),
        )


def _fit_york_line(data: Scatter, y_error: float, x_error: float) -> Straight | None:
    """Return None if all x are equal, or if the best line is vertical."""
    with suppress(ValueError):
        sigma = max(y_error, MIN_RELATIVE_SIGMA * data.y_axis.span)
        return Straight.from_fit(fit_line(data.x, data.y, sigma, x_error))
    return None


def _format_slope(data: Scatter, slope: float) -> str:
    return rounded(slope, 10 * data.y_axis.span / data.x_axis.span)


FIGURES = {"attenuation": Attenuation, "error_directions": ErrorDirections}
