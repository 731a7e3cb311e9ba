"""Lesson 7: the least-squares line and the least-absolute-errors line of editable points."""

import numpy as np
from numpy.typing import ArrayLike

from lsq_helpers.core.absolute import fit_line_absolute
from lsq_helpers.core.statistics import absolute_error
from lsq_helpers.figures.editable import Editable
from lsq_helpers.figures.live import LiveFigure
from lsq_helpers.figures.marks import Dots, Primitive, Rings, compute_dot_radius
from lsq_helpers.figures.palette import ABSOLUTE, FIT, INK
from lsq_helpers.figures.scatter import Scatter, Straight
from lsq_helpers.figures.scene import Movable, Reading, Scene
from lsq_helpers.figures.wording import Labels, number

EQUAL_X_NOTE = "A line needs two different x. Drag a point sideways, or add one."
MAX_RING_COUNT = 50


class TwoLines(LiveFigure):
    """Both lines, fitted to points that can be dragged, added and removed.

    Parameters
    ----------
    x, y : array_like
        The initial points.
    labels : pair of str
        The axis labels.

    Examples
    --------
    >>> from lsq_helpers import figures
    >>> figures.two_lines([0, 1, 2, 3, 4], [1, 3, 5, 7, 0]).scene().readout[1].text
    'absolute errors: y = 2x + 1, E = 81, E_abs = 9'
    """

    title = "two lines"
    hint = "Drag a point far from the rest. Click or tap on empty space to add one."

    def __init__(self, x: ArrayLike, y: ArrayLike, *, labels: Labels = ("x", "y")) -> None:
        self.initial_data = Scatter(x, y, labels, y_margin=0.45, x_margin=0.15)
        buttons = {"Add a point": self.add_outlier, "Remove a point": lambda: self.points.remove()}
        super().__init__(buttons=buttons)

    def start(self) -> None:
        self.points = Editable(self.initial_data.x, self.initial_data.y)

    def add_outlier(self) -> None:
        """Add a point near the top. Golden-ratio steps in x keep successive points apart."""
        x_fraction = 0.1 + 0.8 * (0.618 * len(self.points) % 1)
        self.points.add(self.initial_data.x_axis.at(x_fraction), self.initial_data.y_axis.at(0.92))

    def scene(self) -> Scene:
        x, y = self.points.columns
        selected_index = self.points.selected_index
        data = self.initial_data.replace_points(x, y)
        radius = compute_dot_radius(len(x))
        primitives: list[Primitive] = []
        readout = []
        if data.x_spread:
            fit = fit_line_absolute(x, y)
            absolute_line = Straight.from_fit(fit)
            is_on_line = np.abs(fit.residuals) < 1e-9 * data.y_axis.span
            ring_indices = np.flatnonzero(is_on_line)[:MAX_RING_COUNT]
            primitives += [
                data.line(data.best, FIT, width=3),
                data.line(absolute_line, ABSOLUTE, width=3, dashed=True),
                Rings(x[ring_indices], y[ring_indices], ABSOLUTE, radius + 4),
            ]
            readout = [
                Reading(f"squares: {_format_errors(data, data.best)}", FIT),
                Reading(f"absolute errors: {_format_errors(data, absolute_line)}", ABSOLUTE),
            ]
        primitives.append(Dots(x, y, radius=radius))
        if selected_index is not None:
            primitives.append(Dots(x[selected_index], y[selected_index], INK, radius + 8, 0.2))
        points = Movable(
            "Point", x, y, self.points.move, self.points.remove, selected_index or 0, snap=True
        )
        return Scene(
            [data.panel(primitives, handles=[points], tap=self.points.add)],
            readout,
            " ".join([f"{data.describe()}.", *(f"Least {reading.text}." for reading in readout)]),
            note="" if data.x_spread else EQUAL_X_NOTE,
            height=340,
        )


def _format_errors(data: Scatter, line: Straight) -> str:
    squared = data.error(line)
    absolute = absolute_error(line.slope, line.y, data.x - line.x, data.y) if squared else 0
    return f"{data.format_equation(line)}, E = {number(squared, 5)}, E_abs = {number(absolute, 5)}"


FIGURES = {"two_lines": TwoLines}
