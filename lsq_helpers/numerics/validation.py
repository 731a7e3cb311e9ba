"""Validate arguments: return arrays of finite floats, or raise an error that names the cause."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .conversion import Array as Array
from .conversion import convert_to_floats, format_index, require_resolved_integers

EPSILON = 2.0**-53  # the relative error of one rounding
OVERFLOW_MESSAGE = "The result is beyond the range of floating point. Change the units of x or y."


def validate_array(values: ArrayLike, name: str) -> Array:
    """Return a finite float64 copy of `values`, of any shape."""
    return require_finite(convert_to_floats(values, name), name).copy()


def validate_vector(values: ArrayLike, name: str) -> Array:
    """Return a finite, one-dimensional float64 copy of `values`."""
    return _flatten_column(validate_array(values, name), name)


def validate_points(
    x: ArrayLike, y: ArrayLike, *, allow_columns: bool = False
) -> tuple[Array, Array]:
    """Return finite copies of x and y. With `allow_columns`, x may have a row for each point."""
    x_values, y_values = convert_points(x, y, allow_columns=allow_columns)
    return require_finite(x_values, "x").copy(), require_finite(y_values, "y").copy()


def convert_points(
    x: ArrayLike, y: ArrayLike, *, allow_columns: bool = False
) -> tuple[Array, Array]:
    """Return x and y as floats if their shapes and indexes match. They may be views, or NaN."""
    x_values = convert_to_floats(x, "x")
    y_values = _flatten_column(convert_to_floats(y, "y"), "y")
    if not (allow_columns and x_values.ndim == 2):
        x_values = _flatten_column(x_values, "x")
    if len(x_values) != len(y_values):
        raise ValueError(
            f"x and y must have the same length, but x has {len(x_values)} values and y has "
            f"{len(y_values)}. Pass one y for each x."
        )
    _require_same_index(x, "x", y, "y")
    require_resolved_integers(x, x_values, "x")
    require_resolved_integers(y, y_values, "y")
    return x_values, y_values


def validate_sigma(sigma: ArrayLike | None, x: ArrayLike, y: ArrayLike) -> Array | None:
    """Return one positive standard deviation for each point, or None if `sigma` is None."""
    if sigma is None:
        return None
    sigma_values = _broadcast_to_points(sigma, "sigma", x, y)
    if sigma_values.min() <= 0:
        index = np.argmax(sigma_values <= 0)
        location = f" at {format_index([index])}" if np.ndim(sigma) else ""
        raise ValueError(
            f"sigma is a standard deviation and must be positive, but it is {sigma_values[index]:g}"
            f"{location}. If the uncertainties are not known, omit sigma."
        )
    return sigma_values


def validate_error_bars(
    sigma: ArrayLike | None, sigma_x: ArrayLike, x: ArrayLike, y: ArrayLike
) -> tuple[Array | None, Array]:
    """Return the standard deviations of y and x. The first is None if y is exact."""
    _, y_values = validate_points(x, y)
    values = _broadcast_to_points(sigma_x, "sigma_x", x, y)
    if values.min() < 0:
        raise ValueError(
            f"sigma_x is a standard deviation and must be 0 or more, but it is {values.min():g}."
        )
    if sigma is not None and _broadcast_to_points(sigma, "sigma", x, y).any():
        return validate_sigma(sigma, x, y), values
    if values.min() == 0:
        raise ValueError(
            f"sigma_x is 0 at {format_index([values.argmin()])} and y has no sigma, so that point "
            "would be exact. Pass a positive sigma_x, or sigma as well."
        )
    if np.ptp(y_values) == 0:
        raise ValueError("All y are equal, so errors in x cannot explain them. Pass sigma as well.")
    return None, values


def validate_reading_sigma(sigma: ArrayLike, y: ArrayLike) -> Array:
    """Return the standard deviation of new readings y, as a flat array."""
    values = validate_array(sigma, "sigma")
    if values.min() < 0 or values.shape not in ((), np.shape(y)):
        raise ValueError(f"sigma must be 0 or more, once or for each y, but it is {values}.")
    return values.ravel()


def validate_count(value: Any, name: str, minimum: int) -> int:
    """Return `value` if it is an integer of at least `minimum`."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < minimum:
        raise ValueError(f"{name} must be an integer, {minimum} or more, but it is {value!r}.")
    return int(value)


def validate_new_x(new_x: ArrayLike, fitted_x: Array) -> tuple[Array, tuple[int, ...]]:
    """Return `new_x` with one point per row, as in `fitted_x`, and the shape of a prediction."""
    points, point_shape = validate_array(new_x, "x"), fitted_x.shape[1:]
    if point_shape == (1,) and points.ndim < 2:
        points = points[..., None]
    if point_shape and points.shape[-1:] != point_shape:
        raise ValueError(
            f"x has shape {points.shape}. Pass {point_shape[0]} columns for each new point."
        )
    result_shape = points.shape[:-1] if point_shape else points.shape
    return points.reshape(-1, *point_shape), result_shape


def restore_shape(values: Array, shape: tuple[int, ...]) -> Any:
    """Return a flat result in the shape of the user's argument: a float for a single number."""
    return values.reshape(shape) if shape else float(values[0])


def require_finite(numbers: Array, name: str) -> Array:
    """Return `numbers`, or raise an error with the index of the first NaN or infinity."""
    if np.count_nonzero(np.isfinite(numbers)) == numbers.size:
        return numbers
    indices = np.argwhere(~np.isfinite(numbers))
    kind = "a missing" if np.isnan(numbers[tuple(indices[0])]) else "an infinite"
    if numbers.ndim == 0:
        raise ValueError(f"{name} must be a finite number, but it is {kind} value.")
    others = f", and {len(indices) - 1} more missing or infinite" if len(indices) > 1 else ""
    raise ValueError(
        f"{name} has {kind} value at {format_index(indices[0])}{others}. "
        "Correct it, or remove that whole point."
    )


def require_no_overflow(value: float | np.floating[Any]) -> float:
    """Return a computed value as a float, if it is finite."""
    if not np.isfinite(value):
        raise ValueError(OVERFLOW_MESSAGE)
    return float(value)


def require_distinct_x(x: Array, degree: int) -> None:
    """Raise an error if x has too few distinct values to determine a polynomial of `degree`."""
    distinct_count = len(np.unique(x))
    if distinct_count > degree:
        return
    curve = "line" if degree == 1 else f"polynomial of degree {degree}"
    remedy = "Measure at more x" if degree == 1 else "Measure at more x, or lower the degree"
    cause = f"there are only {distinct_count}"
    if distinct_count == 1:
        cause = f"all x are equal (to {x[0]:g})"
    raise ValueError(
        f"A {curve} needs at least {degree + 1} distinct x values, but {cause}, so many fit "
        f"equally well.\n{remedy}."
    )


def _broadcast_to_points(values: ArrayLike, name: str, x: ArrayLike, y: ArrayLike) -> Array:
    point_count = len(np.asarray(y))
    numbers = validate_array(values, name)
    numbers = np.full(point_count, numbers) if numbers.ndim == 0 else _flatten_column(numbers, name)
    if len(numbers) != point_count:
        raise ValueError(
            f"{name} must be one number, or one for each of the {point_count} points, "
            f"but its length is {len(numbers)}."
        )
    _require_same_index(x, "x", values, name)
    _require_same_index(y, "y", values, name)
    return numbers


def _flatten_column(numbers: Array, name: str) -> Array:
    if numbers.ndim == 1:
        return numbers
    if numbers.shape[1:] == (1,):
        return numbers[:, 0]
    actual = "a single number" if numbers.ndim == 0 else f"a table of shape {numbers.shape}"
    raise ValueError(f"{name} must be one list of numbers, but it is {actual}.")


def _require_same_index(first: Any, first_name: str, second: Any, second_name: str) -> None:
    are_both_pandas = hasattr(first, "iloc") and hasattr(second, "iloc")
    if are_both_pandas and not first.index.equals(second.index):
        raise ValueError(
            f"{first_name} and {second_name} have different indexes, so their rows may not "
            "correspond. Take both from one table, or use .to_numpy() to pair them in order."
        )
