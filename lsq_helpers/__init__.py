"""The helper package of the course on least squares. Use it as `import lsq_helpers as lsq`."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from .core.absolute import fit_line_absolute
from .core.curve import fit_curve
from .core.experiments import fit_lines, simulate
from .core.line import fit_line
from .core.models import fit_basis, fit_polynomial
from .core.statistics import (
    absolute_error,
    mean,
    mean_absolute_deviation,
    squared_error,
    standard_deviation,
    variance,
)
from .data.datasets import load, spring

if TYPE_CHECKING:
    from .lessons.registry import check
    from .study.practice import draw_problem, start_practice
    from .study.progress_view import show_progress
    from .tables.reader import read_table

__all__ = [
    "absolute_error",
    "check",
    "draw_problem",
    "fit_basis",
    "fit_curve",
    "fit_line",
    "fit_line_absolute",
    "fit_lines",
    "fit_polynomial",
    "load",
    "mean",
    "mean_absolute_deviation",
    "read_table",
    "show_progress",
    "simulate",
    "spring",
    "squared_error",
    "standard_deviation",
    "start_practice",
    "variance",
]

# These import large libraries, so each is imported on first use.
_LAZY_MODULES = {
    "draw_problem": ".study.practice",
    "start_practice": ".study.practice",
    "show_progress": ".study.progress_view",
    "check": ".lessons.registry",
    "read_table": ".tables.reader",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY_MODULES:
        raise AttributeError(f"module 'lsq_helpers' has no attribute {name!r}")
    return getattr(import_module(_LAZY_MODULES[name], __name__), name)


def __dir__() -> list[str]:
    return __all__


# In a notebook, keep a student's answers from changing or stopping a lesson's own cells.
if "IPython" in sys.modules and sys.modules["IPython"].get_ipython() is not None:
    import_module(".study.isolation", __name__).install_isolation(
        sys.modules["IPython"].get_ipython()
    )
