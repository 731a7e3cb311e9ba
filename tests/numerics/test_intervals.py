"""Critical values against SciPy."""

import math

import pytest
from scipy import stats

import lsq_helpers as lsq
from lsq_helpers.numerics.intervals import compute_critical_value
from tests.core.cases import X, Y


@pytest.mark.parametrize(
    "degrees_of_freedom", [1, 2, 3, 4, 5, 98, 1999, 2000, 2001, 10**7, math.inf]
)
@pytest.mark.parametrize("level", [0.01, 0.5, 0.6827, 0.95, 0.99, 0.9999])
def test_critical_value_matches_scipy(level, degrees_of_freedom):
    expected = stats.t.isf((1 - level) / 2, degrees_of_freedom)
    assert compute_critical_value(level, degrees_of_freedom) == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize("level", [0, 1, 99, "95%"])
def test_intervals_reject_invalid_level(level):
    with pytest.raises(ValueError, match=f"level .* {level!r}"):
        lsq.fit_line(X, Y).intervals(level)
