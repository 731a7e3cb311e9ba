"""Lesson 5's identities, for every N and on exact numbers, and the numbers in its prose."""

from fractions import Fraction
from itertools import combinations, combinations_with_replacement

import numpy as np
import pytest
import sympy as sp

import lsq_helpers as lsq
from lsq_helpers import sums
from lsq_helpers.sums import N, mean, n, total
from tests.exact_sums import draw_fractions, evaluate_exactly
from tests.lessons.prose import assert_quoted


def draw_values(size):
    x, y = draw_fractions(size, seed=6), draw_fractions(size, seed=7)
    return {"x": x, "y": y, "a": 3, "b": -2, "delta_a": Fraction(5, 7), "delta_b": -11}


def assert_identity(*sides):
    for side in sides[1:]:
        assert sums.equal(sides[0], side)
        for size in (2, 3, 9):
            assert evaluate_exactly(sides[0], **draw_values(size)) == evaluate_exactly(
                side, **draw_values(size)
            )


def sum_squared_differences(x):
    return sum((first - second) ** 2 for first, second in combinations(x, 2))


def test_determinant_proof_steps_are_equal(lesson):
    x, x_bar = lesson.X[n], lesson.x_bar
    assert_identity(
        lesson.M.det(),
        total(x**2) * total(1) - total(x) * total(x),
        N * total(x**2) - (N * x_bar) ** 2,
        N**2 * (mean(x**2) - x_bar**2),
        N**2 * lesson.variance,
    )
    assert_identity(
        lesson.variance,
        mean(x**2 - 2 * x_bar * x + x_bar**2),
        mean(x**2) - 2 * x_bar * mean(x) + N * x_bar**2 / N,
    )


def test_determinant_equals_sum_over_pairs(lesson):
    X, i, j, det = lesson.X, lesson.i, lesson.j, lesson.M.det()
    assert_identity(total(total(lesson.square, i), j), 2 * det)
    for size in range(1, 10):
        x = draw_fractions(size, seed=size)
        assert (
            evaluate_exactly(det, x=x)
            == evaluate_exactly(lesson.each_pair_once, x=x)
            == sum_squared_differences(x)
        )

    # The step of a proof by induction: a new point t adds its pairs with the old points.
    t = sp.Symbol("t")
    extended_determinant = (N + 1) * (total(X[n] ** 2) + t**2) - (total(X[n]) + t) ** 2
    assert sums.equal(extended_determinant - det, total((X[n] - t) ** 2))


def test_excess_error_forms_are_equal(lesson):
    assert len(lesson.forms) == 3
    assert_identity(lesson.cost, *lesson.forms.values())


def test_error_expansion_holds_about_any_line(lesson):
    a, b = sp.symbols("a b")
    x, delta_a, delta_b = lesson.X[n], lesson.delta_a, lesson.delta_b
    r = lesson.Y[n] - (a * x + b)
    cross = -2 * delta_a * total(r * x) - 2 * delta_b * total(r)
    squares = lesson.forms["sum of squares"]
    assert_identity(lesson.error(a + delta_a, b + delta_b), total(r**2) + cross + squares)


def test_wrong_identities_are_rejected(lesson):
    det, variance = lesson.M.det(), lesson.variance
    for left, right in [
        (det, N * variance),
        (det, N * (N - 1) * variance),
        (det, total(total(lesson.square, lesson.i), lesson.j)),
        (lesson.cost, N * variance * lesson.delta_a**2 + N * lesson.delta_b**2),
        (lesson.gap, 0),
    ]:
        assert not sums.equal(left, right)
        assert evaluate_exactly(left, **draw_values(4)) != evaluate_exactly(right, **draw_values(4))
    assert evaluate_exactly(lesson.gap, **draw_values(3)) == 0


def test_error_is_constant_along_best_lines_for_equal_x(lesson):
    a, c = sp.symbols("a c")
    y_bar = mean(lesson.Y[n])
    error_on_best_lines = lesson.error(a, y_bar - a * c).xreplace({lesson.X[n]: c})
    assert sums.equal(error_on_best_lines, total((lesson.Y[n] - y_bar) ** 2))

    b = sp.Symbol("b")
    half_gradient = [
        lesson.error(a, b).diff(item).xreplace({lesson.X[n]: c}) / 2 for item in (a, b)
    ]
    second = N * (a * c + b) - N * y_bar
    assert sums.equal(half_gradient, [c * second, second])


def test_quoted_determinants_match_exact_values(lesson):
    (xx, x), (_, count) = evaluate_exactly(lesson.M, x=lesson.same_x)
    fourth, second = (evaluate_exactly(total(lesson.X[n] ** k), x=[-1, -1, 1, 1]) for k in (4, 2))
    assert_quoted(
        "05",
        rf"${xx} \cdot {count} - {x} \cdot {x} = 0$",
        rf"$x = 2, 2, 3$ gives $\det M = {sum_squared_differences([2, 2, 3])}$",
        f"left side is {2 * fourth} and the right side is {second**2}",
    )


def test_meridian_sensitivity_matches_polyfit(lesson):
    assert lesson.earth.coefficients == pytest.approx([541.264, 28227.16], abs=0.005)
    assert round(1 / np.ptp(lesson.sin2)) == 8
    assert lesson.sin2.argmax() == 0
    france, whole_range = (
        np.polyfit(x, y * [1.0001, 1, 1, 1], 1)[0] / np.polyfit(x, y, 1)[0] - 1
        for x, y in lesson.surveys.values()
    )
    assert_quoted("05", f"becomes {france:.1%} in the slope")
    assert round(france / whole_range) == 7


def test_best_design_matches_exhaustive_search():
    best = max(combinations_with_replacement(range(11), 6), key=sum_squared_differences)
    assert lsq.check("largest_determinant", best).passed
    assert (sum_squared_differences(best), sum_squared_differences(range(0, 11, 2))) == (900, 420)


def test_exercise_answers_match_constructed_data():
    x = np.repeat([6.5, 7.5], 10)
    assert lsq.check(
        "determinant_from_spread",
        [
            sum_squared_differences(x),
            sum_squared_differences(x + 100),
            sum_squared_differences(3 * x),
        ],
    ).passed

    x = np.repeat([1, 5], 5)
    y = 2 * x + 1 + np.sqrt(3.5) * np.array([1, -1, *[0] * 8])
    assert lsq.check("rival_line", np.sum((y - (2.5 * x + 0.5)) ** 2)).passed


def test_ellipse_extent_matches_inverse_matrix():
    C, xbar, var = sp.symbols("C xbar var")
    inverse = (N * sp.Matrix([[var + xbar**2, xbar], [xbar, 1]])).inv()
    assert lsq.check("valley_length", [sp.sqrt(C * inverse[k, k]) for k in (0, 1)]).passed
