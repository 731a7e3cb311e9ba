"""Simulated experiments, against single fits and NumPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lsq_helpers as lsq
from tests.core.cases import X, Y


@pytest.mark.parametrize("offset", [0, 1.7e9])
def test_fit_lines_matches_single_fits(offset):
    x = offset + np.arange(40.0)
    ys = lsq.simulate(x, 2, 1, 3, repeats=2000)
    fits = lsq.fit_lines(x, ys)
    assert_allclose(fits.a, np.polyfit(x - offset, (ys - 2 * offset).T, 1)[0])
    for k in (0, 750, 751, 1999):
        single_fit = lsq.fit_line(x, ys[k])
        assert_allclose(
            [fits.b[k], fits.error[k], fits.noise[k]],
            [single_fit.b, single_fit.error, single_fit.noise],
        )
        assert_allclose(fits.intervals(0.9)[k], single_fit.intervals(0.9))
    assert np.std(fits.a) == pytest.approx(3 / np.sqrt(40 * x.var()), rel=0.05)


@pytest.mark.parametrize(
    ("ys", "message"), [([Y, [1, 2, np.nan, 4]], "ys .* row 1, column 2"), (Y, r"ys .* \(4,\)")]
)
def test_fit_lines_rejects_invalid_ys(ys, message):
    with pytest.raises(ValueError, match=message):
        lsq.fit_lines(X, ys)


@pytest.mark.parametrize("noise", [-1, [1, 2]])
def test_simulate_rejects_invalid_noise(noise):
    with pytest.raises(ValueError, match="noise"):
        lsq.simulate(X, 1, 0, noise, repeats=2)
