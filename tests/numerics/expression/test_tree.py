"""Values, derivatives and printed forms of expressions, against SymPy."""

import numpy as np
import pytest
import sympy as sp
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lsq_helpers.numerics.expression import parse_expression
from lsq_helpers.numerics.expression.operations import FUNCTIONS
from lsq_helpers.numerics.expression.printing import format_text, substitute_numbers

POINT = {"a": 0.37, "x": 0.81}
FORMULAS = st.recursive(
    st.sampled_from(["a", "x", "2", "0.5", "pi"]),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from("+-*/^"), inner)
        | st.builds("(-{})".format, inner)
    ),
    max_leaves=6,
)


@pytest.mark.parametrize("text", [*(f"{name}(a*x)" for name in FUNCTIONS), "a^x/(x - a^2)"])
def test_value_and_gradient_match_sympy(text):
    expression = parse_expression(text)
    value, gradient = expression.differentiate(POINT, ["a", "x"])
    symbols = {sp.Symbol(name): sp.Symbol(name, positive=True) for name in POINT}
    exact = expression.to_sympy().subs(symbols)
    point = {symbol: POINT[symbol.name] for symbol in symbols.values()}
    expected = [float(each.subs(point)) for each in [exact, *map(exact.diff, point)]]
    assert [value, *gradient] == pytest.approx(expected, rel=1e-13)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(FORMULAS)
def test_printed_text_parses_to_the_same_value(text):
    expression = parse_expression(text)
    expected = expression.evaluate({"a": -3.0, "x": 2.0})
    assume(np.isfinite(expected))
    printed = format_text(substitute_numbers(expression, {"a": "-3"}))
    assert parse_expression(printed).evaluate({"x": 2.0}) == pytest.approx(expected)


def test_latex_has_fractions_greek_letters_and_escaped_names():
    assert parse_expression("A_0*exp(-x/tau)").to_latex() == (
        r"A_{\mathrm{0}}\,\operatorname{exp}\left(\frac{-x}{\tau}\right)"
    )
    assert parse_expression("2*}$<b>", ["}$<b>"]).to_latex() == r"2\,\text{｝＄＜b＞}"


@pytest.mark.parametrize("text", ["9^9^9", "(((2x)^999)^999)^999", "exp(9^9*ln(9))"])
def test_conversion_to_sympy_rejects_huge_powers(text):
    with pytest.raises(ValueError, match="too large"):
        parse_expression(text).to_sympy()
