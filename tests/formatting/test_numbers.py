"""Numbers as text."""

from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_helpers.formatting.numbers import format_number, format_with_uncertainty


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [
        (4.992117, 0.067236, "4.992 ± 0.067"),
        (0.477671, 1.086936, "0.5 ± 1.1"),
        (-0.001, 0.996, "0.0 ± 1.0"),
        (56737.4, 723, "56740 ± 720"),
        (6.6743e-11, 1.5e-15, "(6.67430 ± 0.00015)e-11"),
        (3, np.nan, "3 ± undefined"),
    ],
)
def test_value_is_rounded_to_its_uncertainty(value, error, text):
    assert format_with_uncertainty(value, error) == text


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.floats(-1e300, 1e300), st.integers(1, 15))
def test_format_number_keeps_requested_digits(value, digits):
    assert Decimal(format_number(value, digits)) == Decimal(f"{value:.{digits - 1}e}")
