"""The models that a report can fit: a list of common ones, or a formula of the user's."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

import lsq_helpers as lsq
from lsq_helpers.core.least_squares_fit import LeastSquaresFit
from lsq_helpers.numerics.expression import parse_expression
from lsq_helpers.numerics.validation import Array


class Model(NamedTuple):
    """A formula in x, and the powers of x that it sums if it is linear in its coefficients."""

    formula: str
    expression: str
    powers: tuple[float, ...] = ()
    shiftable_axes: str = ""  # the axes whose origin affects only the coefficients
    x_origin: float = 0.0  # the number that `expression` subtracts from x


MODELS = {
    "line": Model("y = ax + b", "a*x + b", (1, 0), "xy"),
    "proportional": Model("y = ax", "a*x", (1,)),
    "quadratic": Model("y = ax² + bx + c", "a*x^2 + b*x + c", (2, 1, 0), "xy"),
    "cubic": Model("y = ax³ + bx² + cx + d", "a*x^3 + b*x^2 + c*x + d", (3, 2, 1, 0), "xy"),
    "square root": Model("y = a√x", "a*sqrt(x)", (0.5,)),
    "reciprocal": Model("y = a/x + b", "a/x + b", (-1, 0), "y"),
    "exponential": Model("y = C exp(ax)", "C*exp(a*x)", (), "x"),
    "decay with background": Model("y = C exp(−x/tau) + b", "C*exp(-x/tau) + b", (), "xy"),
    "power law": Model("y = C x^a", "C*x^a"),
}
MAX_ORIGIN_DISTANCE = 10  # in ranges of x


def resolve_model(model: str, x_name: str) -> Model:
    """Return the entry `model` of MODELS, or else `model` as a formula in x or in `x_name`."""
    if model in MODELS:
        return MODELS[model]
    expression = re.sub(r"^[^=]*=", "", model).strip()  # without "y ="
    names = parse_expression(expression).names if expression else ()
    if "x" not in names and x_name in names:
        expression = re.sub(rf"(?<![^\W\d]){re.escape(x_name)}(?![^\W²³])", "x", expression)
    elif "x" not in names:
        raise ValueError(
            f"model is {model!r}, which does not contain x. Write a formula such as "
            f"A*exp(-x/tau) + c, with * in each product, or choose from {list(MODELS)}."
        )
    return Model(f"y = {expression}", expression)


def shift_origin(model: Model, x: Array) -> Model:
    """Return an exponential model in x − min(x) if x is far from 0, as timestamps are.

    Otherwise C, the height at x = 0, would be meaningless or beyond the range of floats.
    """
    is_exponential = model in (MODELS["exponential"], MODELS["decay with background"])
    if not is_exponential or np.abs(x).min() <= MAX_ORIGIN_DISTANCE * np.ptp(x):
        return model
    origin = float(f"{x.min():.15g}")
    shifted_x = f"(x {'-' if origin > 0 else '+'} {abs(origin):.15g})"
    return model._replace(
        formula=re.sub(r"x(?!p)", shifted_x.replace(" - ", " − "), model.formula),
        expression=re.sub(r"x(?!p)", shifted_x, model.expression),
        x_origin=origin,
    )


def fit_model(
    model: Model,
    x: Array,
    y: Array,
    sigma: Array | None,
    sigma_x: Array | None,
    start: Mapping[str, float] | None,
) -> LeastSquaresFit:
    """Fit `model` to y itself, by linear least squares where that applies."""
    needs_nonnegative_x = model in (MODELS["square root"], MODELS["power law"])
    has_pole = model == MODELS["reciprocal"] and x.min() <= 0 <= x.max()
    if has_pole or (needs_nonnegative_x and x.min() < 0):
        raise ValueError(
            f"{model.formula} is not defined for all x from {x.min():g} to {x.max():g}. "
            "Choose another model, or restrict the range of x."
        )
    if model == MODELS["line"]:
        return lsq.fit_line(x, y, sigma, sigma_x=sigma_x)
    if sigma_x is not None or not model.powers:
        return lsq.fit_curve(x, y, model.expression, start or None, sigma, sigma_x=sigma_x)
    if model.powers[0] > 1:
        return lsq.fit_polynomial(x, y, int(model.powers[0]), sigma)
    functions = {f"x^{power}": lambda x, power=power: x**power for power in model.powers}
    return lsq.fit_basis(x, y, functions, sigma)


def differentiate_model(model: Model, fit: LeastSquaresFit) -> tuple[Array, Array, Array]:
    """Return the curve, its slope and its Jacobian (a column for each coefficient) at `fit.x`."""
    values = {"x": fit.x, **dict(zip(fit.names, fit.coefficients, strict=True))}
    curve, partials = parse_expression(model.expression).differentiate(values, list(values))
    curve, slope, *columns = np.broadcast_arrays(curve, *partials)
    return curve, slope, np.column_stack(columns)


def infer_unit_exponents(model: Model, fit: LeastSquaresFit) -> list[tuple[float, float] | None]:
    """Return (p, q) for each coefficient whose unit is (unit of y)^p (unit of x)^q, or None.

    A change of units must leave the curve f the same. By Euler's theorem on homogeneous
    functions, Σ p c ∂f/∂c = f and Σ q c ∂f/∂c = −x ∂f/∂x, with sums over the coefficients c.
    """
    if model.powers:
        return [(1, -power) for power in model.powers]
    curve, slope, jacobian = differentiate_model(model, fit)
    x = fit.x - model.x_origin
    system = np.column_stack([jacobian * fit.coefficients, curve, -x * slope])
    system = system[np.isfinite(system).all(axis=1)]
    terms, targets = system[:, :-2], system[:, -2:]
    exponents = np.round(2 * np.linalg.lstsq(terms, targets)[0]) / 2
    errors = np.abs(terms @ exponents - targets).max(axis=0, initial=0)
    is_consistent = errors <= 1e-9 * np.abs(targets).max(axis=0, initial=0)
    return [(p, q) if is_consistent.all() else None for p, q in exponents.tolist()]
