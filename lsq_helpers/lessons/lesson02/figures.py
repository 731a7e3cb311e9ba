"""Lesson 2: values on a number line, their mean, and three measures of their spread."""

import numpy as np
from numpy.typing import ArrayLike

from lsq_helpers.core.statistics import mean, mean_absolute_deviation, standard_deviation, variance
from lsq_helpers.figures.axis import Axis
from lsq_helpers.figures.editable import Editable
from lsq_helpers.figures.live import LiveFigure
from lsq_helpers.figures.marks import Dots, Primitive, Rings, Segments, Text
from lsq_helpers.figures.palette import ABSOLUTE, FIT, INK, MUTED
from lsq_helpers.figures.scene import Movable, Panel, Reading, Scene
from lsq_helpers.figures.shapes import Anchor
from lsq_helpers.figures.wording import Labels, number, rounded, validate_labels
from lsq_helpers.numerics.validation import Array, validate_vector

EQUAL_VALUES_NOTE = "The values are all equal, so every measure of spread is 0."
MAX_LABELLED_COUNT = 11


class Spread(LiveFigure):
    """Draggable values, with their statistics (2.2) to (2.6).

    Parameters
    ----------
    values : array_like
        The data.
    labels : str or pair of str
        The axis label. Of a pair, the first is used.

    Examples
    --------
    >>> from lsq_helpers import figures
    >>> figures.spread([10, 20, 30, 40, 50]).scene().readout[1].text
    'variance (2.3) = 200'
    """

    title = "mean and spread"
    hint = "Drag a dot left or right."

    def __init__(self, values: ArrayLike, *, labels: str | Labels = "value") -> None:
        self.initial_values = validate_vector(values, "values")
        label = labels if isinstance(labels, str) else validate_labels(labels)[0]
        self.axis = Axis.around(self.initial_values, label, margin=0.55)
        buttons = {
            "Add a point": lambda: self.points.add(mean(self.points.columns[0])),
            "Remove a point": lambda: self.points.remove(),
        }
        super().__init__(buttons=buttons)

    def start(self) -> None:
        self.points = Editable(self.initial_values)

    def scene(self) -> Scene:
        (values,) = self.points.columns
        centre = mean(values)
        measures = [
            ("mean deviation (2.5)", mean(values - centre), MUTED),
            ("mean absolute deviation (2.6)", mean_absolute_deviation(values), ABSOLUTE),
            ("standard deviation (2.4)", standard_deviation(values), FIT),
        ]
        label_x = np.clip(centre, self.axis.at(0.2), self.axis.at(0.8))
        bars: list[Primitive] = []
        bar_labels = []
        for row, (name, size, colour) in enumerate(measures):
            label = f"{name} = {self._format_value(size)}"
            bar_labels.append(label)
            bars.append(Segments(centre - size, -row, centre + size, -row, colour, 7))
            bars.append(Dots(centre, -row, colour, 3.5))
            bars.append(Text(label_x, -row, label, offset=(0, 16)))
        readout = [
            Reading(f"mean (2.2) = {self._format_value(centre)}", FIT),
            Reading(f"variance (2.3) = {number(variance(values), 5)}"),
            Reading(f"N = {len(values)}"),
        ]
        return Scene(
            [
                self._create_value_panel(values, centre),
                Panel(self.axis, Axis(-2.3, 0.75), bars, axes=False),
            ],
            readout,
            f"{len(values)} values on a number line, each joined to their mean: "
            f"{'; '.join([readout[0].text, *bar_labels])}.",
            note="" if np.ptp(values) else EQUAL_VALUES_NOTE,
            stacked=True,
        )

    def _create_value_panel(self, values: Array, centre: float) -> Panel:
        count, selected_index = len(values), self.points.selected_index
        rows = -np.arange(count)
        has_labels = count <= MAX_LABELLED_COUNT
        primitives: list[Primitive] = [
            Segments(centre, rows, values, rows, width=3 if count < 40 else 0.7),
            Segments(centre, count, centre, -2 * count, FIT, 2.5),
            Dots(values, rows, radius=8 if has_labels else None),
        ]
        if has_labels:
            for index, value in enumerate(values):
                anchor: Anchor = "end" if value < centre else "start"
                offset = (-17 if value < centre else 17, 0)
                text = self._format_value(value)
                primitives.append(Text(value, -index, text, MUTED, anchor, offset, size=14))
        if selected_index is not None:
            primitives.append(Rings(values[selected_index], -selected_index, INK, 12))
        points = Movable(
            "Value",
            values,
            rows,
            lambda index, x, _y: self.points.move(index, x),
            self.points.remove,
            selected_index=selected_index or 0,
            snap=True,
        )
        padding = 0.7 + count / 30
        row_axis = Axis(rows[-1] - padding, padding, ticks={})
        return Panel(self.axis, row_axis, primitives, handles=[points], share=1.8)

    def _format_value(self, value: float) -> str:
        return rounded(value, self.axis.span / 10)


FIGURES = {"spread": Spread}
