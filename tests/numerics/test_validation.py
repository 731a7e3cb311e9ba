"""Arguments that do not match one another raise an error that names them."""

import numpy as np
import pandas as pd
import pytest

import lsq_helpers as lsq
from tests.core.cases import ALL_LINE_FITS, X, Y


@pytest.fixture(params=ALL_LINE_FITS)
def fit_line(request):
    return ALL_LINE_FITS[request.param]


def test_fit_rejects_series_with_different_indexes(fit_line):
    with pytest.raises(ValueError, match="different indexes"):
        fit_line(pd.Series(X), pd.Series(Y, index=[3, 2, 1, 0]))


@pytest.mark.parametrize("point_count", [3, 30_001])
def test_fit_rejects_constant_x(fit_line, point_count):
    with pytest.raises(ValueError, match="all x are equal|linearly dependent"):
        fit_line([0.1] * point_count, np.arange(point_count))


@pytest.mark.parametrize("name", ["line", "polynomial", "basis"])
@pytest.mark.parametrize(
    ("sigma", "message"),
    [
        (0, "positive"),
        ([1, 1, -1, 1], "positive, but it is -1 at index 2"),
        ([1, 1], "one for each of the 4 points"),
        (np.nan, "missing"),
        (pd.Series([1, 2, 3, 4], index=[3, 2, 1, 0]), "different indexes"),
    ],
)
def test_fit_rejects_invalid_sigma(name, sigma, message):
    with pytest.raises(ValueError, match=message):
        ALL_LINE_FITS[name](pd.Series(X), pd.Series(Y), sigma=sigma)


@pytest.mark.parametrize("degree", [-1, 1.5, "2", True])
def test_fit_polynomial_rejects_invalid_degree(degree):
    with pytest.raises(ValueError, match=f"degree .* {degree!r}"):
        lsq.fit_polynomial(X, Y, degree)
