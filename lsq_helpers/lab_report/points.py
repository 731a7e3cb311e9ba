"""Select the points to fit from a table, and account for every row that is left out."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lsq_helpers.formatting.numbers import format_number
from lsq_helpers.numerics.validation import Array

from .variables import Uncertainty

MAX_LISTED_POINTS = 12


@dataclass(frozen=True)
class Points:
    """The complete rows of a table. Row numbers count the rows of data from 1."""

    row_numbers: NDArray[Any]
    x: Array
    y: Array
    is_in_range: NDArray[np.bool_]
    is_excluded: NDArray[np.bool_]
    sigma_x: Array | None  # of the fitted points only, as is sigma_y
    sigma_y: Array | None
    offsets: dict[str, Any]  # what was subtracted, by axis

    @property
    def is_fitted(self) -> NDArray[np.bool_]:
        return self.is_in_range & ~self.is_excluded


def select_points(
    x: Uncertainty,
    y: Uncertainty,
    shiftable_axes: str,
    x_range: Sequence[float | None] | None,
    exclude: Iterable[int],
) -> Points:
    """Evaluate both variables and their error bars on the rows that have all their columns."""
    table = x.variable.table
    shared_columns = sorted(x.sources.keys() & y.sources.keys())
    if shared_columns:
        raise ValueError(
            f"The error bars of {shared_columns[0]!r} affect both x and y, and the fit needs "
            "independent errors. Choose an x and a y that do not share that column."
        )
    columns = list(dict.fromkeys(x.variable.columns + y.variable.columns + x.columns + y.columns))
    rows = table[columns].set_axis(range(1, len(table) + 1)).dropna()
    if rows.empty:
        raise ValueError(f"No row has a value in every one of {columns}. Choose other columns.")
    exclude = list(exclude)
    for row_number in exclude:
        if row_number not in range(1, len(table) + 1):
            raise ValueError(f"exclude has {row_number!r}. Use rows from 1 to {len(table)}.")

    offsets, values = {}, {}
    for axis, variable in (("x", x.variable), ("y", y.variable)):
        is_shiftable = axis in shiftable_axes and not set(variable.columns) & set(
            (y if axis == "x" else x).variable.columns
        )
        offset = variable.find_offset(rows) if is_shiftable else 0
        if offset:
            offsets[axis] = offset
            rows[variable.text] = (rows[variable.text] - offset).astype(float)
        values[axis], _ = variable.compute_derivatives(rows)
    low, high = _validate_range(x_range)
    is_in_range = ~((values["x"] < low) | (values["x"] > high))
    is_excluded = rows.index.isin(exclude) & is_in_range
    is_fitted = is_in_range & ~is_excluded
    if not is_fitted.any():
        raise ValueError("No point is left to fit. Widen the range of x, or exclude fewer rows.")
    for axis, variable in (("x", x.variable), ("y", y.variable)):
        undefined_rows = rows.index[is_fitted & ~np.isfinite(values[axis])]
        if len(undefined_rows):
            raise ValueError(
                f"{axis} = {variable.text} is undefined in row {undefined_rows[0]}. "
                "Change the formula, or exclude that row."
            )
    sigma_x, sigma_y = x.propagate_errors(rows[is_fitted]), y.propagate_errors(rows[is_fitted])
    if sigma_y is not None and not sigma_y.all():
        raise ValueError(
            f"sigma must be positive, but it is 0 in row {rows.index[is_fitted][sigma_y == 0][0]}. "
            "Choose other error bars, or exclude that row."
        )
    row_numbers = rows.index.to_numpy()
    return Points(
        row_numbers, values["x"], values["y"], is_in_range, is_excluded, sigma_x, sigma_y, offsets
    )


def _validate_range(x_range: Sequence[float | None] | None) -> tuple[float, float]:
    try:
        low, high = (None, None) if x_range is None else x_range
        low, high = -math.inf if low is None else low, math.inf if high is None else high
        if float(low) < float(high):
            return float(low), float(high)
    except TypeError, ValueError:
        pass
    raise ValueError(f"x_range is {x_range!r}. Give a lower limit, and then a higher one.")


def describe_selection(points: Points, x_range: Sequence[float | None] | None) -> list[str]:
    """Return sentences that state the offsets, the range of x and the excluded points."""
    lines = [f"{axis} is measured from {offset}." for axis, offset in points.offsets.items()]
    low, high = _validate_range(x_range)
    if math.isfinite(low) or math.isfinite(high):
        lower = f"{format_number(low, 15)} ≤ " if math.isfinite(low) else ""
        upper = f" ≤ {format_number(high, 15)}" if math.isfinite(high) else ""
        count = format_count(np.count_nonzero(~points.is_in_range), "point")
        lines.append(f"Fitted for {lower}x{upper}, which leaves out {count}.")
    indices = np.flatnonzero(points.is_excluded)
    if len(indices):
        items = [f"row {points.row_numbers[index]}" for index in indices]
        if len(indices) <= MAX_LISTED_POINTS:
            items = [
                f"{item} at ({format_number(points.x[i])}, {format_number(points.y[i])})"
                for item, i in zip(items, indices, strict=True)
            ]
        lines.append(f"{format_count(len(indices), 'point')} excluded: {', '.join(items)}.")
    return lines


def format_count(count: Any, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"
