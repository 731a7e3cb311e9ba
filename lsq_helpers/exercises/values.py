"""Normalized values: an answer as floats, text and nested lists."""

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any

import numpy as np

from .faults import MAX_ENTRY_COUNT, Fault

MAX_DEPTH = 50


def flatten_answer(answer: object) -> list[object]:
    """Return the containers and items of `answer`; raise Fault if there are too many."""
    items = [answer]
    for item in items:  # grows as containers are opened
        children: Iterable[object]
        if isinstance(item, np.ndarray):
            size = item.size
            children = item.flat if item.dtype == object else ()
        elif isinstance(item, list | tuple | set):
            size = len(item)
            children = item
        else:
            continue
        if size > MAX_ENTRY_COUNT or len(items) > 2 * MAX_ENTRY_COUNT:
            raise Fault("large")
        items.extend(children)
    return items


def has_placeholder(answer: object) -> bool:
    """Return whether `answer` is or contains the placeholder `...`."""
    try:
        return any(item is ... for item in flatten_answer(answer))
    except Fault:
        return False


def normalize_value(value: Any) -> Any:
    """Return numbers of any type as floats in nested lists. A one-item list becomes its item."""
    return _normalize_nested(value, itertools.count(), depth=0)


def _normalize_nested(value: Any, entry_counter: Iterator[int], depth: int) -> Any:
    _check_numeric_type(value)
    if hasattr(value, "__array__"):
        array = np.asarray(value)
        if array.size > MAX_ENTRY_COUNT:
            raise Fault("large")
        value = array.tolist()
    if isinstance(value, Iterable):
        items = list(itertools.islice(value, MAX_ENTRY_COUNT + 1))
        if len(items) > MAX_ENTRY_COUNT or depth > MAX_DEPTH:
            raise Fault("large")
        values = [_normalize_nested(item, entry_counter, depth + 1) for item in items]
        return values[0] if len(values) == 1 else values
    if next(entry_counter) >= MAX_ENTRY_COUNT:
        raise Fault("large")
    return _convert_to_float(value)


def _check_numeric_type(value: Any) -> None:
    if value is ...:
        raise Fault("blank")
    if value is None:
        raise Fault("nothing")
    if isinstance(value, str):
        raise Fault("text", repr(value))
    if isinstance(value, Set):
        raise Fault("set")
    if isinstance(value, Mapping | type):
        raise Fault("type", type(value).__name__)
    symbols = getattr(value, "free_symbols", None)
    if symbols:
        raise Fault("symbolic", ", ".join(sorted(map(str, symbols))))


def _convert_to_float(value: Any) -> float:
    if getattr(value, "is_Boolean", False):  # SymPy's true and false
        value = bool(value)
    try:
        if getattr(value, "is_Rational", False):  # SymPy's own conversion is far slower
            return float(value.p / value.q)
        number = complex(value)
    except OverflowError:
        return math.inf
    except TypeError, ValueError:
        raise Fault("type", type(value).__name__) from None
    if math.isnan(number.imag):
        return math.nan
    if number.imag:
        raise Fault("complex")
    return number.real


def flatten_value(value: Any) -> list[Any]:
    """Return the entries of a normalized `value` as a flat list."""
    if not isinstance(value, list):
        return [value]
    return [entry for item in value for entry in flatten_value(item)]


def is_undefined(outcome: Any) -> bool:
    """Return whether `outcome` contains a Fault, a NaN or an infinity."""
    return any(
        isinstance(entry, Fault) or (isinstance(entry, float) and not math.isfinite(entry))
        for entry in flatten_value(outcome)
    )


def describe_shape(value: Any) -> str:
    """Return the shape in words. Values are comparable when their descriptions are equal.

    Handouts store these descriptions, so the wording must not change.
    """
    if not isinstance(value, list):
        return "one option" if isinstance(value, str) else "one number"
    if not any(isinstance(item, list) for item in value):
        noun = "options" if value and isinstance(value[0], str) else "numbers"
        return f"{len(value)} {noun}"
    item_shapes = [describe_shape(item) for item in value]
    if len(set(item_shapes)) == 1:
        return f"{len(value)} rows of {item_shapes[0]}"
    return f"{len(value)} parts ({'; '.join(item_shapes)})"


def format_value(value: Any, digits: int = 7) -> str:
    """Return a normalized `value` as text, with `digits` significant figures."""
    if isinstance(value, list):
        return "[" + ", ".join(format_value(item, digits) for item in value) + "]"
    if isinstance(value, float):
        return f"{value + 0.0:.{digits}g}"  # adding 0.0 turns -0.0 into 0.0
    return str(value)


def negate_value(value: Any) -> Any:
    if isinstance(value, list):
        return [negate_value(item) for item in value]
    return -value if isinstance(value, float) else value


def swap_pair(value: Any) -> Any:
    """Return a list of two items reversed, and any other `value` unchanged."""
    return value[::-1] if isinstance(value, list) and len(value) == 2 else value
