"""Convert any container of numbers to float64, unless that would distort its values."""

from datetime import date, timedelta
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]

FLOAT64_INTEGER_LIMIT = 2.0**53  # beyond this, floats skip integers
FLOAT32_INTEGER_LIMIT = 2.0**24
MIN_RANGE_ULPS = 1e4  # rounding within a narrower range distorts the fourth digit of a fit

_FLOAT64 = np.dtype(np.float64)
_DATETIME_MESSAGE = (
    "{name} contains dates or times. Convert them to numbers first, such as the seconds since the "
    "first one: (t - t[0]) / np.timedelta64(1, 's')."
)
_PRECISION_MESSAGE = (
    "{name} contains numbers such as {value}, with too many digits for floating point to separate "
    "them accurately. Subtract the first value from all of them, before they become floats."
)


def convert_to_floats(values: ArrayLike, name: str) -> Array:
    """Return `values` as float64, with NaN where one is missing. The result may share memory."""
    if type(values) is np.ndarray and values.dtype == _FLOAT64 and values.size:
        return values
    try:
        source = np.asarray(values)
    except ValueError:
        raise ValueError(
            f"The rows of {name} are not all of the same length. Complete the short rows."
        ) from None
    if source.size == 0:
        raise ValueError(f"{name} is empty. Pass at least one number.")
    kind = source.dtype.kind
    if kind in "mM":
        raise ValueError(_DATETIME_MESSAGE.format(name=name))
    if kind in "fiub":
        numbers = source.astype(np.float64, copy=False)
    else:
        _require_no_invalid_cell(values)
        numbers = _convert_objects(np.asarray(values, dtype=object), name)
    if kind in "iuO" or source.itemsize > 8:
        _require_accurate_conversion(source, numbers, name)
    if source is not values and isinstance(values, np.ma.MaskedArray):
        return np.where(values.mask, np.nan, numbers)
    return numbers


def require_resolved_integers(values: ArrayLike, numbers: Array, name: str) -> None:
    """Reject floats that may be long integers, such as timestamps, that the caller has rounded.

    That rounding is no longer visible, so the test is whether it could matter.
    """
    if numbers.ndim == 1 and abs(numbers.item(0)) < FLOAT32_INTEGER_LIMIT:
        return
    source = np.asarray(values)
    if source.dtype.kind != "f":
        return  # convert_to_floats has compared these with their exact values
    limit = FLOAT32_INTEGER_LIMIT if source.dtype == np.float32 else FLOAT64_INTEGER_LIMIT
    for column in _split_columns(numbers):
        ulp = 2 * abs(column.item(0)) / limit
        if ulp >= 2 and 0 < float(column.max()) - float(column.min()) < MIN_RANGE_ULPS * ulp:
            raise ValueError(_PRECISION_MESSAGE.format(name=name, value=column.item(0)))


def format_index(index: Any) -> str:
    """Describe an index into a one- or two-dimensional array, for an error message."""
    if len(index) == 2:
        return f"row {index[0]}, column {index[1]} (counting from 0)"
    return f"index {index[0]} (counting from 0)"


def _require_accurate_conversion(source: NDArray[Any], numbers: Array, name: str) -> None:
    """Reject exact numbers whose differences are distorted by conversion to float64."""
    if source.ndim == 0:
        return
    if source.dtype.kind in "iu" and np.abs(numbers).max() < FLOAT64_INTEGER_LIMIT:
        return
    for items, column in zip(_split_columns(source), _split_columns(numbers), strict=True):
        if not np.isfinite(column).all():
            continue  # reported later, with its index
        magnitude = np.abs(column).max()
        # Floats round nearly every decimal fraction, so those get a looser limit than integers.
        max_ratio = 1e7 if magnitude >= FLOAT64_INTEGER_LIMIT else 1e12
        if magnitude / max_ratio > np.ptp(column):
            exact_values = items.tolist()
            if exact_values != column.tolist() and len(set(exact_values)) > 1:
                raise ValueError(_PRECISION_MESSAGE.format(name=name, value=exact_values[0]))


def _split_columns(array: NDArray[Any]) -> NDArray[Any]:
    return array.reshape(len(array), -1).T


def _require_no_invalid_cell(column: Any) -> None:
    """Raise the message, with its line number, that `read_table` stored for an invalid cell."""
    messages = getattr(column, "attrs", {}).get("invalid_cells", {})
    message = messages.get(getattr(column, "name", None))
    if message and any(isinstance(cell, str) for cell in column):
        raise ValueError(message)


def _convert_objects(objects: NDArray[Any], name: str) -> Array:
    numbers = np.empty(objects.shape)
    for index, item in np.ndenumerate(objects):
        if item is None or type(item).__name__ in ("NAType", "NaTType"):  # pandas' missing values
            numbers[index] = np.nan
            continue
        try:
            if isinstance(item, str | bytes | np.complexfloating):
                raise TypeError
            numbers[index] = float(item)
        except TypeError, ValueError, OverflowError:
            raise ValueError(_describe_invalid_item(objects, index, name)) from None
    return numbers


def _describe_invalid_item(objects: NDArray[Any], index: tuple[int, ...], name: str) -> str:
    if not index:
        return f"{name} must be a number or a list of numbers, but it is {objects.item()!r:.60}."
    if isinstance(objects[index], date | timedelta):
        return _DATETIME_MESSAGE.format(name=name)
    # One invalid cell turns a whole column into text, so report that cell and not the first.
    for text_index, item in np.ndenumerate(objects):
        try:
            if isinstance(item, str):
                float(item)
        except ValueError:
            index = text_index
            break
    prefix = "the text " if isinstance(objects[index], str) else ""
    return (
        f"{name} must contain real numbers, but it has {prefix}{objects[index]!r:.200} "
        f"at {format_index(index)}. Replace it with a number."
    )
