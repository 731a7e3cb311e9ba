"""Standard errors, intervals, bands and R², against statsmodels and exact values."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import lsq_helpers as lsq
from tests.core.cases import LEAST_SQUARES_LINE_FITS


@pytest.fixture(params=LEAST_SQUARES_LINE_FITS)
def fit_line(request):
    return LEAST_SQUARES_LINE_FITS[request.param]


@pytest.mark.parametrize("seed", range(5))
def test_fit_matches_statsmodels(fit_line, seed):
    random = np.random.RandomState(seed)
    x = random.uniform(-3, 9, 4 + 7 * seed)
    y = 2 * x + random.normal(size=len(x))
    fit, reference = fit_line(x, y), sm.OLS(y, np.vander(x, 2)).fit()
    assert_allclose(fit.coefficients, reference.params)
    assert_allclose(fit.residuals, reference.resid)
    assert_allclose(fit.covariance, reference.cov_params())
    assert_allclose(fit.standard_errors, reference.bse)
    assert_allclose([fit.error, fit.r_squared], [reference.ssr, reference.rsquared])
    assert_allclose(fit.intervals(0.99), reference.conf_int(0.01))
    new = np.array([-10, 0, 4.5])
    reference_prediction = reference.get_prediction(np.vander(new, 2))
    assert_allclose(fit(new), reference_prediction.predicted_mean)
    for prediction in (False, True):
        assert_allclose(
            fit.band(new, 0.9, prediction), reference_prediction.conf_int(prediction, 0.1).T
        )


@pytest.mark.parametrize("degree", [1, 3])
def test_weighted_fit_matches_statsmodels(degree):
    random = np.random.RandomState(degree)
    x, y, sigma = random.uniform(0.5, 3, (3, 15))
    fit = lsq.fit_line(x, y, sigma) if degree == 1 else lsq.fit_polynomial(x, y, degree, sigma)
    reference = sm.WLS(y, np.vander(x, degree + 1), sigma**-2).fit(cov_type="fixed scale")
    assert_allclose(fit.covariance, reference.cov_params())
    assert_allclose(fit.residuals, reference.resid)
    assert_allclose([fit.error, fit.r_squared], [reference.ssr, reference.rsquared])
    assert_allclose(fit.intervals(0.95), reference.conf_int())
    with pytest.raises(ValueError, match="sigma of the new measurement"):
        fit.band(1, prediction=True)


def test_errors_are_undefined_without_degrees_of_freedom(fit_line):
    fit = fit_line([1, 3], [2, 8])
    assert fit.coefficients.tolist() == [3, -1]
    assert np.isnan([*fit.standard_errors, *fit.intervals().ravel(), *fit.band(2)]).all()
    assert "standard errors undefined" in repr(fit)
    assert_allclose(fit_line([1, 3], [2, 8], 1).standard_errors, np.sqrt([0.5, 2.5]))


def test_known_sigma_is_not_rescaled(fit_line):
    fit = fit_line([0, 1, 2, 3], [1, 3, 4, 7], 0.5)
    assert_allclose(fit.standard_errors, [0.223607, 0.418330], atol=1e-6)
    assert_allclose(fit.intervals(0.95)[0], 1.9 + np.array([-1, 1]) * 1.959964 * 0.223607, 1e-6)
    assert fit.band(0, prediction=True)[1] == pytest.approx(0.9 + 1.959964 * np.sqrt(0.425))


def test_r_squared_without_constant_is_labeled_uncentered():
    fit = lsq.fit_basis([1, 2, 3], [10, 11, 12], [lambda x: x])
    assert_allclose([*fit.coefficients, fit.r_squared], [34 / 7, 2312 / 2555])
    assert "uncentred R²" in repr(fit)


def test_r_squared_is_centered_when_functions_span_constant():
    x, y = lsq.spring()
    fit = lsq.fit_basis(x, y, [lambda x: x, lambda x: 1 - x])
    assert fit.r_squared == pytest.approx(np.corrcoef(x, y)[0, 1] ** 2)
