"""Formula: equivalent forms, drawn values and diagnoses."""

import re
from dataclasses import replace

import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_helpers import check
from lsq_helpers.exercises import Formula
from tests.exercises.examples import EXAMPLES, get_failure_message

SQUARE = EXAMPLES["expand_the_square"]

a, b, k, n, N = sp.symbols("a b k n N", positive=True)
x, y = sp.IndexedBase("x", real=True), sp.IndexedBase("y", real=True)


def build_sum(term, index=n):
    return sp.Sum(term, (index, 1, N))


@pytest.mark.parametrize(
    "formula",
    [
        build_sum(y[n] ** 2) - b * (2 * build_sum(y[n]) - N * b),
        build_sum(y[k] ** 2, k) - 2.0 * b * build_sum(y[k], k) + b**2 * build_sum(1),
        build_sum(y[n] ** 2)
        + N * (b - build_sum(y[n]) / N) ** 2
        - build_sum(build_sum(y[n] * y[k]), k) / N,
    ],
)
def test_equivalent_formula_passes_under_any_assumptions(formula):
    assert check(SQUARE, formula).passed


@pytest.mark.parametrize(
    ("formula", "expected_fragment"),
    [
        (build_sum((y[n] - b) ** 2), "outside every sum"),
        (build_sum(y[n] ** 2) - a, "uses `a`, which the question does not allow. It may use `b`"),
        (build_sum(x[n]), "uses `x[…]`"),
        (y[n] ** 2, "index `n` appears outside"),
        (build_sum(sp.Symbol("y")), "needs an index"),
        (sp.Sum(y[n], (n, 0, N - 1)), "`y[0]` does not exist"),
        (sp.Sum(y[n], (n, 1, sp.oo)), "limits"),
        (sp.Derivative(b**3, b), "unevaluated"),
        (sp.Eq(b, N), "not an equation"),
        ("b**2", "quotation marks"),
        ({b: 1}, "`dict`"),
        (None, "SymPy expression"),
        ((b, b), "should be one number"),
        (b / (N - N), "NaN"),
    ],
)
def test_wrong_formula_is_diagnosed(formula, expected_fragment):
    assert expected_fragment in get_failure_message(SQUARE, formula)


def test_unrecognised_mistake_reports_small_integer_trial():
    message = get_failure_message(SQUARE, build_sum(y[n]))
    pattern = r"b = (\d), N = 2, y = \[(\d), (\d)\]` your formula gives `(\d+)`.* `(\d+)`"
    level, first, second, actual, expected = map(int, re.search(pattern, message).groups())
    assert (actual, expected) == (first + second, (first - level) ** 2 + (second - level) ** 2)


def test_answer_may_hold_matrices_and_dependent_symbols():
    exercise = Formula(
        "system",
        symbols="N xbar x[] f()",
        where={"xbar": "sp.Sum(x[n], (n, 1, N)) / N"},
        solution="M, v = sp.Matrix([[f(x[1]), N * xbar], [0, N]]), sp.Matrix([xbar, 1])",
    )
    f = sp.Function("f")
    M, v = sp.Matrix([[f(x[1]), build_sum(x[n])], [0, build_sum(1)]]), [build_sum(x[n]) / N, 1]
    assert check(exercise, (M, v)).passed
    assert check(exercise, [M.tolist(), sp.MatMul(sp.eye(2), sp.Matrix(v))]).passed
    assert "f(" in get_failure_message(exercise, (M.T, v))


def test_fixed_trial_value_is_used_and_reported():
    exercise = Formula("size", symbols="a", solution="size = abs(a)", trials=[{"a": 1}, {"a": -2}])
    assert "`a = -2`" in get_failure_message(exercise, sp.Symbol("a"))


def test_formula_is_tried_on_signed_non_integer_values():
    u, v = sp.symbols("u v")
    exercise = Formula("product", symbols="u v", solution="product = u * v")
    for formula in [abs(u) * v, abs(u * v), sp.sqrt(u**2) * v, sp.floor(u) * v]:
        assert not check(exercise, formula).passed
        assert check(replace(exercise, trial_version=1), formula).passed
    assert not check(exercise, u * v * sp.sqrt(abs(u)) / sp.sqrt(u)).passed
    assert check(replace(exercise, positive="u"), abs(u) * v).passed
    assert check(replace(exercise, integers="u"), sp.floor(u) * v).passed
    with pytest.raises(ValueError, match=r"positive.*'w'"):
        replace(exercise, positive="w")


@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.text(max_size=8), st.sets(st.sampled_from("pqrst"), min_size=1, max_size=3))
def test_abs_of_any_product_fails_for_every_seed(seed, names):
    exercise = Formula("product", symbols="p q r s t", solution=" * ".join(sorted(names)))
    answer = abs(sp.Mul(*map(sp.Symbol, names)))
    assert exercise.check_answer(answer, {"SEED": seed}).status == "wrong"
