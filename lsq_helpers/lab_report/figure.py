"""The figure of a report: the fit, its residuals, and the points that were left out."""

from collections.abc import Sequence

import numpy as np

from lsq_helpers.core.least_squares_fit import LeastSquaresFit
from lsq_helpers.figures.palette import INK, MUTED
from lsq_helpers.figures.plots import plot_fit
from lsq_helpers.figures.static_figure import StaticFigure

from .labels import set_axis_label
from .points import Points

CLICK_RADIUS_INCHES = 0.15


def draw_report(fit: LeastSquaresFit, points: Points, labels: Sequence[str]) -> StaticFigure:
    """Draw `fit` in the units of `labels`, and mark the points that it leaves out."""
    x_label, y_label = (
        f"{label} from {points.offsets[axis]}" if axis in points.offsets else label
        for axis, label in zip("xy", labels, strict=True)
    )
    static_figure = plot_fit(fit, (x_label, y_label), band=True, residuals=True)
    main_axes, residual_axes = static_figure.figure.axes
    for is_selected, marker, name in (
        (~points.is_in_range, "o", "outside the range"),
        (points.is_excluded, "x", "excluded"),
    ):
        if is_selected.any():
            x, y = points.x[is_selected], points.y[is_selected]
            main_axes.plot(x, y, marker, color=MUTED, fillstyle="none", markersize=5, label=name)
            main_axes.legend(frameon=False, labelcolor=INK)
            static_figure.alt += f" Points {name}: {len(x)}."
    set_axis_label(residual_axes.xaxis, x_label, max_inches=5.4)
    set_axis_label(main_axes.yaxis, y_label, max_inches=2.5)
    return static_figure


def find_clicked_row(
    static_figure: StaticFigure, points: Points, left: float, top: float
) -> int | None:
    """Return the row number of the point at a click, given as fractions of the rendered figure."""
    figure = static_figure.figure
    main_axes = figure.axes[0]
    click = figure.transFigure.transform((left, 1 - top))
    pixels = main_axes.transData.transform(np.column_stack([points.x, points.y]))
    distances = np.hypot(*(pixels - click).T) / figure.dpi
    distances[~points.is_in_range | ~np.isfinite(distances)] = np.inf
    index = distances.argmin()
    return int(points.row_numbers[index]) if distances[index] < CLICK_RADIUS_INCHES else None
