"""Lesson 6: the scatter of the fitted coefficients over simulated experiments."""

import math
from typing import Any

import ipywidgets
import numpy as np
from numpy.typing import ArrayLike

from lsq_helpers.core.experiments import fit_lines
from lsq_helpers.core.line import fit_line
from lsq_helpers.core.statistics import (
    standard_deviation,
)
from lsq_helpers.figures.axis import Axis
from lsq_helpers.figures.live import LiveFigure, slider
from lsq_helpers.figures.marks import (
    Dots,
    Line,
    Primitive,
    Segments,
)
from lsq_helpers.figures.palette import (
    BACKGROUND,
    FIT,
    RESIDUAL,
    TRUTH,
)
from lsq_helpers.figures.scatter import Scatter, Straight
from lsq_helpers.figures.scene import Panel, Reading, Scene, join_readings
from lsq_helpers.figures.wording import Labels, number
from lsq_helpers.numerics.validation import Array

# How many of the experiments each panel draws.
LINE_COUNT, DOT_COUNT, INTERVAL_COUNT = 20, 1000, 50
# In 1,000 experiments the miss rate has a standard deviation of 0.7 points, which is enough to
# suggest that it depends on N. In 10,000 it has 0.2.
MAX_EXPERIMENT_COUNT = 10_000
MAX_SAMPLE_COUNT = 2_000_000  # random numbers per run; large data sets get fewer experiments


class RepeatExperiment(LiveFigure):
    """Simulated repetitions of an experiment, with sliders for N, the noise and the range of x.

    Parameters
    ----------
    x, y : array_like
        The data of the experiment.
    noise : float, optional
        The standard deviation of the noise. By default it is estimated from the data.
    truth : pair of float, optional
        The true (a, b). By default it is the least-squares line of the data.
    level : float
        The confidence level of the intervals.
    labels : pair of str
        The axis labels.

    Examples
    --------
    >>> from lsq_helpers import figures
    >>> figure = figures.repeat_experiment([0, 1, 2, 3], [1, 3, 4, 7], noise=1, truth=(2, 1))
    >>> figure.scene().readout[2].text[-9:]
    'miss (5%)'
    """

    title = "repeating the experiment"
    hint = "Move one slider at a time. Watch the size of the cloud, and the share of misses."

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        *,
        noise: float | None = None,
        truth: ArrayLike | None = None,
        level: float = 0.95,
        labels: Labels = ("x", "y"),
    ) -> None:
        self.data = data = Scatter(x, y, labels)
        self.truth = data.best if truth is None else Straight.from_coefficients(truth, "truth")
        self.level, self.origin = level, data.choose_origin(1000)
        if noise is None:
            # Collinear points give no estimate of the noise, so a visible amount is used.
            has_scatter = data.x_spread and data.error(data.best)
            noise = fit_line(data.x, data.y).noise if has_scatter else data.y_axis.span / 30
        if not 0 < noise < math.inf:
            raise ValueError(f"noise must be positive; got {noise}. Pass a standard deviation.")
        point_count = max(3, len(data.x))
        max_point_count = max(200, point_count)
        count_limit = MAX_SAMPLE_COUNT // max_point_count
        self.experiment_count = min(max(count_limit, DOT_COUNT), MAX_EXPERIMENT_COUNT)
        self.point_count = slider("N", point_count, 3, max_point_count, 1, "d")
        # A selection slider, because a float slider rounds very small values to 0.
        noise_levels = [noise * (step / 20) for step in range(61)]
        options = [(number(value, 3), value) for value in noise_levels]
        self.noise = ipywidgets.SelectionSlider(options=options, index=20, description="Noise")
        self.x_scale = slider("Range of x", 1, 0, 2, 0.05, ".0%")
        self._create_axes(noise, point_count)
        buttons = {"Run again": lambda: self._set_seed(self.seed + 1)}
        super().__init__([self.point_count, self.noise, self.x_scale], buttons)

    def _create_axes(self, noise: float, point_count: int) -> None:
        """Set fixed axes, so that a change in the scatter is visible."""
        data, a, b = self.data, self.truth.slope, self.truth(self.origin)
        doubled_limits = 2 * np.array([data.x_axis.low, data.x_axis.high]) - data.centre
        self.x_axis = Axis.around(doubled_limits, data.x_axis.label, 0)
        self.y_axis = Axis(-3.5 * noise, 3.5 * noise, "height above the true line")
        x_spread = data.x_spread or data.x_axis.span / 4
        a_radius = 7 * noise / (x_spread * math.sqrt(point_count))
        b_radius = a_radius * math.hypot(x_spread, data.centre - self.origin)
        b_label = f"height at x = {number(self.origin, 15)}" if self.origin else "intercept b"
        self.a_axis = Axis.around([a - a_radius, a + a_radius], "slope a", 0)
        self.b_axis = Axis.around([b - b_radius, b + b_radius], b_label, 0)

    def start(self) -> None:
        self._set_seed(0)

    def _set_seed(self, seed: int) -> None:
        self.seed, self._random = seed, np.random.RandomState(seed)
        self._samples: Array = np.empty(0)

    def _get_unit_noise(self, point_count: int) -> Array:
        """Return standard normal noise, a row per experiment. Samples are drawn once per seed."""
        sample_count = self.experiment_count * point_count
        if sample_count > len(self._samples):
            new_samples = self._random.standard_normal(sample_count - len(self._samples))
            self._samples = np.concatenate([self._samples, new_samples])
        return self._samples[:sample_count].reshape(-1, point_count)

    def _compute_x(self) -> Array:
        """Return N quantiles of the data's x, scaled about the mean and measured from `origin`."""
        data = self.data
        probabilities = np.linspace(0, 1, round(self.point_count.value))
        deviations = np.quantile(data.x - data.centre, probabilities)
        return np.asarray(data.centre - self.origin + self.x_scale.value * deviations)

    def scene(self) -> Scene:
        x, a, b = self._compute_x(), self.truth.slope, self.truth(self.origin)
        noise = self.noise.value * self._get_unit_noise(len(x))
        x_limits = np.array([self.x_axis.low, self.x_axis.high])
        lines: list[Primitive] = [Dots(x + self.origin, noise[0], radius=2 if len(x) > 20 else 4)]
        dots: list[Primitive] = []
        intervals: list[Primitive] = []
        readout = [Reading(f"truth {self.data.format_equation(self.truth)}", TRUTH)]
        note = "" if self.noise.value else "With no noise, every experiment finds the truth."
        if np.ptp(x):
            # A fit is linear in y, so a fit to the noise alone is the error of the fit.
            errors = fit_lines(x, noise)
            heights = np.outer(errors.a[:LINE_COUNT], x_limits - self.origin)
            heights += errors.b[:LINE_COUNT, None]
            lines.append(Line(x_limits, heights, FIT, 1.2, opacity=0.6))

            slopes, intercepts = a + errors.a[:DOT_COUNT], b + errors.b[:DOT_COUNT]
            dots.append(Dots(slopes, intercepts, FIT, 1.6, opacity=0.6))
            is_visible = self.a_axis.contains(slopes) & self.b_axis.contains(intercepts)
            if is_visible.mean() < 0.99:
                note = f"{(~is_visible).sum()} of the {DOT_COUNT:,} dots are outside the plot."

            low, high = errors.intervals(self.level)[:, 0].T
            is_miss = (low > 0) | (high < 0)
            for mask, colour, width in [(~is_miss, FIT, 1.6), (is_miss, RESIDUAL, 4)]:
                rows = np.flatnonzero(mask[:INTERVAL_COUNT])
                intervals.append(Segments(a + low[rows], rows, a + high[rows], rows, colour, width))
            readout += self._create_readings(errors.a, errors.b, is_miss)
        else:
            note = "All x are equal, so no experiment can find a slope."
        lines.append(Line(x_limits, 0, TRUTH, dashed=True))
        dots += [Dots(a, b, BACKGROUND, 6), Dots(a, b, TRUTH, 4.5)]
        intervals.append(Segments(a, -2, a, INTERVAL_COUNT + 1, TRUTH, 2.5, dashed=True))
        interval_title = f"{INTERVAL_COUNT} intervals for a, at {100 * self.level:g}%"
        row_axis = Axis(-1.5, INTERVAL_COUNT, ticks={})
        return Scene(
            [
                Panel(self.x_axis, self.y_axis, lines, title=f"{LINE_COUNT} fitted lines"),
                Panel(self.a_axis, self.b_axis, dots, title=f"{DOT_COUNT:,} fitted (a, b)"),
                Panel(self.a_axis, row_axis, intervals, title=interval_title, share=0.85),
            ],
            readout,
            f"{self.experiment_count:,} simulated experiments of {len(x)} points with noise "
            f"{number(self.noise.value, 3)}: some fitted lines, the cloud of fitted (a, b), and a "
            f"stack of intervals for a. The {join_readings(readout)}.",
            note=note,
            height=345,
        )

    def _create_readings(self, a_errors: Array, b_errors: Array, is_miss: Any) -> list[Reading]:
        a_deviation = number(standard_deviation(a_errors), 3)
        b_deviation = number(standard_deviation(b_errors), 3)
        b_name = "the height" if self.origin else "b"
        misses = f"{is_miss.sum()} of {len(is_miss):,} intervals miss ({is_miss.mean():.0%})"
        return [
            Reading(f"standard deviation of a {a_deviation}, of {b_name} {b_deviation}", FIT),
            Reading(misses, RESIDUAL),
        ]


FIGURES = {"repeat_experiment": RepeatExperiment}
