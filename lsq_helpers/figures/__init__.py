"""Static and live figures. Use `from lsq_helpers import figures`.

This package is the engine. Each lesson's own figures are in `lessons/lessonNN/figures.py`, which
lists them in `FIGURES`, and are imported when `figures.NAME` is first used.
"""

import pkgutil
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from .palette import ABSOLUTE, DATA, FIT, GUESS, INK, MUTED, RESIDUAL, TRUTH

__all__ = ["ABSOLUTE", "DATA", "FIT", "GUESS", "INK", "MUTED", "RESIDUAL", "SPRING", "TRUTH"]

SPRING = ("displacement x (m)", "force y (N)")  # axis labels for `lsq.spring()`

_PLOT_FUNCTION_NAMES = ("axes", "show", "plot_fit")  # deferred, because they import matplotlib


def _iterate_lesson_figures() -> Iterator[tuple[str, type]]:
    """Yield the name and class of each lesson's figures, importing one lesson at a time."""
    lessons = import_module("lsq_helpers.lessons")
    for lesson in pkgutil.iter_modules(lessons.__path__, prefix=f"{lessons.__name__}."):
        module_name = f"{lesson.name}.figures"
        if lesson.ispkg and find_spec(module_name):
            yield from import_module(module_name).FIGURES.items()


def _get_deferred_names() -> list[str]:
    return [*_PLOT_FUNCTION_NAMES, *(name for name, _ in _iterate_lesson_figures())]


def __getattr__(name: str) -> Any:
    if name in _PLOT_FUNCTION_NAMES:
        return getattr(import_module(".plots", __name__), name)
    # IPython probes for private attributes, and `from . import` probes for submodules.
    if name.startswith("_") or find_spec(f"{__name__}.{name}"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    for figure_name, figure_class in _iterate_lesson_figures():
        if figure_name == name:
            return figure_class
    names = ", ".join(_get_deferred_names())
    raise AttributeError(f"No figure is named {name!r}. Use one of: {names}.")


def __dir__() -> list[str]:
    return [*__all__, *_get_deferred_names()]
