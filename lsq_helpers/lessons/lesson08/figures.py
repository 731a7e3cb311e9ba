"""Lesson 8: the effect of each basis function of (1.1) on the fit and its residuals."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lsq_helpers.core.models import fit_basis
from lsq_helpers.core.statistics import (
    squared_error,
)
from lsq_helpers.figures.axis import Axis
from lsq_helpers.figures.live import LiveFigure, switch
from lsq_helpers.figures.marks import (
    Dots,
    Line,
    Primitive,
)
from lsq_helpers.figures.palette import (
    FIT,
    RESIDUAL,
)
from lsq_helpers.figures.scene import Panel, Reading, Scene
from lsq_helpers.figures.wording import Labels, number, validate_labels
from lsq_helpers.numerics.function_basis import FunctionBasis
from lsq_helpers.numerics.validation import Array, validate_points

DEPENDENT_NOTE = (
    "At these x the chosen functions are dependent, so no one fit is best. Switch one off."
)
EMPTY_BASIS_NOTE = "No function is on, so the residuals are the y themselves."


class BasisSwitches(LiveFigure):
    """A fit and its residuals, with one switch for each basis function.

    Parameters
    ----------
    x, y : array_like
        The data.
    functions : mapping of str to callable
        The name of each basis function, and the function.
    on : sequence of str, optional
        The names that are initially on. By default the first two are.
    labels : pair of str
        The axis labels.

    Examples
    --------
    >>> from lsq_helpers import figures
    >>> functions = {"1": lambda x: 1, "x²": lambda x: x**2}
    >>> figures.basis_switches([0, 1, 2], [0, 3, 12], functions, on=["x²"]).scene().readout[0].text
    'y = 3 x²'
    """

    title = "switching functions on and off"
    hint = "Switch functions on and off. The residuals' axis rescales, so read its numbers."

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        functions: Mapping[str, Callable[[Array], Any]],
        *,
        on: Sequence[str] | None = None,
        labels: Labels = ("x", "y"),
    ) -> None:
        self.x, self.y = validate_points(x, y)
        x_label, y_label = validate_labels(labels)
        enabled_names = _validate_names(functions, on)
        self.x_axis = Axis.around(self.x, x_label, 0.02)
        self.y_axis = Axis.around(self.y, y_label)
        # The functions are evaluated only here, because they may read variables that later change.
        self.design_matrix = FunctionBasis(
            list(functions.values()), list(functions), self.x
        ).values.T
        self.grid = np.linspace(self.x.min(), self.x.max(), 1200)
        with np.errstate(all="ignore"):  # a function may be undefined between the points
            curves = [function(self.grid.copy()) for function in functions.values()]
        grid_values = np.array([np.resize(curve, len(self.grid)) for curve in curves], float)
        self.grid_values = np.where(np.isfinite(grid_values), grid_values, np.nan)
        self.switches = [switch(str(name), name in enabled_names) for name in functions]
        super().__init__(self.switches)

    def scene(self) -> Scene:
        indices = [index for index, control in enumerate(self.switches) if control.value]
        columns = {
            self.switches[index].description: itemgetter((slice(None), index)) for index in indices
        }
        upper: list[Primitive] = [Dots(self.x, self.y)]
        y_axis, residuals, readout = self.y_axis, self.y, []
        try:
            fit = fit_basis(self.design_matrix, self.y, columns)
        except ValueError:
            note = DEPENDENT_NOTE if indices else EMPTY_BASIS_NOTE
        else:
            is_exact = np.abs(fit.residuals).max() < 1e-12 * self.y_axis.span
            residuals = np.zeros_like(self.y) if is_exact else fit.residuals
            curve = fit.coefficients @ self.grid_values[indices]
            upper.append(Line(self.grid, curve, FIT, 2 if len(self.x) < 300 else 1.5))
            y_axis, note = self._choose_y_axis(self.y - fit.residuals, curve)
            readout.append(Reading(fit.equation.replace("-", "−"), FIT))

        lower: list[Primitive] = []
        if note != DEPENDENT_NOTE:
            error = squared_error(0, 0, self.x, residuals)
            rms = number(math.sqrt(error / len(self.x)))
            text = f"K = {len(indices)}, E = {number(error, 6)}, root mean square residual {rms}"
            readout.append(Reading(text, RESIDUAL))
            zero_line = Line([self.x_axis.low, self.x_axis.high], 0, FIT, 1.5)
            lower = [Dots(self.x, residuals, RESIDUAL), zero_line]
        max_residual = np.abs(residuals).max()
        return Scene(
            [
                Panel(replace(self.x_axis, label=""), y_axis, upper, share=1.3),
                Panel(self.x_axis, Axis.around([-max_residual, max_residual], "residual"), lower),
            ],
            readout,
            f"{len(self.x)} points of {self.y_axis.label} against {self.x_axis.label}, and below "
            f"them the residuals. {' '.join(f'{reading.text}.' for reading in readout)}",
            note=note,
            stacked=True,
            height=350,
        )

    def _choose_y_axis(self, fitted_values: Array, curve_values: Array) -> tuple[Axis, str]:
        """Return an axis that contains the data and `fitted_values`, and any note on it."""
        axis, note = self.y_axis, ""
        if not axis.contains(fitted_values).all():
            axis = Axis.around([self.y, fitted_values], axis.label)
            if axis.span > 1.5 * self.y_axis.span:
                note = "The curve is far from the data, so the upper axis is widened to show it."
        if not axis.contains(curve_values[np.isfinite(curve_values)]).all():
            note = "Between the data points, the curve leaves the plot."
        return axis, note


def _validate_names(functions: Mapping[str, Any], on: Sequence[str] | None) -> Sequence[str]:
    """Return the names of the functions that are initially on, or raise ValueError."""
    is_mapping = isinstance(functions, Mapping)
    if not (is_mapping and functions and all(map(callable, functions.values()))):
        raise ValueError(
            f"functions must be a dictionary of functions; got {functions!r}. "
            'Pass, for example, {"x": lambda x: x}.'
        )
    if on is None:
        return list(functions)[:2]
    names = [on] if isinstance(on, str) else on
    for name in names:
        if name not in functions:
            raise ValueError(f"on has the unknown name {name!r}. Use one of {list(functions)}.")
    return names


FIGURES = {"basis_switches": BasisSwitches}
