"""Lesson 13: the effect of the error bars on the weighted line and on χ²."""

import numpy as np
from numpy.typing import ArrayLike

from lsq_helpers.core.line import fit_line
from lsq_helpers.figures.axis import Axis
from lsq_helpers.figures.live import LiveFigure, slider
from lsq_helpers.figures.marks import Dots, Line, Primitive, Rings, Segments, band
from lsq_helpers.figures.palette import DATA, FIT, GUESS, MUTED, RESIDUAL
from lsq_helpers.figures.scatter import Scatter, Straight
from lsq_helpers.figures.scene import Movable, Panel, Reading, Scene, join_readings
from lsq_helpers.figures.wording import Labels, number, rounded
from lsq_helpers.formatting.numbers import format_with_uncertainty
from lsq_helpers.numerics.validation import validate_sigma

RESIDUAL_AXIS_LIMIT = 4.8  # in error bars


class ErrorBars(LiveFigure):
    """The weighted line of points whose error bars can be dragged, or all scaled together.

    Parameters
    ----------
    x, y : array_like
        The data.
    sigma : float or array_like
        The standard deviation of each y.
    labels : pair of str
        The axis labels.

    Examples
    --------
    >>> from lsq_helpers import figures
    >>> figures.error_bars([0, 1, 2, 3], [1, 3, 4, 7], 0.5).scene().readout[0].text
    'weighted slope 1.90 ± 0.22'
    """

    title = "error bars and the weighted line"
    hint = "Drag the ring at the top of an error bar up or down."

    def __init__(
        self, x: ArrayLike, y: ArrayLike, sigma: ArrayLike, *, labels: Labels = ("x", "y")
    ) -> None:
        self.data = data = Scatter(x, y, labels)
        initial_sigma = validate_sigma(sigma, x, y)
        if initial_sigma is None:
            raise ValueError("sigma is None. Pass one error bar, or one for each point.")
        self.initial_sigma = initial_sigma
        visible_y = [data.y - 2 * initial_sigma, data.y + 3 * initial_sigma]
        data.y_axis = Axis.around(visible_y, data.y_axis.label)
        self.scale = slider("All bars ×", 1, 0.25, 3, 0.25, ".2f")
        super().__init__([self.scale])

    def start(self) -> None:
        self.sigma = self.initial_sigma.copy()

    def resize_bar(self, index: int, _x: float, top: float) -> None:
        min_length = min(self.data.y_axis.span / 200, self.initial_sigma[index])
        self.sigma[index] = max(top - self.data.y[index], min_length) / self.scale.value

    def scene(self) -> Scene:
        data, sigma = self.data, self.sigma * self.scale.value
        x, y = data.x, data.y
        x_limits = [data.x_axis.low, data.x_axis.high]
        left: list[Primitive] = []
        right: list[Primitive] = [
            band(x_limits, [-1, -1], [1, 1], MUTED),
            Line(x_limits, [0, 0], FIT, 1.5),
        ]
        readout, note = [], data.note
        if data.x_spread:
            fit = fit_line(x, y, sigma)
            grid = np.linspace(data.x_axis.low, data.x_axis.high, 40)
            low, high = fit.band(grid)
            left += [
                band(grid, low, high, FIT),
                data.line(data.best, FIT, width=1.5, dashed=True),
                data.line(Straight.from_fit(fit), FIT, width=3),
            ]
            standardized = fit.residuals / sigma
            right += [Segments(x, 0, x, standardized, RESIDUAL, 2), Dots(x, standardized, RESIDUAL)]
            largest = abs(standardized).max()
            if largest > RESIDUAL_AXIS_LIMIT:
                size = number(largest, 3)
                note = f"On the right, residuals leave the plot. The largest is {size} σ."
            slope = format_with_uncertainty(fit.a, fit.standard_errors[0]).replace("-", "−")
            unweighted_slope = rounded(data.best.slope, 10 * data.y_axis.span / data.x_axis.span)
            readout = [
                Reading(f"weighted slope {slope}", FIT),
                Reading(f"unweighted (dashed) {unweighted_slope}"),
                Reading(f"χ² = {fit.error:.1f}, N − 2 = {len(x) - 2}", RESIDUAL),
            ]
        ring_y = np.minimum(y + sigma, data.y_axis.at(0.98))  # in view, so that it can be dragged
        left += [
            Segments(x, y - sigma, x, y + sigma, DATA, 2),
            data.dots(),
            Rings(x, ring_y, GUESS, 6 if len(x) < 50 else 2),
        ]
        rings = Movable("Error bar", x, ring_y, self.resize_bar)
        residual_axis = Axis(-RESIDUAL_AXIS_LIMIT, RESIDUAL_AXIS_LIMIT, "residual / σ")
        return Scene(
            [
                data.panel(left, handles=[rings], share=1.7),
                Panel(data.x_axis, residual_axis, right),
            ],
            readout,
            f"{data.describe()}, with error bars, the weighted line and its 95% band: "
            f"{join_readings(readout)}. Beside them, each residual divided by its error bar.",
            note=note,
        )


FIGURES = {"error_bars": ErrorBars}
