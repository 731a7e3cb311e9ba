"""A printed equation reproduces the curve."""

import re

import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

import lsq_helpers as lsq
from tests.core.cases import make_ill_conditioned_case


def test_line_equation_has_enough_digits():
    fit = lsq.fit_line([2000, 2001, 2002], [0.69, 0.702345, 0.71469])
    assert fit.equation == "y = 0.012345x - 24"
    assert lsq.fit_line(*lsq.spring()).equation == "y = 4.9921x + 0.4777"
    assert lsq.fit_line([1, 2, 3], [0.1, 0.2, 0.3]).equation == "y = 0.1x + 0"


@pytest.mark.parametrize("seed", range(40))
def test_polynomial_equation_reproduces_curve(seed):
    x, y, degree, _ = make_ill_conditioned_case(seed)
    fit = lsq.fit_polynomial(x, y, degree)
    curve = sp.sympify(re.sub(r"(\d)([x(])", r"\1*\2", fit.equation[4:]), rational=True)
    printed = [float(curve.subs("x", sp.Rational(value))) for value in x[:4]]
    assert np.abs(printed - fit(x[:4])).max() <= 1e-3 * np.ptp(y)


def test_function_names_are_escaped_in_latex():
    fit = lsq.fit_basis([0, 1, 2], [1, 3, 5], {"one": lambda x: 1, r"}$\href<b>": lambda x: x})
    assert fit.equation == r"y = 1 + 2 }$\href<b>"
    assert not re.search(r"\\href|<b>", fit._repr_latex_())
    assert fit._repr_latex_().count("$") == 2


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.integers(1900, 2100), min_size=2, max_size=9, unique=True), st.integers(2, 9))
def test_rounding_error_in_intercept_prints_as_zero(x, slope):
    assert lsq.fit_line(x, slope * np.array(x)).equation == f"y = {slope}x + 0"
