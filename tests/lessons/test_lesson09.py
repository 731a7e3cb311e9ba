"""The claims in lesson 9's model proofs, and the numbers in its prose that no output shows."""

from itertools import combinations, combinations_with_replacement
from math import prod

import numpy as np
import pytest
import sympy as sp

import lsq_helpers as lsq
from lsq_helpers import sums
from lsq_helpers.sums import N, mean, n, total
from tests.exact_sums import draw_fractions, evaluate_exactly
from tests.lessons.prose import assert_quoted

X, Y, F, G = (sp.IndexedBase(name) for name in "xyfg")


def build_design_matrix(x, degree):
    return sp.Matrix([[value**power for power in range(degree, -1, -1)] for value in x])


def compute_determinant(x, degree):
    return (build_design_matrix(x, degree).T * build_design_matrix(x, degree)).det()


def sum_squared_vandermondes(x, degree):
    subsets = combinations(x, degree + 1)
    return sum(prod(s - t for s, t in combinations(subset, 2)) ** 2 for subset in subsets)


@pytest.mark.parametrize("degree", range(5))
def test_equations_for_any_degree_are_made_of_power_sums(degree):
    c = sp.symbols(f"c:{degree + 1}")
    error = total((Y[n] - sum(c[k] * X[n] ** k for k in range(degree + 1))) ** 2)
    for j in range(degree + 1):
        left = sum(total(X[n] ** (j + k)) * c[k] for k in range(degree + 1))
        assert sums.equal(error.diff(c[j]) / 2, left - total(X[n] ** j * Y[n]))


def test_quadratic_matrix_equals_gram_matrix(lesson):
    x = draw_fractions(6, seed=9)
    assert sp.Matrix(evaluate_exactly(lesson.M, x=x)) == build_design_matrix(
        x, 2
    ).T * build_design_matrix(x, 2)
    assert lsq.check("quadratic_matrix", lesson.M).passed


@pytest.mark.parametrize("degree", [1, 2, 3])
def test_matrix_is_invertible_exactly_when_enough_x_are_distinct(degree):
    for x in combinations_with_replacement([-2, 0, 1, 5], 5):
        value = compute_determinant(x, degree)
        assert (value != 0) == (len(set(x)) > degree)
        assert value == sum_squared_vandermondes(x, degree)


def test_determinant_equals_sum_over_triples(lesson):
    triples = sp.Sum(lesson.square, *((index, 1, N) for index in (lesson.i, lesson.j, lesson.k)))
    det = lesson.M.det(method="laplace")
    assert sums.equal(triples, 6 * det)
    assert not sums.equal(triples, 3 * det)
    x = draw_fractions(5, seed=10)
    assert evaluate_exactly(triples, x=x) == 6 * compute_determinant(x, 2) != 0
    assert compute_determinant(x, 4) == sum_squared_vandermondes(x, 4)


def test_quoted_determinants_match_exact_values():
    for x in [(0, 0, 1, 1), (0, 1, 2, 2), (0, 1, 2, 3)]:
        cells = [str(x)[1:-1], len(set(x)), compute_determinant(x, 2), compute_determinant(x, 3)]
        assert_quoted("09", " | ".join(map(str, cells)))


def test_determinant_of_two_functions_is_a_sum_of_squares():
    P, Q, R = total(F[n] ** 2), total(F[n] * G[n]), total(G[n] ** 2)
    t = sp.Symbol("t")
    values = {"f": draw_fractions(5, seed=1), "g": draw_fractions(5, seed=2), "t": 3}
    for left, right in [
        (total((G[n] - t * F[n]) ** 2), P * (t - Q / P) ** 2 + (P * R - Q**2) / P),
        (P * R - Q**2, P * total((G[n] - Q / P * F[n]) ** 2)),
    ]:
        assert sums.equal(left, right)
        assert evaluate_exactly(left, **values) == evaluate_exactly(right, **values)
    assert not sums.equal(P * R - Q**2, R * total((G[n] - Q / P * F[n]) ** 2))


def compute_orthogonal_residuals(columns, y):
    """Return the residuals that the induction in the proof for Exercise 3.5 constructs."""
    if not columns:
        return y
    *old, new = columns
    u, v = compute_orthogonal_residuals(old, y), compute_orthogonal_residuals(old, new)
    return u - u.dot(v) / v.dot(v) * v if any(v) else u


@pytest.mark.parametrize("x", [(0, 1, 2, 5, 7), (1, 1, 4, 4, 4), (3, 3, 3, 3, 3), (0, 0, 0, 0, 0)])
def test_induction_finds_a_best_fit_even_with_dependent_columns(x):
    A, y = build_design_matrix(x, 3), sp.Matrix(draw_fractions(5, seed=3))
    residuals = compute_orthogonal_residuals([A[:, k] for k in range(4)], y)
    assert residuals == y - A * A.pinv() * y
    assert not any(A.T * residuals)


def test_line_meets_the_mean_point_and_the_parabola_misses_it(lesson):
    a, b, c, x_bar = lesson.a, lesson.b, lesson.c, mean(X[n])
    mean_point_residual = mean(Y[n]) - (a * x_bar**2 + b * x_bar + c)
    assert sums.equal(
        lesson.E.diff(c) / (-2 * N), mean_point_residual - a * mean((X[n] - x_bar) ** 2)
    )
    assert not sums.equal(lesson.E.diff(c) / (-2 * N), mean_point_residual)


def test_quoted_car_values_match_polyfit(lesson):
    speed, distance = lesson.speed, lesson.distance
    line, (line_error,), *_ = np.polyfit(speed, distance, 1, full=True)
    parabola, (parabola_error,), *_ = np.polyfit(speed, distance, 2, full=True)
    assert 0.04 < 1 - parabola_error / line_error < 0.05
    assert_quoted("09", f"${line[1]:.1f}$ feet", f"${speed.var():.1f}$", f"{len(speed)} cars")
    mean_point_residual = distance.mean() - np.polyval(parabola, speed.mean())
    assert mean_point_residual == pytest.approx(parabola[0] * speed.var())
    assert f"{mean_point_residual:.2f}" == "2.74"


def test_exercise_answers_match_independent_computation():
    assert lsq.check("parabola_by_hand", np.polyfit(range(-2, 3), [2, 4, 3, 4, 12], 2)).passed
    assert lsq.check("count_the_triples", compute_determinant((0, 0, 1, 3, 3, 3), 2)).passed
    (null_vector,) = build_design_matrix((1, 4), 2).nullspace()
    assert lsq.check("invisible_parabola", list(null_vector)).passed

    x, y = np.array([-2, -1, 0, 4]), [3, 1, 0, 2]
    A = np.column_stack([x**0, x, abs(x)])
    assert lsq.check("three_function_system", (A.T @ A, A.T @ y)).passed

    unknown = sp.Symbol("unknown")
    line = build_design_matrix((0, 1, 2, 4, 8), 1).pinv() * sp.Matrix([2, 1, unknown, 6, 18])
    assert lsq.check("smudged_reading", sp.solve(line - sp.Matrix([2, 1]))[unknown]).passed
