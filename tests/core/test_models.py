"""Polynomials and user-supplied functions, against exact values."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lsq_helpers as lsq
from tests.exact import solve_exactly


def test_int32_x_does_not_overflow():
    x = np.arange(5, dtype=np.int32) * 20000
    fit = lsq.fit_basis(x, [0, 4, 16, 36, 64], [lambda x: x**2, lambda x: x, lambda x: 1])
    assert fit.coefficients.tolist() == [1e-8, 0, 0]


def test_longley_matches_exact_arithmetic():
    table = lsq.load("longley").astype(float)
    x, y = table.drop(columns="employed"), table["employed"]
    fit = lsq.fit_basis(x, y, [lambda x: 1, *(lambda x, k=k: x[:, k] for k in range(6))])
    assert_allclose(fit.coefficients, solve_exactly([[1] * 16, *x.to_numpy().T], y), rtol=1e-13)


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_fit_polynomial_rejects_overflowing_coefficients(unit):
    with pytest.raises(ValueError, match="Change the units"):
        lsq.fit_polynomial(np.arange(4) * unit, [1, 0, 2, 9], 2)


@pytest.mark.parametrize("repeats", [1, 2, 1000, 10_000])
@pytest.mark.parametrize("x", [[0.1, 0.7], [0, 1, 2], [1e9, 1e9 + 0.3, 1e9 + 1, 1e9 + 7]])
def test_fit_polynomial_rejects_too_few_distinct_x(x, repeats):
    with pytest.raises(ValueError, match=f"at least {len(x) + 1} distinct x .* only {len(x)}"):
        lsq.fit_polynomial(x * repeats, np.arange(len(x) * repeats), len(x))
