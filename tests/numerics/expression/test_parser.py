"""Typed arithmetic has its usual meaning, and anything else is rejected without being run."""

import math

import pytest

from lsq_helpers.numerics.expression import parse_expression

VALUES = {"a": 2.0, "b": 5.0, "x": 3.0, "e": 7.0, "lambda": 4.0, "τ": 6.0, "time (s)": 10.0}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 - 2 - 3", -4),
        ("12/3/2", 2),
        ("2^3^2", 512),
        ("-x**2", -9),
        ("2^-1", 0.5),
        ("2x + 1", 7),
        ("3(x + 1)(x - 1)", 24),
        ("a x²", 18),
        ("x⁻¹", 1 / 3),
        ("x^2 a", 18),
        ("a(x + 1)", 8),
        ("1.5e-3x", 0.0045),
        ("a × b − x·a", 4),
        ("2πx", 6 * math.pi),
        ("√4 + √(x + 6)", 5),
        ("np.exp(x) - e^x + ln(1) + log10(100)", 2),
        ("a e^(-x/τ)", 2 * math.exp(-0.5)),
        ("a*x + e", 13),
        ("lambda*x", 12),
    ],
)
def test_expression_has_conventional_value(text, expected):
    assert parse_expression(text).evaluate(VALUES) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [("ax + b", 11), ("time (s)²/a", 50), ("e", math.e), ("2pix", 6 * math.pi)],
)
def test_given_names_are_split_and_may_contain_punctuation(text, expected):
    expression = parse_expression(text, ["a", "b", "x", "time (s)"])
    assert expression.evaluate(VALUES) == pytest.approx(expected)


def test_names_are_in_order_of_appearance():
    assert parse_expression("A*exp(-x/tau) + c*x + pi").names == ("A", "x", "tau", "c")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "must be a formula"),
        (None, "must be a formula"),
        ("a +", "ends with an operator"),
        ("(a + b", "not closed"),
        ("a + b)", r"'\)' is not expected"),
        ("1,5*x", "decimals with a point"),
        ("x 2", "missing before 2"),
        ("exp(-x^2/2s^2)", "ambiguous"),
        ("e^-k x", "ambiguous"),
        ("e^-x/tau", "ambiguous"),
        ("Ae^(-x)", r"Write A\*e"),
        ("sin x", "sin needs parentheses"),
        ("expp(x)", "expp is not a function"),
        ("1e999", "too large"),
        ("__import__('os').getcwd()", "__import__ is not a function"),
        ("x.real", "'.' is not expected"),
        ("x[0]", r"'\[' is not expected"),
        ("(" * 60 + "x" + ")" * 60, "nested"),
        ("x+" * 200 + "x", "over 250"),
        ("x" * 3000, "over 2000"),
    ],
)
def test_invalid_text_is_rejected(text, message):
    with pytest.raises(ValueError, match=message):
        parse_expression(text)


def test_unknown_name_is_rejected_with_the_choices():
    with pytest.raises(ValueError, match="formula .* 'g' is unknown. Use a, b"):
        parse_expression("g/a", ["a", "b"], "formula")
