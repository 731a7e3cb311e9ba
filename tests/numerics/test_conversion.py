"""Every container of numbers gives the right value, or an error that names the cause."""

from datetime import date
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy as sp

import lsq_helpers as lsq
from tests.core.cases import ALL_LINE_FITS, X, Y


@pytest.fixture(params=ALL_LINE_FITS)
def fit_line(request):
    return ALL_LINE_FITS[request.param]


@pytest.mark.parametrize(
    "x",
    [
        tuple(X),
        range(4),
        np.array(X, dtype=np.uint8),
        np.array(X, dtype=np.float32),
        pd.Series(X, index=[9, 7, 8, 3]),
        pd.Series(X, dtype="Int64"),
        [0, Fraction(1), Decimal(2), sp.Integer(3)],
        np.ma.array(X),
    ],
)
def test_fit_accepts_any_numeric_container(fit_line, x):
    assert fit_line(x, Y).coefficients == pytest.approx([2, 1])


NANOSECONDS = [1_700_000_000 * 10**9 + 1000 * k for k in range(4)]


LONG_INTEGERS = [
    np.array(NANOSECONDS, dtype=np.uint64),
    np.array(NANOSECONDS, dtype=float),
    np.array(NANOSECONDS, dtype=np.longdouble),
    np.array([1_700_000_000 + 1000 * k for k in range(4)], dtype=np.float32),
    [-value for value in NANOSECONDS],
    [1.7e18, *NANOSECONDS[1:]],
    pd.Series(NANOSECONDS, dtype="Int64"),
    pd.Series([*NANOSECONDS, None]).dropna(),
    pd.Series([*NANOSECONDS, None], dtype=object).dropna(),
    *([convert(value) for value in NANOSECONDS] for convert in (Decimal, Fraction, sp.Integer)),
    [Decimal(value) / 10**9 for value in NANOSECONDS],
    [10**20 + k for k in range(4)],
]


INVALID_VALUES = [
    ([0, 1, np.nan, 3], "missing value at index 2"),
    ([0, 1, None, 3], "missing value at index 2"),
    ([0, 1, pd.NA, 3], "missing value at index 2"),
    (pd.Series([0, 1, None, 3], dtype="Int64"), "missing value at index 2"),
    (np.ma.array(X, mask=[0, 0, 1, 0]), "missing value at index 2"),
    ([0, 1, np.inf, 3], "infinite value at index 2"),
    ([], "empty"),
    ([0, 1, "two", 3], "text 'two' at index 2"),
    (pd.Series(["0", "1", "2..0", "3"]), "text '2..0' at index 2"),
    ([0, 1, 2j, 3], "real numbers"),
    ([0, 1, sp.Symbol("k"), 3], "index 2"),
    ({0, 1, 2, 3}, "list of numbers"),
    (..., "list of numbers"),
    (5, "single number"),
    ([[0, 1], [2], 3, 4], "same length"),
    ([0, 1, 2], "same length"),
    (pd.date_range("2020-01-01", periods=4), "dates or times"),
    ([date(2020, 1, day) for day in range(1, 5)], "dates or times"),
    (1_700_000_000 * 10**9 + 1000 * np.arange(4), "Subtract the first value"),
    ([10**20 + 1000 * k for k in range(4)], "Subtract the first value"),
    *((values, "Subtract the first value") for values in LONG_INTEGERS),
]


@pytest.mark.parametrize(("values", "message"), INVALID_VALUES)
def test_fit_rejects_invalid_values(fit_line, values, message):
    for x, y in [(values, Y), (X, values)]:
        with pytest.raises(ValueError, match=message):
            fit_line(x, y)


@pytest.mark.parametrize("other_column", [[1, 0, 2, 5], [1.5, 0, 2, 5]])
def test_fit_basis_rejects_long_integers_in_one_column(other_column):
    table = pd.DataFrame({"other": other_column, "t": NANOSECONDS})
    with pytest.raises(ValueError, match="Subtract the first value"):
        lsq.fit_basis(table, Y, [lambda x: x[:, 1], lambda x: 1])


def test_fit_lines_rejects_rounded_long_integers():
    rounded = np.array(NANOSECONDS, dtype=float)
    for x, ys in [(rounded, [Y]), (X, [rounded])]:
        with pytest.raises(ValueError, match="Subtract the first value"):
            lsq.fit_lines(x, ys)


@pytest.mark.parametrize(
    ("x", "slope"),
    [
        ([2**60 + 1024 * k for k in X], 2 / 1024),
        ([1_700_000_000 * 10**9 + 10**12 * k + 1 for k in X], 2e-12),
        ([1.7e18 + 1e9 * k for k in X], 2e-9),
        ([Decimal("1700000000.1") + k for k in X], 2),
    ],
)
def test_fit_accepts_long_numbers_that_floats_resolve(fit_line, x, slope):
    assert fit_line(x, Y).coefficients[0] == pytest.approx(slope, rel=1e-9, abs=0)
