"""Lesson 4's derivation on exact numbers, and the numbers in its prose that no output shows."""

import statistics
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from scipy import stats

import lsq_helpers as lsq
from lsq_helpers import sums
from lsq_helpers.sums import n, total
from tests.exact_sums import draw_fractions, evaluate_exactly
from tests.lessons.prose import assert_quoted

parametrize_size = pytest.mark.parametrize("size", [2, 3, 8])


def draw_points(size):
    return {"x": draw_fractions(size, seed=4), "y": draw_fractions(size, seed=5)}


@parametrize_size
def test_derivatives_equal_central_differences(lesson, size):
    def compute_error(a, b):
        return sum((y - a * x - b) ** 2 for x, y in zip(*draw_points(size).values(), strict=True))

    # A central difference is exact for a quadratic.
    assert (
        evaluate_exactly(lesson.dE_da, **draw_points(size), a=2, b=7)
        == (compute_error(3, 7) - compute_error(1, 7)) / 2
    )
    assert (
        evaluate_exactly(lesson.dE_db, **draw_points(size), a=2, b=7)
        == (compute_error(2, 8) - compute_error(2, 6)) / 2
    )


@parametrize_size
def test_every_step_keeps_the_same_two_equations(lesson, size):
    def evaluate_sides(sides):
        return [
            evaluate_exactly(side, **draw_points(size), a=Fraction(2, 3), b=-4) for side in sides
        ]

    expected = evaluate_sides([lesson.dE_da / -2, lesson.dE_db / -2])
    assert evaluate_sides(item.lhs - item.rhs for item in lesson.level) == expected
    assert evaluate_sides(item.lhs - item.rhs for item in lesson.split) == expected
    assert evaluate_sides(item.rhs - item.lhs for item in lesson.normal) == expected
    assert (
        evaluate_sides(lesson.right_side - lesson.M * sp.Matrix([lesson.a, lesson.b])) == expected
    )


@parametrize_size
def test_both_forms_of_the_solution_are_the_exact_least_squares_line(lesson, size):
    x, y = draw_points(size).values()
    expected = list(sp.Matrix([[item, 1] for item in x]).pinv() * sp.Matrix(y))
    for formulas in ([lesson.a_best, lesson.b_best], lesson.formulas):
        assert [evaluate_exactly(item, x=x, y=y) for item in formulas] == expected
    variance, covariance = (lesson.definitions[name] for name in (lesson.var_x, lesson.cov_xy))
    assert evaluate_exactly(variance, x=x) == statistics.pvariance(x)
    assert evaluate_exactly(covariance, x=x, y=y) == expected[0] * statistics.pvariance(x)


def test_typeset_equations_are_the_derived_ones(lesson):
    X, Y, a, b = lesson.X, lesson.Y, lesson.a, lesson.b
    residual = Y[n] - (a * X[n] + b)
    assert sums.equal(lesson.dE_da, total(2 * residual * -X[n]))
    assert sums.equal(lesson.dE_db, total(2 * residual * -1))
    assert sums.equal(lesson.M, [[total(X[n] ** 2), total(X[n])], [total(X[n]), total(1)]])
    assert sums.equal(lesson.right_side, [total(X[n] * Y[n]), total(Y[n])])
    assert lesson.a_short == lesson.cov_xy / lesson.var_x
    assert lesson.b_short == lesson.y_bar - lesson.a_short * lesson.x_bar


def test_misprinted_sign_and_a_wrong_solution_are_rejected(lesson):
    X, Y, a, b = lesson.X, lesson.Y, lesson.a, lesson.b
    assert not sums.equal(lesson.dE_db, total(2 * (Y[n] - (a * X[n] + b))))
    assert not sums.equal(lesson.dE_da.subs({a: lesson.a_best, b: -lesson.b_best}), 0)


def test_derived_function_fits_the_spring(lesson):
    reference = stats.linregress(*lsq.spring())
    a, b = lesson.derived_line(*lsq.spring())
    assert (a, b) == pytest.approx((reference.slope, reference.intercept), rel=1e-11)
    assert_quoted("04", f"$y = {a:.2f}x + {b:.2f}$")
    assert lsq.check("best_line", lesson.derived_line).passed


def test_quoted_four_point_values_match_numpy(lesson):
    x, y = lesson.four_x, lesson.four_y
    covariance, (a, b) = np.cov(x, y, ddof=0)[0, 1], np.polyfit(x, y, 1)
    assert list((x - x.mean()) * (y - y.mean())) == [4, -1, -1, 4]
    assert_quoted(
        "04",
        f"$a^* = {covariance}/{x.var()} = {a:.1f}$",
        rf"$b^* = {y.mean():g} - {a:.1f} \times {x.mean():g} = {b:.1f}$",
    )


def test_forbes_residuals_are_convex_with_one_outlier(lesson):
    boiling, residuals = lesson.boiling.to_numpy(), lesson.fit.residuals
    outlier_index = residuals.argmax()
    assert_quoted("04", f"near {boiling[outlier_index]:.0f} °F", f"{len(boiling)} pairs")
    assert all(residuals[(boiling < 195) | (boiling > 211)] > 0)
    middle = (boiling > 197) & (boiling < 209) & (boiling != boiling[outlier_index])
    assert all(residuals[middle] < 0)


def test_exercise_answers_match_independent_computation(lesson):
    # Any four points with the logger's totals will do.
    x, y = np.array([0, 1, 2, 3]), np.array([1, 3, 2, 4])
    assert [x.sum(), y.sum(), x @ x, x @ y] == [6, 10, 14, 19]
    assert lsq.check("running_totals", np.polyfit([*x, 4], [*y, 8], 1)).passed

    at_guess = {"x": [1, 2, 4], "y": [2, 3, 4], "a": 1, "b": 0}
    derivatives = [evaluate_exactly(item, **at_guess) for item in (lesson.dE_da, lesson.dE_db)]
    assert lsq.check("downhill", derivatives).passed

    celsius = stats.linregress((lesson.boiling - 32) / 1.8, lesson.pressure)
    assert celsius.slope == pytest.approx(1.8 * lesson.fit.a)

    p, q = sp.symbols("p q")
    pinned = lesson.E.subs(lesson.b, q - lesson.a * p)
    (slope,) = sp.solve(sums.split(pinned.diff(lesson.a)), lesson.a)
    assert lsq.check("pinned_line", slope).passed
