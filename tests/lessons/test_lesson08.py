"""Lesson 8's formulas, and the numbers in its prose that no output shows."""

import numpy as np
import pytest
import statsmodels.api as sm
import sympy as sp

import lsq_helpers as lsq
from tests.lessons.prose import assert_quoted

YEAR, CO2 = lsq.load("mauna_loa_co2").to_numpy().T


def build_design_matrix(t):
    waves = [wave(turns * 2 * np.pi * t) for turns in (1, 2) for wave in (np.sin, np.cos)]
    return np.column_stack([t**0, t, t**2, *waves])


def fit_columns(*columns):
    return sm.OLS(CO2, build_design_matrix(YEAR - 1980)[:, columns]).fit()


@pytest.mark.parametrize(("points", "size"), [(3, 1), (3, 2), (5, 3), (6, 4)])
def test_general_equations_hold_exactly(points, size):
    random = np.random.RandomState(size)
    A, y = (sp.Matrix(random.randint(-9, 10, (points, width))) for width in (size, 1))
    a = sp.Matrix(sp.symbols(f"a:{size}"))
    error = (y - A * a).T * (y - A * a)
    assert (error.jacobian(a).T - 2 * (A.T * A * a - A.T * y)).expand().is_zero_matrix

    weights = (A.T * A).inv() * A.T
    residuals = y - A * weights * y
    shift = A * (a - weights * y)
    assert (error - residuals.T * residuals - shift.T * shift).expand().is_zero_matrix
    assert weights * A == sp.eye(size)
    assert weights * weights.T == (A.T * A).inv()
    residual_matrix = sp.eye(points) - A * weights  # turns the noise into the residuals
    assert (residual_matrix.T * residual_matrix).trace() == points - size


def test_shifted_sine_is_a_sine_plus_a_cosine():
    angle, phase = sp.symbols("angle phase")
    parts = sp.cos(phase) * sp.sin(angle) + sp.sin(phase) * sp.cos(angle)
    assert sp.expand_trig(sp.sin(angle + phase)) == parts


def test_quoted_co2_values_match_statsmodels():
    line, five, seven = (fit_columns(*range(size)) for size in (2, 5, 7))
    level, slope, curvature, sine, cosine = five.params
    rms = [np.sqrt(fit.ssr / len(CO2)) for fit in (line, five, seven)]
    assert_quoted(
        "08",
        f"{len(CO2):,} weekly readings",
        f"stood at {level:.1f} ppm",
        f"{slope - 40 * curvature:.1f} ppm a year in 1960 and {slope + 40 * curvature:.1f} in 2000",
        f"{np.hypot(sine, cosine):.1f}$ ppm, or {2 * np.hypot(sine, cosine):.1f} ppm",
        rf"{sine:.3f}\sin 2\pi t - {-cosine:.3f}\cos 2\pi t",
        f"{rms[0]:.2f} ppm to {rms[1]:.2f}",
        f"takes it to {rms[2]:.2f}",
        f"is {np.corrcoef(five.resid[:-1], five.resid[1:])[0, 1]:.2f} out of",
    )
    assert np.mean(five.resid[YEAR > 1995] < 0) > 0.6  # the curve is mostly high at the end


def test_sine_then_square_reduce_error_most():
    assert sorted(range(2, 7), key=lambda k: fit_columns(0, 1, k).ssr)[:2] == [3, 2]


def test_seasonal_maximum_matches_quoted_days():
    days = build_design_matrix(np.arange(365) / 365)
    simple = days[:, 3:5] @ fit_columns(*range(5)).params[3:]
    asymmetric = days[:, 3:] @ fit_columns(*range(7)).params[3:]
    assert simple.argmax() == 113
    assert 130 <= asymmetric.argmax() <= 140  # the middle of May
    assert 0 < asymmetric.argmin() - asymmetric.argmax() < 365 / 2


def test_acid_concentration_correlates_with_air_flow():
    plant = lsq.load("stackloss")
    assert plant["acid_conc"].corr(plant["air_flow"]) > 0.45
    inputs = sm.add_constant(plant[["air_flow", "acid_conc"]])
    assert -1 < sm.OLS(plant["stack_loss"], inputs).fit().tvalues["acid_conc"] < 0


def test_orthogonal_columns_can_be_fitted_one_at_a_time():
    A = sp.Matrix([[1, x, sp.Rational(x**2 - 5, 4)] for x in (-3, -1, 1, 3)])
    remainder = y = sp.Matrix(sp.symbols("y:4"))
    for k, coefficient in enumerate((A.T * A).solve(A.T * y)):
        single_coefficient = A[:, k].dot(remainder) / A[:, k].dot(A[:, k])
        assert sp.expand(single_coefficient - coefficient) == 0
        remainder = remainder - single_coefficient * A[:, k]
