"""The solver's accuracy on ill-conditioned systems, against exact arithmetic."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lsq_helpers as lsq
from lsq_helpers.numerics import linear_system
from tests.core.cases import make_ill_conditioned_case
from tests.exact import solve_exactly, solve_polynomial_exactly


@pytest.mark.parametrize("seed", range(100))
def test_fit_polynomial_has_13_correct_digits(seed):
    case = make_ill_conditioned_case(seed)
    fit = lsq.fit_polynomial(*case)
    assert_allclose(fit.coefficients, solve_polynomial_exactly(*case), rtol=1e-13)


@pytest.mark.parametrize("seed", range(40))
def test_nearly_dependent_columns_keep_13_digits(seed):
    random = np.random.RandomState(seed)
    x = random.normal(size=(20, 1)) + 10.0 ** -random.randint(9) * random.normal(size=(20, 3))
    x = (x + random.choice([0, 100])) * 10.0 ** random.randint(-9, 9, 3)
    y = random.normal(size=20)
    functions = [lambda x, k=k: x[:, k] for k in range(3)] + [lambda x: 3.0] * (seed % 2)
    columns = [*x.T] + [[3.0] * 20] * (seed % 2)
    assert_allclose(
        lsq.fit_basis(x, y, functions).coefficients, solve_exactly(columns, y), rtol=1e-13
    )


def test_large_residuals_do_not_perturb_coefficients():
    x = np.arange(21.0)
    # Sixth differences vanish on every quintic, so this pattern is perpendicular to the model.
    residuals = np.convolve(np.random.RandomState(0).randint(-(10**6), 10**6, 15), np.poly([1] * 6))
    fit = lsq.fit_polynomial(x, np.polyval([1] * 6, x) + residuals, 5)
    assert_allclose(fit.coefficients, 1, rtol=1e-14)
    assert_allclose(fit.residuals, residuals, rtol=1e-13)


@pytest.mark.parametrize("seed", range(12))
def test_block_size_does_not_affect_accuracy(seed, monkeypatch):
    monkeypatch.setattr(linear_system, "BLOCK_SIZE", 3)
    test_fit_polynomial_has_13_correct_digits(seed)


def test_large_noise_free_system_is_solved_exactly():
    x = np.arange(25_001)
    fit = lsq.fit_polynomial(x, 3 * x**3 - 7 * x + 2, 3)
    assert fit.coefficients.tolist() == [3, 0, -7, 2]


def test_well_conditioned_system_skips_double_double(monkeypatch):
    monkeypatch.delattr(linear_system.LinearSystem, "compute_precise_gradient")
    random = np.random.RandomState(1)
    x = random.uniform(0, 10, 10_000)
    y = 3 - 2 * x + x**2 / 2 + random.normal(size=len(x))
    assert_allclose(lsq.fit_polynomial(x, y, 2).coefficients, np.polyfit(x, y, 2), rtol=1e-10)
