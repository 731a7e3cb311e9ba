from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_helpers import sums
from lsq_helpers.sums import N, mean, n, total
from tests.exact_sums import draw_fractions, evaluate_exactly

X, Y = sp.IndexedBase("x"), sp.IndexedBase("y")
a, b = sp.symbols("a b")
i, j = sp.symbols("i j", integer=True, positive=True)
x_bar = mean(X[n])
variance = mean((X[n] - x_bar) ** 2)
det = N * total(X[n] ** 2) - total(X[n]) ** 2


def sum_over_pairs(term):
    return total(total(term, i), j)


TRUE_IDENTITIES = {
    "constant": (total(a), N * a),
    "linearity": (total(a * X[n] + b), a * total(X[n]) + N * b),
    "deviations cancel": (total(X[n] - x_bar), 0),
    "variance": (variance, mean(X[n] ** 2) - x_bar**2),
    "mean as a factor": (total(X[n] * x_bar), N * x_bar**2),
    "sum of a sum over the same index": (total(total(X[n])), N * total(X[n])),
    "three levels": (total((X[n] - x_bar) ** 2 / variance), N),
    "name of the index": (total(X[i], i), total(X[n])),
    "all pairs": (sum_over_pairs((X[i] - X[j]) ** 2), 2 * det),
    "n as the outer index": (total(total(X[i] * Y[n], i)), total(X[n]) * total(Y[n])),
    "n as the inner index": (total(total(X[i] * Y[n]), i), total(X[n]) * total(Y[n])),
    "powers of the index": (total((2 * n - 1) * a), a * N**2),
    "weights": (total((X[n] - a) / Y[n] ** 2), total(X[n] / Y[n] ** 2) - a * total(Y[n] ** -2)),
}
FALSE_IDENTITIES = {
    "constant counted once": (total(X[n] + b), total(X[n]) + b),
    "square of a sum": (total(X[n] ** 2), total(X[n]) ** 2),
    "product of sums": (total(X[n] * Y[n]), total(X[n]) * total(Y[n])),
    "inner index captured": (total(X[n] * x_bar), mean(X[n] ** 2)),
    "outer index captured": (total(total(X[i] * Y[n], i)), N * total(X[n] * Y[n])),
    "N - 1": (det, N * (N - 1) * variance),
    "pairs counted twice": (sum_over_pairs((X[i] - X[j]) ** 2), det),
    "true only for N < 3": (total((X[n] - x_bar) ** 3), 0),
    "other limits": (sp.Sum(X[n], (n, 2, N)), total(X[n])),
    "absolute values": (total(abs(X[n] - x_bar)), 0),
    "inseparable pairs": (total(total(abs(X[i] - X[n]), i)), 0),
    "triangle": (sp.Sum(X[i] * X[j], (i, 1, j), (j, 1, N)), total(X[n]) ** 2),
    "triangle in n": (sp.Sum(X[i] * Y[n], (i, 1, n), (n, 1, N)), total(X[n] * Y[n])),
}


def draw_values(size):
    x, y = draw_fractions(size, seed=1), draw_fractions(size, seed=2)
    return {"x": x, "y": y, "a": Fraction(3, 7), "b": -5}


@pytest.mark.parametrize("name", TRUE_IDENTITIES)
def test_true_identity_is_proved_and_holds_on_exact_numbers(name):
    left, right = TRUE_IDENTITIES[name]
    assert sums.equal(left, right)
    for size in (2, 3, 7):
        assert evaluate_exactly(left, **draw_values(size)) == evaluate_exactly(
            right, **draw_values(size)
        )


@pytest.mark.parametrize("name", FALSE_IDENTITIES)
def test_false_identity_is_rejected_and_fails_on_exact_numbers(name):
    left, right = FALSE_IDENTITIES[name]
    assert not sums.equal(left, right)
    assert evaluate_exactly(left, **draw_values(5)) != evaluate_exactly(right, **draw_values(5))


@pytest.mark.parametrize("name", TRUE_IDENTITIES | FALSE_IDENTITIES)
def test_splitting_and_writing_out_keep_the_value(name):
    left = (TRUE_IDENTITIES | FALSE_IDENTITIES)[name][0]
    written = sums.write_out(left, 4)
    assert not written.has(sp.Sum, N)
    value = evaluate_exactly(left, **draw_values(4))
    assert (
        evaluate_exactly(sums.split(left), **draw_values(4))
        == evaluate_exactly(written, **draw_values(4))
        == value
    )


@st.composite
def draw_summand(draw, depth, indices):
    if depth == 0:
        entries = [base[index] for base in (X, Y) for index in indices]
        return draw(st.sampled_from([*entries, a, sp.Integer(2)]))
    index = draw(st.sampled_from([n, i, j]))  # often one that an outer sum already uses
    inner = total(draw(draw_summand(depth - 1, [*indices, index])), index)
    other = draw(draw_summand(depth - 1, indices))
    return draw(st.sampled_from([inner + other, inner * other, (inner - other) ** 2, inner, other]))


@pytest.mark.slow
@settings(max_examples=40, derandomize=True, deadline=None)
@given(draw_summand(2, [n]))
def test_split_preserves_value_of_nested_sums(summand):
    formula = total(summand)
    split_formula = sums.split(formula)
    assert evaluate_exactly(split_formula, **draw_values(3)) == evaluate_exactly(
        formula, **draw_values(3)
    )
    assert not any(item.function.has(sp.Sum, a) for item in split_formula.atoms(sp.Sum))


def test_split_and_equal_accept_equations_matrices_and_lists():
    assert sums.split(sp.Eq(total(a), b)) == sp.Eq(N * a, b)
    assert sums.split(sp.Matrix([total(a), total(1)])) == sp.Matrix([N * a, N])
    assert sums.equal([total(a), total(b)], (N * a, N * b))
    assert not sums.equal([total(a), total(b)], [N * a, b])
    assert not sums.equal([0, 0], 0)


def test_to_function_matches_numpy():
    x, y = np.random.RandomState(0).normal(size=(2, 9))
    covariance = mean((X[n] - x_bar) * (Y[n] - mean(Y[n])))
    function = sums.to_function([covariance / variance, total(a), total(a * X[n])], X, Y, a)
    assert function(x, y, 2) == pytest.approx([np.polyfit(x, y, 1)[0], 18, 2 * x.sum()])


def test_to_function_keeps_form_and_avoids_integer_overflow():
    assert sums.to_function(variance, X)(1e9 + np.arange(3)) == pytest.approx(2 / 3, rel=1e-15)
    assert sums.to_function(total(X[n] ** 2), X)(np.int32([80000])) == 6.4e9


def test_to_function_rejects_unsupported_sums_and_arguments():
    for formula in (
        sum_over_pairs(X[i] * X[j]),
        sp.Sum(X[n], (n, 2, N)),
        total(Y[n]),
        total(n * X[n]),
    ):
        with pytest.raises(ValueError, match="Cannot sum"):
            sums.to_function(formula, X)
    function = sums.to_function(total(X[n] * Y[n]), X, Y)
    with pytest.raises(ValueError, match=r"\[1, 3\]"):
        function([1, 2, 3], [1])
    with pytest.raises(ValueError, match=r"\(x, y\)"):
        function([1, 2, 3])


def test_sums_are_typeset_unambiguously():
    shown = sums.show({"r_n": Y[n] - a * X[n] - b}, sp.Eq(a, total(X[n]) * total(Y[n])))
    latex = shown._repr_latex_()
    assert "r_n &= {y}_{n} - a {x}_{n} - b" in latex
    assert r"a &= \left(\sum_{n=1}^{N} {x}_{n}\right) \left(\sum_{n=1}^{N} {y}_{n}\right)" in latex
    assert repr(shown).splitlines()[0] == "r_n = -a*x[n] - b + y[n]"
