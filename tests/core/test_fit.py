"""Evaluation of a fit, and its independence from its arguments."""

import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lsq_helpers as lsq
from tests.core.cases import ALL_LINE_FITS, X


@pytest.fixture(params=ALL_LINE_FITS)
def fit_line(request):
    return ALL_LINE_FITS[request.param]


def test_prediction_has_shape_of_new_x():
    line = lsq.fit_line([0, 1], [1, 3])
    assert isinstance(line(2), float)
    assert line([[1, 2], [3, 4]]).tolist() == [[3, 5], [7, 9]]
    columns = [lambda x: x[:, 0], lambda x: x[:, 1]]
    plane = lsq.fit_basis([[1, 0], [0, 1], [1, 1]], [2, 3, 5], columns)
    assert plane([2, 2]) == pytest.approx(10)
    assert_allclose(plane([[2, 2], [1, 0]]), [10, 2])
    with pytest.raises(ValueError, match="2 columns"):
        plane([1, 2, 3])
    with pytest.raises(AttributeError, match="straight line"):
        _ = plane.a


def test_polynomial_prediction_is_accurate_for_timestamps():
    t = np.arange(12.0)
    y = np.cos(t)
    shifted_fit, unshifted_fit = lsq.fit_polynomial(1.7e9 + t, y, 4), lsq.fit_polynomial(t, y, 4)
    assert_allclose(
        shifted_fit(1.7e9 + t + 0.5), np.polyval(np.polyfit(t, y, 4), t + 0.5), rtol=1e-10
    )
    assert_allclose(shifted_fit.band(1.7e9 + t), unshifted_fit.band(t), rtol=1e-11)


def test_fit_copies_its_arguments(fit_line):
    x, y = np.array(X, float), np.array([1.0, 3, 4, 7])
    result = fit_line(x, y)
    assert (x.tolist(), y.tolist()) == (X, [1, 3, 4, 7])
    x[:] = y[:] = 0
    assert (result.x.tolist(), result.y.tolist()) == (X, [1, 3, 4, 7])


@pytest.mark.slow
def test_core_imports_only_numpy():
    code = (
        "import sys, lsq_helpers as lsq; fit = lsq.fit_line(*lsq.spring()); "
        "repr(fit), fit.intervals(), fit.band(1); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in loaded
    assert not {"scipy", "pandas", "matplotlib", "sympy", "IPython"} & set(loaded)
