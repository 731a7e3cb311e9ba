"""A nonlinear model, as a formula or a Python function, with its derivatives."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lsq_helpers.numerics.basis import Basis
from lsq_helpers.numerics.conversion import convert_to_floats
from lsq_helpers.numerics.expression import Expression
from lsq_helpers.numerics.validation import Array

from .differences import estimate_coarse_jacobian, estimate_jacobian

BLOCK_SIZE = 10_000  # this many points stay in the processor's cache


class Model(Basis):
    """A curve y = f(x; coefficients). Its derivatives take the place of basis functions.

    Callers of the `compute_` methods suppress NumPy's warnings, and check for NaN.
    """

    has_coarse_jacobian = False

    def __init__(self, names: Sequence[str]) -> None:
        self.names, self.size = tuple(names), len(names)

    @property
    def coefficient_names(self) -> tuple[str, ...]:
        return self.names

    @abstractmethod
    def compute_values(self, x: Array, coefficients: Array) -> Array:
        """Return the curve at x, with NaN where it is undefined."""

    @abstractmethod
    def compute_jacobian(self, x: Array, coefficients: Array) -> tuple[Array, Array]:
        """Return the curve at x, and its derivative by each coefficient as a row."""

    def compute_coarse_jacobian(self, x: Array, coefficients: Array) -> tuple[Array, Array]:
        """Return a quicker, less accurate result than that of `compute_jacobian`, if any."""
        return self.compute_jacobian(x, coefficients)

    def compute_batch(self, x: Array, candidates: Array) -> Array:
        """Return one row of values for each row of coefficients."""
        return np.array([self.compute_values(x, coefficients) for coefficients in candidates])

    def require_unchanged(self, x: Array, coefficients: Array, values: Array) -> None:
        """Raise an error if `values`, the curve at x, may not be the curve that was fitted."""

    def record_fit(self, x: Array, values: Array) -> None:
        """Store what `require_unchanged` needs."""

    @np.errstate(all="ignore")
    def evaluate_curve(self, x: Array, working_coefficients: ArrayLike) -> tuple[Array, Array]:
        coefficients = np.asarray(working_coefficients)
        values, rows = self.compute_jacobian(x, coefficients)
        self.require_unchanged(x, coefficients, values)
        is_undefined = ~np.isfinite(values)
        if is_undefined.any():
            raise ValueError(
                f"The fitted model is undefined at x = {x[is_undefined][0]:g}. Choose another x."
            )
        return values, rows

    def make_conversion_matrix(self, number_type: type = float) -> NDArray[Any]:
        return np.eye(self.size)


class ExpressionModel(Model):
    """A formula in x, with exact derivatives."""

    def __init__(self, expression: Expression, names: Sequence[str]) -> None:
        super().__init__(names)
        self.expression = expression

    def compute_values(self, x: Array, coefficients: Array) -> Array:
        return np.asarray(
            self.expression.propagate_partials(self._bind_names(x, coefficients), ())[0]
        )

    def compute_batch(self, x: Array, candidates: Array) -> Array:
        return self.compute_values(x, candidates.T[:, :, None])

    def compute_jacobian(self, x: Array, coefficients: Array) -> tuple[Array, Array]:
        values, rows = np.empty(len(x)), np.empty((self.size, len(x)))
        for start in range(0, len(x), BLOCK_SIZE):
            block = slice(start, start + BLOCK_SIZE)
            bindings = self._bind_names(x[block], coefficients)
            values[block], partials = self.expression.propagate_partials(bindings, self.names)
            for index, name in enumerate(self.names):
                rows[index, block] = partials[name]
        # The chain rule gives 0·∞ at points such as x = 0 in sqrt(a*x), where the limit is finite.
        if not np.isfinite(rows.sum()):
            is_singular = ~np.isfinite(rows).all(axis=0)
            curve = partial(self.compute_values, x[is_singular])
            rows[:, is_singular] = estimate_jacobian(curve, coefficients, values[is_singular])
        return values, rows

    def _bind_names(self, x: Array, coefficients: Array) -> dict[str, Any]:
        return dict(zip(self.names, coefficients, strict=True), x=x)


class FunctionModel(Model):
    """A Python function f(x, coefficient, ...), with derivatives by finite differences."""

    has_coarse_jacobian = True

    def __init__(self, function: Callable[..., Any], names: Sequence[str], label: str) -> None:
        super().__init__(names)
        self.function, self.label = function, label

    def compute_values(self, x: Array, coefficients: Array) -> Array:
        try:
            result = self.function(x.copy(), *coefficients)
        except ArithmeticError:
            return np.full(len(x), np.nan)
        except (TypeError, LookupError, AttributeError, ValueError) as error:
            raise ValueError(
                f"model failed: {error}. It receives all of x as one NumPy array, so use np.exp "
                "and not math.exp, np.maximum for max, and np.where for if."
            ) from error
        values = convert_to_floats(result, "The result of model")
        if values.shape not in ((), x.shape):
            raise ValueError(
                f"model must return one number for each of the {len(x)} points, but it returned "
                f"an array of shape {values.shape}."
            )
        return values if values.ndim else np.full(len(x), values)

    def compute_jacobian(self, x: Array, coefficients: Array) -> tuple[Array, Array]:
        values = self.compute_values(x, coefficients)
        return values, estimate_jacobian(partial(self.compute_values, x), coefficients, values)

    def compute_coarse_jacobian(self, x: Array, coefficients: Array) -> tuple[Array, Array]:
        curve, values = partial(self.compute_values, x), self.compute_values(x, coefficients)
        return values, estimate_coarse_jacobian(curve, coefficients, values)

    def record_fit(self, x: Array, values: Array) -> None:
        self._fitted_x, self._fitted_values = x, values

    def require_unchanged(self, x: Array, coefficients: Array, values: Array) -> None:
        actual, expected = values, self._fitted_values
        if not np.array_equal(x, self._fitted_x):
            # Neither the new values nor some fitted ones may change when evaluated together.
            probes = np.linspace(0, len(expected) - 1, 7).astype(int)
            actual = self.compute_values(np.concatenate([self._fitted_x[probes], x]), coefficients)
            expected = np.concatenate([expected[probes], values])
        tolerance = 1e-10 * np.abs(self._fitted_values).max()
        if not np.allclose(actual, expected, rtol=1e-10, atol=tolerance, equal_nan=True):
            raise ValueError(
                "The fit cannot be evaluated at new x, because model is not pointwise: its value "
                "at one x depends on the other x, or on a variable that changed after the fit. "
                "Compute such quantities first, and fit again."
            )
