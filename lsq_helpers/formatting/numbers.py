"""Format numbers, alone or with their uncertainty."""

import math
import re
from decimal import Decimal


def format_number(value: float, digits: int = 5) -> str:
    """Return `value` to `digits` significant digits, without trailing zeros.

    >>> format_number(1234.5678), format_number(0.5), format_number(float("nan"))
    ('1234.6', '0.5', 'undefined')
    """
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "too large to show"
    text = repr(float(value)) if digits > 15 else f"{value:.{digits}g}"
    rounded = Decimal(text).normalize()
    if not rounded:
        return "0"
    return f"{rounded:f}" if -5 < rounded.adjusted() < max(digits, 6) else f"{rounded:e}"


def format_with_uncertainty(value: float, error: float) -> str:
    """Return `error` to two significant digits, and `value` to the same decimal place.

    >>> format_with_uncertainty(4.992117, 0.067236)
    '4.992 ± 0.067'
    """
    if not 0 < error < math.inf:
        return f"{format_number(value, 7)} ± {format_number(error)}"
    rounded_error = Decimal(f"{error:.1e}")
    last_exponent = rounded_error.adjusted() - 1
    rounded = Decimal(round(Decimal(value).scaleb(-last_exponent))).scaleb(last_exponent)
    exponent = max(abs(rounded), rounded_error).adjusted()
    if -4 < exponent < 6 or last_exponent <= 0 <= exponent:
        return f"{rounded:f} ± {rounded_error:f}"
    return f"({rounded.scaleb(-exponent):f} ± {rounded_error.scaleb(-exponent):f})e{exponent}"


def typeset_exponents(text: str) -> str:
    """Replace each exponent such as `e-11` in formatted numbers with a LaTeX power of ten."""
    return re.sub(r"e\+?(-?\d+)", r" \\times 10^{\1}\\,", text)
