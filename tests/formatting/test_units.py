"""Units in labels, and the units of coefficients."""

import pytest

from lsq_helpers.formatting.units import extract_unit, format_unit_product


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("time (s)", "s"),
        ("U[mV]", "mV"),
        ("T / K", "K"),
        ("g (m/s^2)", "m/s²"),
        ("sin(θ)", ""),
        ("Time (s) Run #1", "s"),
        ("c (J/(kg K))", "J/(kg K)"),
        ("ln(U) (V)", "V"),
        ("n", ""),
    ],
)
def test_extract_unit(label, expected):
    assert extract_unit(label) == expected


@pytest.mark.parametrize(
    ("factors", "expected"),
    [
        ([("m/s", 1), ("s", 0)], "m/s"),
        ([("m", 1), ("s", -1)], "m/s"),
        ([("N", 1), ("m²", -2)], "N/(m²)²"),
        ([("s", 1), ("m", -0.5)], "s/√m"),
        ([("Pa", 1), ("L", 1)], "Pa·L"),
        ([("s", -1)], "per s"),
        ([("K", 4)], "K^4"),
        ([], ""),
    ],
)
def test_format_unit_product(factors, expected):
    assert format_unit_product(factors) == expected
