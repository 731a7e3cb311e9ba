"""The working basis for functions that the user supplies."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .basis import LinearBasis
from .conversion import convert_to_floats
from .double_double import Pair, add_pairs
from .validation import Array, require_finite

Function = Callable[[Array], ArrayLike]


class FunctionBasis(LinearBasis):
    """The user's functions, each scaled and, if one of them is constant, centered."""

    def __init__(self, functions: Sequence[Function], names: Sequence[str] | None, x: Array):
        self.functions, self.names, self.size, self.x = functions, names, len(functions), x
        self.values = np.empty((self.size, len(x)))
        with np.errstate(all="ignore"):  # NaN is reported below, with its index
            for index in range(self.size):
                self.values[index] = self._call_function(index, x)
        minima, maxima = self.values.min(axis=1).tolist(), self.values.max(axis=1).tolist()
        if not all(map(math.isfinite, minima + maxima)):
            self._require_finite_values(self.values)

        ranges = list(zip(minima, maxima, strict=True))
        is_constant = [low == high != 0 for low, high in ranges]
        self.has_constant = any(is_constant)
        self.constant_index = is_constant.index(True) if self.has_constant else None
        centers, scales = [], []
        for low, high in ranges:
            center = low / 2 + high / 2 if self.has_constant and low != high else 0.0
            exponent = math.frexp(max(high - center, center - low))[1]
            centers.append(center)
            scales.append(math.ldexp(1.0, min(-exponent, 1023)))  # powers of 2 scale exactly
        self.centers, self.scales = np.array(centers), np.array(scales)

    def compute_samples(self, x: Array) -> Array:
        """Return the user's functions at x, one row for each function.

        A function such as `x - x.mean()` depends on the whole array, so at new points it may be
        another function than the one that was fitted. To detect that, the new points are evaluated
        between two copies of some fitted points, whose values must not change.
        """
        if x is self.x or np.array_equal(x, self.x):
            return self.values
        probes = np.unique([0, len(self.x) - 1, *self.values.argmin(1), *self.values.argmax(1)])
        padded_x = np.concatenate([self.x[probes], x, self.x[probes]])
        is_new = np.repeat([False, True, False], [len(probes), len(x), len(probes)])
        values = np.empty((self.size, len(x)))
        for index, expected in enumerate(self.values[:, probes]):
            try:
                with np.errstate(all="ignore"):
                    row = np.broadcast_to(self._call_function(index, padded_x), len(padded_x))
            except ValueError as error:
                raise self._make_pointwise_error(index) from error
            tolerance = 1e-10 * np.ptp(expected) + 1e-14 * np.abs(expected).max()
            if not (np.abs(row[~is_new] - np.tile(expected, 2)) <= tolerance).all():
                raise self._make_pointwise_error(index)
            values[index] = row[is_new]
        self._require_finite_values(values)
        return values

    def compute_rows(self, samples: Array) -> Array:
        return np.asarray((samples - self.centers[:, None]) * self.scales[:, None])

    def compute_precise_rows(self, samples: Array) -> list[Pair]:
        high, low = add_pairs((samples, 0.0), (-self.centers[:, None], 0.0))
        return list(zip(high * self.scales[:, None], low * self.scales[:, None], strict=True))

    def make_conversion_matrix(self, number_type: type = float) -> NDArray[Any]:
        """Column k is working function k in the user's functions."""
        matrix: NDArray[Any] = np.zeros((self.size, self.size), dtype=number_type)
        for index in range(self.size):
            matrix[index, index] = scale = number_type(self.scales.item(index))
            if self.constant_index is not None:
                constant = number_type(self.values.item(self.constant_index, 0))
                center = number_type(self.centers.item(index))
                matrix[self.constant_index, index] -= center * scale / constant
        return matrix

    def estimate_rounding_sensitivity(self, weights: Array | None) -> Array:
        """Return the norm of each working function's change when x changes in its last bit.

        sin(πx) at integers should be 0 and is 1e-16, which is no more than this sensitivity.
        """
        sensitivity = np.zeros(self.size)
        for index, function in enumerate(self.functions):
            if np.equal(self.x.T, self.values[index]).all(axis=-1).any():
                continue  # x itself involves no arithmetic
            # With a longer step, scaled down, a discontinuity contributes almost nothing.
            with np.errstate(all="ignore"), suppress(Exception):  # the step may leave the domain
                change = np.ravel(function(self.x * (1 - 2.0**-26))) - self.values[index]
                change *= 2.0**-26 * self.scales[index] * (1 if weights is None else weights)
                sensitivity[index] = np.linalg.norm(change[np.isfinite(change)])
        return sensitivity

    def describe_function(self, index: int) -> str:
        """Identify a function in an error message."""
        if self.names:
            return f"function {self.names[index]!r}"
        return f"function at index {index} (counting from 0)"

    def _call_function(self, index: int, x: Array) -> Array:
        """Return one float for each point, or one for all of them. They may be NaN."""
        description = self.describe_function(index)
        try:
            result = self.functions[index](x.copy())
        except (TypeError, LookupError, AttributeError, ValueError) as error:
            raise ValueError(
                f"The {description} failed: {error}. It receives all of x as one NumPy array, so "
                "use np.sin and not math.sin, np.maximum for max, np.where for if, and x[:, 0] "
                "for a first column."
            ) from error
        row = convert_to_floats(result, f"The result of the {description}")
        if row.shape not in ((), (len(x),), (len(x), 1)):
            raise ValueError(
                f"The {description} must return one number for each of the {len(x)} points, "
                f"but it returned an array of shape {row.shape}."
            )
        return row.ravel()

    def _require_finite_values(self, values: Array) -> None:
        for index, row in enumerate(values):
            require_finite(row, f"The result of the {self.describe_function(index)}")

    def _make_pointwise_error(self, index: int) -> ValueError:
        return ValueError(
            f"The fit cannot be evaluated at new x, because the {self.describe_function(index)} "
            "is not pointwise: its value at one x depends on the other x, or on a variable that "
            "changed after the fit, or it fails there. Compute such quantities first and fit "
            "again, as in lambda x, center=x.mean(): x - center."
        )


def make_function_basis(
    x: Array, functions: Iterable[Function] | Mapping[str, Function]
) -> FunctionBasis:
    """Validate the `functions` argument of `fit_basis`, and return its basis at x."""
    names = None
    if isinstance(functions, Mapping):
        names, functions = [str(name) for name in functions], functions.values()
    function_list = list(functions) if isinstance(functions, Iterable) else []
    if not function_list or not all(map(callable, function_list)):
        raise ValueError("functions must be a list of functions, such as [np.sin, lambda x: 1].")
    if len(x) < len(function_list):
        raise ValueError(
            f"{len(function_list)} functions need at least {len(function_list)} points, but there "
            f"are only {len(x)}. Measure more points, or use fewer functions."
        )
    return FunctionBasis(function_list, names, x)
