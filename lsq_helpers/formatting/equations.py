"""Format a fit as an equation, with few digits but enough to reproduce the curve."""

import math
import re
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from lsq_helpers.numerics.basis import PolynomialBasis
from lsq_helpers.numerics.expression import printing
from lsq_helpers.numerics.expression.printing import LATEX_ESCAPES
from lsq_helpers.numerics.function_basis import FunctionBasis
from lsq_helpers.numerics.moments import compute_norm
from lsq_helpers.numerics.nonlinear.model import ExpressionModel, FunctionModel, Model
from lsq_helpers.numerics.solution import Solution
from lsq_helpers.numerics.validation import EPSILON, Array

from .numbers import format_number, format_with_uncertainty, typeset_exponents


class Equation(NamedTuple):
    text: str
    latex: str


class _Term(NamedTuple):
    coefficient: str
    text: str
    latex: str


def format_equation(solution: Solution) -> Equation:
    """Return the fitted curve as "y = ..."."""
    basis, tolerance = solution.basis, _compute_tolerance(solution.y, solution.residuals)
    if isinstance(basis, Model):
        return _format_model(basis, solution, tolerance)
    if isinstance(basis, FunctionBasis):
        terms = _make_function_terms(basis, solution.coefficients, tolerance)
    else:
        assert isinstance(basis, PolynomialBasis)
        terms = _make_polynomial_terms(basis, solution, tolerance)
    return Equation(
        _join_terms([term.coefficient + term.text for term in terms]),
        _join_terms([typeset_exponents(term.coefficient) + term.latex for term in terms]),
    )


def format_latex_display(solution: Solution, summary: str) -> str:
    """Return the equation above a line of small text, as Jupyter displays a fit."""
    equation = format_equation(solution).latex
    summary = summary.translate(LATEX_ESCAPES)
    return rf"$\begin{{array}}{{l}} {equation} \\ \small\text{{{summary}}} \end{{array}}$"


def format_standard_errors(solution: Solution, errors: Array) -> str:
    """Return the standard errors in order or, for a model with names, as `name = value ± error`."""
    if not isinstance(solution.basis, Model):
        return f"standard errors {', '.join(format_number(error, 2) for error in errors)}"
    results = zip(solution.basis.names, solution.coefficients, errors, strict=True)
    return ", ".join(
        f"{name} = {format_with_uncertainty(value, error)}" for name, value, error in results
    )


def _format_model(model: Model, solution: Solution, tolerance: float) -> Equation:
    """Return the model with numbers in place of its coefficients."""
    with np.errstate(all="ignore"):
        rows = model.compute_jacobian(solution.x, solution.coefficients)[1]
    derivatives = np.abs(rows).max(axis=1)
    numbers = {
        name: _format_coefficient(value, abs(value) * derivative, tolerance)
        for name, value, derivative in zip(
            model.names, solution.coefficients, derivatives, strict=True
        )
    }
    if isinstance(model, ExpressionModel):
        curve = printing.substitute_numbers(model.expression, numbers)
        return Equation(f"y = {printing.format_text(curve)}", f"y = {printing.format_latex(curve)}")
    assert isinstance(model, FunctionModel)
    arguments = ", ".join(f"{name}={number}" for name, number in numbers.items())
    call = f"{model.label}(x, {arguments})"
    return Equation(f"y = {call}", rf"y = \text{{{call.translate(LATEX_ESCAPES)}}}")


def _compute_tolerance(y: Array, residuals: Array) -> float:
    """Return the change in the curve that the rounding of one coefficient may cause."""
    y_range = float(np.ptp(y) or abs(y[0]) or 1)
    rms_residual = compute_norm(residuals) / math.sqrt(len(y))
    return min(max(rms_residual / 100, 1e-7 * y_range), 1e-4 * y_range)


def _make_polynomial_terms(
    basis: PolynomialBasis, solution: Solution, tolerance: float
) -> list[_Term]:
    """Return powers of x or, if those would cancel beyond float precision, of x − center."""
    x, coefficients = solution.x, solution.coefficients
    variable, max_variable = "x", float(np.abs(x).max())
    with np.errstate(over="ignore", invalid="ignore"):
        rounding_error = EPSILON * np.polyval(np.abs(coefficients), max_variable)
        if rounding_error > tolerance and max_variable > np.ptp(x):
            sign = "-" if basis.center > 0 else "+"
            variable = f"(x {sign} {format_number(abs(basis.center), 17)})"
            max_variable, rounding_error = float(np.abs(x - basis.center).max()), 0.0
            conversion = replace(basis, center=0.0).make_conversion_matrix()
            coefficients = conversion @ np.asarray(solution.working_coefficients)
    terms = []
    for coefficient, power in zip(coefficients, reversed(range(basis.size)), strict=True):
        text = {0: "", 1: variable}.get(power, f"{variable}^{power}")
        latex = typeset_exponents(re.sub(r"\^(\d+)", r"^{\1}", text))
        max_factor = Decimal(max_variable) ** power if power else 1  # Decimal cannot overflow
        max_term = float(abs(Decimal(coefficient)) * max_factor)
        if max_term < min(8 * rounding_error, tolerance):
            max_term = 0.0  # the term is only the rounding error of the others
        terms.append(_Term(_format_coefficient(coefficient, max_term, tolerance), text, latex))
    return terms


def _make_function_terms(
    basis: FunctionBasis, coefficients: Array, tolerance: float
) -> list[_Term]:
    """Return the terms of (1.1), with the user's names for the functions if there are any."""
    terms = []
    for index, (coefficient, values) in enumerate(zip(coefficients, basis.values, strict=True)):
        text, latex = f" f{index + 1}(x)", rf"\,f_{{{index + 1}}}(x)"
        if index == basis.constant_index and values[0] == 1:
            text = latex = ""
        elif basis.names:
            name = basis.names[index]
            if re.search(r"[-+−]|^\d", name):
                name = f"({name})"
            text, latex = f" {name}", rf"\,\text{{{name.translate(LATEX_ESCAPES)}}}"
        max_term = abs(coefficient) * np.abs(values).max()
        terms.append(_Term(_format_coefficient(coefficient, max_term, tolerance), text, latex))
    return terms


def _format_coefficient(coefficient: float, max_term: float, tolerance: float) -> str:
    """Round a coefficient so that its term, at most `max_term`, changes by under `tolerance`."""
    if max_term < 1e-7 * tolerance:
        return "0"
    first_exponent = math.floor(math.log10(abs(coefficient)))
    last_exponent = math.floor(math.log10(abs(coefficient)) + math.log10(tolerance / max_term))
    return format_number(coefficient, max(4, first_exponent - last_exponent + 1))


def _join_terms(terms: list[str]) -> str:
    later_terms = [f"- {term[1:]}" if term.startswith("-") else f"+ {term}" for term in terms[1:]]
    return " ".join(["y =", terms[0], *later_terms])
