"""Linear least squares by QR, with iterative refinement until 13 digits are correct."""

import math
from decimal import Context, Decimal, localcontext

import numpy as np

from .basis import LinearBasis
from .double_double import Pair, add_pairs, normalize_pair
from .function_basis import FunctionBasis
from .linear_system import LinearSystem, RankDeficiencyError
from .solution import LeastSquaresSolution
from .validation import EPSILON, OVERFLOW_MESSAGE, Array, require_distinct_x

TOLERANCE = 1e-13  # the relative error allowed in each coefficient
MAX_ITERATIONS = 30
DECIMAL_CONTEXT = Context(prec=80)  # the conversion to the user's basis may cancel many digits


def solve_least_squares(
    basis: LinearBasis, x: Array, y: Array, sigma: Array | None
) -> LeastSquaresSolution:
    """Return the combination of the basis functions that minimizes E, or χ² with `sigma`."""
    try:
        return _solve_system(basis, x, y, sigma)
    except RankDeficiencyError as error:
        dependent_index = error.index
    if isinstance(basis, FunctionBasis):
        raise ValueError(
            "The functions are linearly dependent at these x: to within rounding, the "
            f"{basis.describe_function(dependent_index)} is zero or a combination of those before "
            "it, so many fits are equally good. Remove it, or measure at more distinct x. If the "
            "x are far from zero, subtract a typical value from them first."
        )
    require_distinct_x(x, basis.size - 1)
    raise ValueError(
        f"These points cannot determine a polynomial of degree {basis.size - 1} in floating point: "
        "the x are too few or too clustered, or a few points have all the weight. Lower the degree."
    )


@np.errstate(over="ignore", invalid="ignore")  # overflow is detected in the results
def _solve_system(
    basis: LinearBasis, x: Array, y: Array, sigma: Array | None
) -> LeastSquaresSolution:
    # Scale y and the weights to about 1, so that no square overflows.
    y_scale = math.ldexp(1.0, math.frexp(max(y.max(), -y.min()))[1] - 1)
    min_sigma = 1.0 if sigma is None else float(sigma.min())
    system = LinearSystem(basis, x, y / y_scale, None if sigma is None else min_sigma / sigma)

    solver = _Solver(system)
    if not all(1e-300 < value < math.inf for value in solver.sensitivity):
        raise ValueError(OVERFLOW_MESSAGE)
    working_coefficients, scaled_coefficients = solver.solve_system()
    coefficients = [value * y_scale for value in scaled_coefficients]
    for scaled, value in zip(scaled_coefficients, coefficients, strict=True):
        if scaled and not 1e-307 < abs(value) < math.inf:
            raise ValueError(OVERFLOW_MESSAGE)

    weighted = system.residuals if system.weights is None else system.residuals * system.weights
    residual_norm = math.sqrt(weighted @ weighted) * y_scale / min_sigma
    system.residuals *= y_scale
    return LeastSquaresSolution(
        basis=basis,
        working_coefficients=working_coefficients * y_scale,
        coefficients=np.array(coefficients),
        x=x,
        y=y,
        residuals=system.residuals,
        sigma=sigma,
        residual_norm=residual_norm,
        covariance_factor=solver.inverse * min_sigma,
        unit_errors=[value * min_sigma for value in solver.sensitivity],
    )


class _Solver:
    """A QR solution, corrected by fitting its residuals until its error bounds are small."""

    def __init__(self, system: LinearSystem) -> None:
        self.system = system
        r_factor = system.compute_r_factor()
        self.inverse, self.condition_number = system.invert_r_factor(r_factor[:-1, :-1])
        self.initial = self.inverse @ r_factor[:-1, -1]
        self.conversion = system.basis.make_conversion_matrix()
        # The change in each of the user's coefficients when y is perturbed by 1.
        self.sensitivity = [math.hypot(*row) for row in (self.conversion @ self.inverse).tolist()]

        # One rounding of each residual perturbs y by EPSILON times `error_scale`.
        rms_residual = abs(r_factor.item(-1, -1)) / math.sqrt(len(system.y))
        self.curve_scale = sum(map(abs, self.initial.tolist()))
        self.noise_scale = 3 * self.condition_number * rms_residual
        self.error_scale = self.curve_scale + self.noise_scale

    def solve_system(self) -> tuple[Array, list[float]]:
        """Return the coefficients in the working basis and in the user's basis."""
        correction, convergence_error = self._compute_correction(
            self.system.compute_gradient(self.initial)
        )
        working = self.initial + correction
        coefficients = (self.conversion @ working).tolist()
        y_error = EPSILON * self.error_scale + convergence_error
        conversion_error = EPSILON * len(working) * self.curve_scale
        rows = zip(coefficients, self.sensitivity, self.conversion.tolist(), strict=True)
        if all(
            sensitivity * y_error + math.hypot(*row) * conversion_error <= TOLERANCE * abs(value)
            for value, sensitivity, row in rows
        ):
            self.system.update_residuals(correction)
            return working, coefficients
        with localcontext(DECIMAL_CONTEXT):
            # Often only the conversion was too rough, which needs no further pass over the data.
            conversion = self.system.basis.make_conversion_matrix(Decimal)
            pair = normalize_pair(add_pairs((self.initial, 0.0), (correction, 0.0)))
            converted = _convert_exactly(conversion, pair)
            if (np.array(self.sensitivity) * y_error <= TOLERANCE * np.abs(converted)).all():
                self.system.update_residuals(correction)
                return pair[0], converted.tolist()
            return self._refine_precisely(conversion, pair)

    def _refine_precisely(self, conversion: Array, working: Pair) -> tuple[Array, list[float]]:
        """Go on correcting, with double-double residuals and an exact conversion."""
        rounding_error = 1e3 * EPSILON**2 * self.error_scale
        is_noise_free = self.noise_scale < 300 * EPSILON * self.curve_scale
        for _ in range(MAX_ITERATIONS):
            gradient = self.system.compute_precise_gradient(working, is_noise_free=is_noise_free)
            correction, convergence_error = self._compute_correction(gradient)
            working = normalize_pair(add_pairs(working, (correction, 0.0)))
            coefficients = _convert_exactly(conversion, working)
            error_bounds = np.array(self.sensitivity) * (rounding_error + convergence_error)
            is_accurate = (error_bounds <= TOLERANCE * np.abs(coefficients)).all()
            if is_accurate or convergence_error <= rounding_error:
                self.system.update_residuals(correction)
                coefficients[np.abs(coefficients) <= error_bounds] = 0.0  # only rounding error
                return working[0], coefficients.tolist()
        raise RankDeficiencyError(len(self.inverse) - 1)

    def _compute_correction(self, gradient: Array) -> tuple[Array, float]:
        """Return the correction that zeroes the gradient, and the error in y that it leaves."""
        projection = gradient @ self.inverse
        error = 10 * EPSILON * self.condition_number * math.hypot(*projection.tolist())
        return self.inverse @ projection, error


def _convert_exactly(conversion: Array, working: Pair) -> Array:
    """Return the user's coefficients. `conversion` holds Decimals, so they are rounded once."""
    exact = [Decimal(high) + Decimal(low) for high, low in zip(*working, strict=True)]
    return np.asarray(conversion @ np.array(exact), dtype=float)
