"""Lesson 11's formulas, and its claims about rounding, which must hold on any machine."""

from decimal import Context, Decimal, localcontext

import numpy as np
import pytest
import sympy as sp
from pytest import approx

import lsq_helpers as lsq
from lsq_helpers import figures
from lsq_helpers.lessons.registry import check
from lsq_helpers.numerics import solver
from tests.exact import solve_exactly
from tests.lessons.prose import assert_quoted

SECONDS, CELSIUS = np.arange(5.0), [20.1, 20.6, 20.9, 21.6, 22.0]


def test_printed_formula_is_exact_symbolically(lesson):
    x, y = sp.symbols("x:4"), sp.symbols("y:4")
    A = sp.Matrix(x).row_join(sp.ones(4, 1))
    gradient = A.T * (sp.Matrix(y) - A * sp.Matrix(lesson.as_printed(x, y)))
    assert gradient.applyfunc(sp.cancel).is_zero_matrix


def test_two_column_condition_numbers_match_formula():
    for shift in (1, 30, 1000):
        A = np.column_stack([SECONDS + shift, np.ones(5)])
        A /= np.linalg.norm(A, axis=0)
        c = A[:, 0] @ A[:, 1]
        assert np.tan(np.arccos(c)) == approx(SECONDS.std() / (shift + 2))
        assert np.linalg.cond(A) ** 2 == approx((1 + c) / (1 - c))
        assert np.linalg.cond(A.T @ A) == approx((1 + c) / (1 - c))
        assert np.linalg.cond(np.linalg.qr(A, mode="r")) == approx(np.linalg.cond(A))
    phi = sp.symbols("phi", positive=True)
    assert sp.limit(phi**2 * (1 + sp.cos(phi)) / (1 - sp.cos(phi)), phi, 0) == 2**2


def test_qr_and_one_exact_correction_solve_the_normal_equations():
    A = sp.Matrix([[1, x, x**2] for x in (0, 1, 3, 4, 7)])
    y, guess = sp.Matrix(sp.symbols("y:5")), sp.Matrix(sp.symbols("a:3"))
    Q, R = A.QRdecomposition()
    correction = R.upper_triangular_solve(R.T.lower_triangular_solve(A.T * (y - A * guess)))
    for solution in R.upper_triangular_solve(Q.T * y), guess + correction:
        assert (A.T * (y - A * solution)).expand().is_zero_matrix


def test_refinement_recovers_digits_for_timestamps(lesson):
    A, y = np.column_stack([SECONDS + 1.7e9, np.ones(5)]), np.array(CELSIUS)
    unrefined, refined = (
        lesson.score(getattr(lesson, name)(A, y), A, y) for name in ("by_qr", "by_refined_qr")
    )
    assert unrefined > 5 and refined > 11


def test_quoted_timestamp_condition_number_matches_numpy():
    A = np.column_stack([SECONDS + 1.7e9, np.ones(5)])
    kappa = np.linalg.cond(A / np.linalg.norm(A, axis=0))
    assert_quoted(
        "11", rf"${kappa / 1e9:.1f} \times 10^9$", rf"${kappa**2 / 1e18:.1f} \times 10^{{18}}$"
    )


def test_live_figure_matches_its_description():
    results = figures.shifted_line(SECONDS, CELSIUS).results
    assert max(result.printed_digits for result in results if result.shift > 1.2e8) < 0.2
    assert min(result.printed_digits for result in results if result.shift < 1e7) > 1.5
    assert min(result.centred_digits for result in results) > 14.5
    ends = SECONDS[[0, -1]]
    differences = [
        abs(result.printed_line(ends) - result.centred_line(ends)).max()
        for result in results
        if result.shift < 7e6
    ]
    assert max(differences) < 0.03  # about two pixels


def count_correct_digits(lesson, A, y):
    """Return each method's correct digits by exact arithmetic, and check the lesson's score."""
    exact_coefficients, digits = solve_exactly(A.T, y), {}
    for name, method in lesson.methods.items():
        coefficients = method(A, y)
        digits[name] = np.clip(
            -np.log10(max(abs(coefficients / exact_coefficients - 1).max(), 1e-16)), 0, 16
        )
        assert min(lesson.score(coefficients, A, y), 14) == approx(min(digits[name], 14), abs=0.1)
    return digits


# Shuffling the points changes the order of every sum, as another processor would.
parametrize_seed = pytest.mark.parametrize("seed", range(8))


@parametrize_seed
def test_longley_digit_counts_hold_in_any_row_order(lesson, seed):
    table = np.random.RandomState(seed).permutation(lsq.load("longley").to_numpy(float))
    digits = count_correct_digits(lesson, np.column_stack([table[:, 1:], np.ones(16)]), table[:, 0])
    assert 5 < digits["normal equations"] < 9 < min(digits["centred"], digits["QR"])
    assert digits["QR, refined"] > 15


@parametrize_seed
def test_polynomial_digit_counts_hold_in_any_row_order(lesson, seed):
    order = np.random.RandomState(seed).permutation(20)
    x, y = lesson.x20[order], lesson.y20[order]
    assert sorted(x) == list(range(6, 26)) and 25**10 < 2**53
    digits = count_correct_digits(lesson, np.vander(x, 11), y)
    assert max(digits["normal equations"], digits["centred"]) < 4
    assert 5 < digits["QR"] < 11 and digits["QR, refined"] > 12.5


def test_quoted_digit_target_matches_solver_tolerance():
    assert_quoted("11", f"aims at {-np.log10(solver.TOLERANCE):.0f} digits")


def test_exercise_answers_match_independent_computation():
    with localcontext(Context(prec=4)):
        x = [Decimal(value) for value in (100, 101, 102)]
        determinant = 3 * sum(value * value for value in x) - sum(x) * sum(x)
    assert check("four_digit_determinant", int(determinant)).passed

    A = np.column_stack([45_000 + 0.06 * np.array([-1, 1]), np.ones(2)])
    lost_digits = np.log10(np.linalg.cond(A / np.linalg.norm(A, axis=0)))
    assert check("budget_of_digits", (round(16 - lost_digits), round(16 - 2 * lost_digits))).passed

    _, R = sp.Matrix([[1, 1], [1, 1], [1, 7], [1, 7]]).QRdecomposition()
    assert check("triangle_by_hand", R).passed


@pytest.mark.parametrize("n", [1, 2, 5])
def test_running_sum_of_squares_update_is_exact(n):
    def sum_squared_deviations(values):
        return sum((value - sum(values) / len(values)) ** 2 for value in values)

    x, d = sp.symbols(f"x:{n}"), sp.symbols("d")
    assert (
        sp.expand(
            sum_squared_deviations([*x, sum(x) / n + d])
            - sum_squared_deviations(x)
            - n * d**2 / (n + 1)
        )
        == 0
    )
