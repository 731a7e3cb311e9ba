"""Numbers and axis labels as text in a figure."""

import math
from collections.abc import Sequence

from lsq_helpers.formatting.numbers import format_number

Labels = Sequence[str]


def number(value: float, digits: int = 4) -> str:
    """Format a number, with a Unicode minus sign.

    Parameters
    ----------
    value : float
        The number.
    digits : int
        The number of significant digits.

    Examples
    --------
    >>> number(-3.14159)
    '−3.142'
    """
    return format_number(value, digits).replace("e+", "e").replace("-", "−")


def rounded(value: float, scale: float) -> str:
    """Format a number to a fixed decimal place, so that rounding error prints as 0.

    Parameters
    ----------
    value : float
        The number.
    scale : float
        A typical magnitude. `value` is rounded at the fourth significant digit of `scale`.

    Examples
    --------
    >>> rounded(3.14159, scale=10), rounded(1e-16, scale=10)
    ('3.14', '0')
    """
    if not (0 < scale < math.inf and math.isfinite(value)):
        return number(value)
    decimal_count = 3 - math.floor(math.log10(scale))
    return number(round(float(value), decimal_count), 15)


def format_signed_term(text: str) -> str:
    """Return the formatted number `text` as a later term of a sum: "+ 3" or "− 3"."""
    return f"− {text[1:]}" if text.startswith("−") else f"+ {text}"


def validate_labels(labels: Labels) -> tuple[str, str]:
    """Return `labels` as a pair of strings, or raise ValueError."""
    if isinstance(labels, str) or len(labels) != 2:
        raise ValueError(f'labels must be a pair; got {labels!r}. Pass ("x label", "y label").')
    return str(labels[0]), str(labels[1])
