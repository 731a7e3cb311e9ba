"""Lesson 10's identities on exact numbers, and the numbers in its prose that no output shows."""

import numpy as np
import pytest
import sympy as sp
from pytest import approx
from scipy import stats

import lsq_helpers as lsq
from lsq_helpers.lessons.registry import check
from tests.lessons.prose import assert_quoted

a, b = sp.symbols("a b")


def project_onto(v, u):
    return v.dot(u) / u.dot(u) * u


def compute_squared_norm(v):
    return v.dot(v)


@pytest.fixture(params=[3, 4, 7, 12])
def vectors(request):
    """x, y, 1 and the best line's heights, the last by SymPy's own least squares."""
    N = request.param
    random = np.random.RandomState(N)
    x, y = (sp.Matrix(random.permutation(30)[:N] - 9) for _ in range(2))
    A = x.row_join(sp.ones(N, 1))
    return x, y, sp.ones(N, 1), A * A.solve_least_squares(y)


def test_residual_is_orthogonal_and_pythagoras_holds(vectors):
    x, y, ones, fit = vectors
    other_fit = a * x + b * ones
    assert sp.expand((y - fit).dot(other_fit)) == 0
    assert (
        sp.expand(
            compute_squared_norm(y - other_fit)
            - compute_squared_norm(y - fit)
            - compute_squared_norm(fit - other_fit)
        )
        == 0
    )
    A, delta = x.row_join(ones), sp.Matrix([a, b])
    assert sp.expand(compute_squared_norm(other_fit) - delta.dot(A.T * A * delta)) == 0


def test_projections_add_only_on_orthogonal_directions(vectors):
    x, y, ones, fit = vectors
    dx, dy = x - project_onto(x, ones), y - project_onto(y, ones)
    assert project_onto(y, ones) == sum(y) / len(y) * ones
    assert (
        project_onto(y, ones) + project_onto(y, dx)
        == project_onto(y, ones) + project_onto(dy, dx)
        == fit
    )
    assert (project_onto(y, ones) + project_onto(y, x) == fit) == (x.dot(ones) == 0)


def test_r_squared_is_the_squared_cosine(vectors):
    x, y, ones, fit = vectors
    dx, dy = x - project_onto(x, ones), y - project_onto(y, ones)
    cosine = dx.dot(dy) / (dx.norm() * dy.norm())
    assert compute_squared_norm(fit - project_onto(y, ones)) / compute_squared_norm(dy) == cosine**2
    assert 1 - compute_squared_norm(y - fit) / compute_squared_norm(dy) == cosine**2
    assert float(cosine) == approx(stats.pearsonr(*np.array([[*x], [*y]], float)).statistic)


def test_determinants_are_squared_areas_and_volumes(vectors):
    x, _, ones, _ = vectors
    dx, squares = x - project_onto(x, ones), x.multiply_elementwise(x)
    height = squares - project_onto(squares, ones) - project_onto(squares, dx)
    A = sp.Matrix.hstack(ones, x, squares)
    assert (A.T * A)[:2, :2].det() == compute_squared_norm(ones) * compute_squared_norm(dx)
    assert (A.T * A).det() == compute_squared_norm(ones) * compute_squared_norm(
        dx
    ) * compute_squared_norm(height)


def test_quoted_three_point_values_match_scipy():
    x, y = np.array([0, 1, 2]), np.array([3, -1, 7])
    line = stats.linregress(x, y)
    fit = line.slope * x + line.intercept
    total, explained, unexplained = (u @ u for u in (y - y.mean(), fit - y.mean(), y - fit))
    assert line.rvalue == approx(1 / 2)
    assert_quoted(
        "10",
        f"$y = {line.slope:g}x + {line.intercept:g}$",
        "= ({:g}, {:g}, {:g})$".format(*fit),
        f"${total:g} = {explained:g} + {unexplained:g}$, so $R^2 = 1/{total / explained:g}$",
        f"\\rho = 1/2$ and $\\theta = {np.degrees(np.arccos(line.rvalue)):.0f}°",
    )


def test_exercise_answers_match_independent_computation():
    residuals = lsq.fit_line([1, 2, 4], [5, 1, 9]).residuals
    assert check("missing_residuals", 2 * residuals[1:] / residuals[0]).passed
    assert check("third_direction", lsq.fit_line([0, 1, 2, 3], [0, 1, 4, 9]).residuals).passed
    h = sp.symbols("h")
    A = sp.Matrix(5, 3, lambda n, k: ((n - 2) * h) ** k)
    assert check("squared_volume", (A.T * A).det()).passed
    origin = lsq.fit_basis([1, 2, 3], [10, 11, 12], [lambda x: x])
    assert (origin.error, origin.r_squared) == approx((243 / 7, 1 - 243 / 7 / 365))
