"""Calls a student's function once, and turns its result or its exception into an outcome."""

import copy
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from .faults import Fault
from .remedies import format_error
from .values import normalize_value


def convert_to_array(value: Any) -> Any:
    """Return a list of numbers as a float array, and any other `value` unchanged."""
    if not isinstance(value, list):
        return value
    try:
        return np.array(value, dtype=float)
    except TypeError, ValueError:
        return value


def observe_call(function: Callable[..., Any], arguments: list[Any]) -> Any:
    """Return the outcome of one call. If `function` raises on arrays, retry it with lists."""
    outcome = _call_on_copies(function, arguments)
    if isinstance(outcome, Fault) and outcome.kind == "raises":
        lists = [value.tolist() if isinstance(value, np.ndarray) else value for value in arguments]
        retry_outcome = _call_on_copies(function, lists)
        if not isinstance(retry_outcome, Fault):
            return retry_outcome
    return outcome


def _call_on_copies(function: Callable[..., Any], arguments: list[Any]) -> Any:
    copies = copy.deepcopy(arguments)
    try:
        value = normalize_value(function(*copies))
    except Fault as fault:
        return fault
    except (Exception, SystemExit) as error:
        if not _accepts_arguments(function, arguments):
            return Fault("arguments", str(len(arguments)))
        return Fault("raises", format_error(error))
    for original, passed in zip(arguments, copies, strict=True):
        if isinstance(original, np.ndarray | list) and not _is_unchanged(original, passed):
            return Fault("changes input")
    return value


def _is_unchanged(original: Any, passed: Any) -> bool:
    if isinstance(original, list):
        if len(original) != len(passed):
            return False
        return all(map(_is_unchanged, original, passed, strict=True))
    if callable(original):
        return True
    return np.array_equal(original, passed, equal_nan=not isinstance(original, str))


def _accepts_arguments(function: Callable[..., Any], arguments: list[Any]) -> bool:
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        return False
    except ValueError:  # some built-in functions have no signature
        pass
    return True
