"""Lesson 12's formulas, and the numbers in its prose that no output shows."""

import numpy as np
import pytest
import statsmodels.api as sm
import sympy as sp
from pytest import approx
from scipy import stats

import lsq_helpers as lsq
from lsq_helpers.lessons.registry import check
from tests.lessons.prose import assert_quoted

PARENTS, CHILD = lsq.load("galton").to_numpy().T


def fit_reference_line(x, y):
    return sm.OLS(np.asarray(y, float), sm.add_constant(np.asarray(x, float))).fit()


def compute_leverages(fit):
    return fit.get_influence().hat_matrix_diag


def compute_principal_slope(x, y):
    run, rise = np.linalg.eigh(np.cov(x, y)).eigenvectors[:, -1]
    return rise / run


@pytest.mark.parametrize("N", [3, 4, 8])
def test_leverage_and_held_out_residual_formulas_are_exact(N):
    x = sp.Matrix(np.random.RandomState(N).permutation(20)[:N])
    y, A = sp.Matrix(sp.symbols(f"y:{N}")), x.row_join(sp.ones(N, 1))
    fitted, dx = A * A.pinv() * y, x - sum(x) / N * sp.ones(N, 1)
    h = [sp.Rational(1, N) + dx[n] ** 2 / dx.dot(dx) for n in range(N)]
    assert [fitted[n].diff(y[n]) for n in range(N)] == h and sum(h) == 2
    held_out_residual = y[0] - (A[0, :] * A[1:, :].pinv() * y[1:, :])[0]
    assert sp.expand(held_out_residual - (y[0] - fitted[0]) / (1 - h[0])) == 0


def test_isolated_anscombe_point_has_unit_leverage():
    table = lsq.load("anscombe")
    fit, isolated_index = fit_reference_line(table["x4"], table["y4"]), table["x4"].argmax()
    assert (compute_leverages(fit)[isolated_index], fit.resid[isolated_index]) == approx(
        (1, 0), abs=1e-9
    )


def test_stars_of_high_leverage_are_the_giants():
    fit = fit_reference_line(*lsq.load("stars_cyg_ob1").to_numpy().T)
    (giants,) = np.nonzero(compute_leverages(fit) > 3 * 2 / 47)
    assert list(giants + 1) == [11, 20, 30, 34]
    assert not set(abs(fit.resid).argsort()[-2:]) & set(giants)


def test_quoted_held_out_errors_match_numpy():
    x, y = lsq.spring()
    is_training = np.arange(100) % 9 == 0
    fits = [
        np.polynomial.Chebyshev.fit(x[is_training], y[is_training], degree) for degree in range(12)
    ]
    held_out = [np.sqrt(np.mean((y - fit(x))[~is_training] ** 2)) for fit in fits]
    assert held_out[2:4] == approx([held_out[1]] * 2, abs=0.05) and held_out[11] > held_out[0]
    assert_quoted("12", f"{held_out[1]:.1f} N at degree 1", f"climbs to {held_out[11]:.0f} N")

    influences = [
        sm.OLS(y[is_training], np.vander(x[is_training] / 25, k + 1)).fit() for k in range(7)
    ]
    left_out = [np.sqrt(fit.get_influence().ess_press / 12) for fit in influences]
    assert np.argmin(left_out) in (1, 2) and left_out[6] > 1.5 * min(left_out)


def test_quoted_forecasts_match_numpy():
    year, ppm = lsq.load("mauna_loa_co2").to_numpy().T
    is_before_1980 = year < 1980
    forecasts = [
        np.polynomial.Polynomial.fit(year[is_before_1980], ppm[is_before_1980], k)(2001.5)
        for k in range(1, 5)
    ]
    last, first = ppm[year >= 2001].mean(), ppm[year < 1959].mean()
    assert np.ptp(forecasts[1:]) == approx(50, abs=1) and 51 < last - first < 57
    assert_quoted(
        "12", f"was {last:.0f} ppm", "{:.0f}, {:.0f}, {:.0f} and {:.0f}".format(*forecasts)
    )


def test_log_fit_claims_match_statsmodels_and_simulation():
    table = lsq.load("mammals")
    ratios = np.exp(fit_reference_line(np.log(table["body_kg"]), np.log(table["brain_g"])).resid)
    assert_quoted("12", f"{len(table)} mammals", f"the ratios average {ratios.mean():.2f}")
    noise = np.random.RandomState(0).normal(0, 0.02, 100_000)
    assert np.log(0.2 + noise).var() / np.log(10 + noise).var() == approx(2500, 0.05)


def test_forward_and_reverse_slopes_match_correlation():
    forwards, backwards = stats.linregress(PARENTS, CHILD), stats.linregress(CHILD, PARENTS)
    rho, scale_ratio = forwards.rvalue, CHILD.std() / PARENTS.std()
    assert (forwards.slope, backwards.slope) == approx((rho * scale_ratio, rho / scale_ratio))
    assert stats.linregress(stats.zscore(PARENTS), stats.zscore(CHILD)).slope == approx(rho)
    assert_quoted(
        "12",
        f"{len(CHILD)} grown children",
        f"here {forwards.slope * backwards.slope:.2f}",
        f"only {np.sum(PARENTS > 72)} of the children",
    )


def test_principal_axis_is_steeper_than_fit():
    a, b, x, y = sp.symbols("a b x y", real=True)
    along = (x + a * (y - b)) / (1 + a**2)  # the foot of the perpendicular
    assert sp.cancel((x - along) + a * (y - a * along - b)) == 0
    squared_distance = (x - along) ** 2 + (y - a * along - b) ** 2
    assert sp.cancel(squared_distance - (y - a * x - b) ** 2 / (1 + a**2)) == 0

    assert compute_principal_slope(PARENTS, CHILD) == approx(2.02, abs=0.005)
    assert compute_principal_slope(PARENTS, 2 * CHILD) != approx(
        2 * compute_principal_slope(PARENTS, CHILD), 0.1
    )
    for x, y in np.random.RandomState(0).normal(size=(50, 2, 10)):
        assert (
            1
            < compute_principal_slope(x, y) / np.polyfit(x, y, 1)[0]
            < stats.pearsonr(x, y).statistic ** -2
        )
    assert stats.pearsonr(*lsq.spring()).statistic ** -2 < 1.02


def test_exercise_answers_match_independent_computation():
    assert check(
        "four_leverages", compute_leverages(fit_reference_line([0, 1, 2, 9], [1, 5, 2, 3]))
    ).passed
    fit = fit_reference_line([0, 1, 2, 3, 20], [0, 1, 2, 3, 0])
    assert (fit.params[1], fit.resid[4]) == approx((-0.06, -0.29), abs=0.005)
    assert compute_leverages(fit)[4] == approx(0.986, abs=0.0005) and abs(fit.resid[:4]).min() > 0.4
