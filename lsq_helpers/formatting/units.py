"""Units of measurement: recognize one, extract it from a label, and format a product."""

import re
from collections.abc import Iterable

UNIT_PATTERN = re.compile(
    r"\(.*\)|\[.*\]|[-%°].?|±.*|(?i:sec|(second|gram|volt|met(er|re))s?|celsius)|inch|ft|atm|h"
    r"|ppm|lux|dB|rpm|[pnμµumckM]?([msgAVNKJWLlΩ]|Hz|Pa|eV|bar|mol|rad|min|deg)([/^²³].*)?"
)
_BRACKETED_PATTERN = re.compile(r"(\s?)[(\[]((?:[^()\[\]]|\([^()]*\))+)[)\]]")
_AFTER_SLASH_PATTERN = re.compile(r"(\s)/\s+(.+)$")
_SUPERSCRIPTS = {"2": "²", "3": "³"}


def extract_unit(label: str) -> str:
    """Return the unit in an axis label, or "" if there is none.

    >>> [extract_unit(label) for label in ("time (s)", "U[mV]", "T / K", "sin(θ)")]
    ['s', 'mV', 'K', '']
    """
    matches = _BRACKETED_PATTERN.findall(label) or _AFTER_SLASH_PATTERN.findall(label)
    if not matches:
        return ""
    leading_space, unit = matches[-1]
    if not leading_space and not UNIT_PATTERN.fullmatch(unit):
        return ""
    return re.sub(r"\^([23])(?![\d.])", lambda match: _SUPERSCRIPTS[match[1]], unit.strip())


def format_unit_product(factors: Iterable[tuple[str, float]]) -> str:
    """Return the product of (unit, exponent) pairs.

    >>> format_unit_product([("m/s", 1), ("s", -2)])
    '(m/s)/s²'
    """
    factors = [(unit, exponent) for unit, exponent in factors if exponent]
    if len(factors) == 1 and factors[0][1] == 1:
        return factors[0][0]
    numerator = [_format_power(unit, exponent) for unit, exponent in factors if exponent > 0]
    denominator = [_format_power(unit, -exponent) for unit, exponent in factors if exponent < 0]
    if denominator and not numerator:
        return "per " + "·".join(denominator)
    return "/".join(["·".join(numerator), *denominator])


def _format_power(unit: str, exponent: float) -> str:
    simple_unit = re.fullmatch(r"(?:[^\W\d²³]+|°\w?|\S)([²³]?)", unit)
    if not simple_unit or (simple_unit[1] and exponent != 1):
        unit = f"({unit})"
    if exponent == 0.5:
        return f"√{unit}"
    digits = f"{exponent:g}"
    return unit if exponent == 1 else unit + _SUPERSCRIPTS.get(digits, f"^{digits}")


def split_label(label: str) -> tuple[str, str]:
    """Return the name and the unit of a label such as "g (m/s²)". The unit may be empty."""
    match = re.fullmatch(r"(.+?)\s+[(\[](.*)[)\]]", label.strip())
    return (match[1], match[2]) if match else (label.strip(), "")


def remove_unit(label: str) -> str:
    """Return "time" for "time (s)", "time[s]" or "time / s"."""
    if not extract_unit(label):
        return label
    return re.sub(r"\s*[(\[].*[)\]]|\s/\s.*", "", label).strip() or label
