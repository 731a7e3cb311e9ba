"""Lesson 13's formulas, the numbers in its prose, and its live figure."""

import numpy as np
import pytest
import statsmodels.api as sm
import sympy as sp
from scipy import stats

import lsq_helpers as lsq
from lsq_helpers import figures, lab_report, sums
from lsq_helpers.sums import n, total

POINTS = [1, 2, 3, 4, 5, 6], [2.3, 2.6, 4.4, 4.7, 6.2, 4.9], [0.4] * 5 + [0.2]


@pytest.mark.parametrize("size", [3, 4, 7])
def test_weighted_formulas_match_exact_matrices(size):
    random = np.random.RandomState(size)
    x, y, w = (sp.Matrix((random.permutation(20)[:size] + 1).tolist()) for _ in range(3))
    A, W, ones = x.row_join(sp.ones(size, 1)), sp.diag(*w), sp.ones(size, 1)
    covariance = (A.T * W * A).inv()
    estimator_matrix = covariance * A.T * W
    x_mean, y_mean = w.dot(x) / sum(w), w.dot(y) / sum(w)
    dx, dy = x - x_mean * ones, y - y_mean * ones
    D = dx.dot(W * dx)
    slope = dx.dot(W * dy) / D
    assert list(estimator_matrix * y) == [slope, y_mean - slope * x_mean]
    assert W * dx / D == estimator_matrix[0, :].T
    assert covariance == estimator_matrix * W.inv() * estimator_matrix.T
    assert (covariance[0, 0], covariance[1, 1]) == (1 / D, 1 / sum(w) + x_mean**2 / D)
    other = sp.diag(*random.randint(1, 20, size).tolist())  # any other weights do worse
    other_estimator = (A.T * other * A).inv() * A.T * other
    assert (other_estimator * W.inv() * other_estimator.T)[0, 0] > 1 / D
    residual_matrix = sp.eye(size) - A * estimator_matrix  # turns the noise into the residuals
    assert (residual_matrix.T * W * residual_matrix * W.inv()).trace() == size - 2


def test_weighted_standard_errors_hold_for_every_n(lesson):
    x, y, w, D, x_mean = lesson.x, lesson.y, lesson.w, lesson.D, lesson.x_mean
    slope_weight = w[n] * (x[n] - x_mean) / D
    intercept_weight = w[n] / total(w[n]) - x_mean * slope_weight
    assert sums.equal(total(slope_weight * y[n]), lesson.slope)
    assert sums.equal(total(intercept_weight * y[n]), lesson.best[lesson.b])
    assert sums.equal([total(slope_weight), total(slope_weight * x[n])], [0, 1])
    assert sums.equal(total(slope_weight**2 / w[n]), 1 / D)
    assert sums.equal(total(intercept_weight**2 / w[n]), 1 / total(w[n]) + x_mean**2 / D)
    assert not sums.equal(total(intercept_weight**2 / w[n]), 1 / total(w[n]))


def test_quoted_example_values_match_data():
    x, y, sigma = lsq.read_table(lab_report.EXAMPLE).dropna().to_numpy().T
    assert len(x) == 13 and set(sigma[25 * x < 10]) == {0.1} and set(sigma[25 * x >= 10]) == {0.6}
    fit = lsq.fit_line(x, y, sigma)
    unweighted_variance = np.sum(((x - x.mean()) * sigma) ** 2) / np.sum((x - x.mean()) ** 2) ** 2
    assert 2.5 < unweighted_variance / fit.standard_errors[0] ** 2 < 3
    assert (round(fit.error, 1), round(stats.chi2.std(11), 1)) == (13.5, 4.7)
    high = lsq.fit_line(x, 1.1 * y, sigma)
    assert (high.a - 25) / high.standard_errors[0] > 6 and stats.chi2.sf(high.error, 11) > 0.1


def test_quoted_solution_values_match_computation():
    curved_fit = lsq.fit_line([0, 1, 2, 3, 4], [0.4, 10.1, 20.0, 30.1, 40.4], 0.01)
    assert (round(curved_fit.r_squared, 5), round(curved_fit.error)) == (0.99986, 1400)
    slopes = np.random.RandomState(0).normal(4.05, 0.06, 100_000)
    assert round(np.std(4 * np.pi**2 / slopes), 2) == 0.14


def get_readout(figure):
    return "; ".join(item.text for item in figure.canvas.scene.readout)


def test_figure_readout_follows_error_bars():
    x, y, sigma = map(np.array, POINTS)
    figure = figures.error_bars(x, y, sigma)
    initial_readout = get_readout(figure)
    assert "± 0.073" in initial_readout
    figure.scale.value = 2
    figure.change(lambda: figure.scene().panels[0].handles[0].move(5, 6, 4.9 + 1.5))
    sigma = np.append(2 * sigma[:5], 1.5)
    reference = sm.WLS(y, sm.add_constant(x), sigma**-2).fit(cov_type="fixed scale")
    assert f"slope {reference.params[1]:.2f} ± {reference.bse[1]:.2f}" in get_readout(figure)
    assert f"χ² = {reference.ssr:.1f}" in get_readout(figure)
    figure.reset()
    assert get_readout(figure) == initial_readout
    figure.change(lambda: figure.resize_bar(5, 6, 1000))
    assert "slope 0.99 ± 0.13" in get_readout(figure)


def test_figure_handles_degenerate_states():
    figure = figures.error_bars(*POINTS)
    figure.change(lambda: figure.resize_bar(0, 1, -50))
    assert figure.sigma[0] > 0 and not figure.canvas.scene.note
    assert "All x are equal" in figures.error_bars([1, 1], [1, 2], 0.5).scene().note
