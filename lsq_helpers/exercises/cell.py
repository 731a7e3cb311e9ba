"""Mistakes that are visible only in the cell's source, since they act before lsq.check runs."""

import ast
import sys
from typing import Any

from .remedies import find_remedy, format_error


def get_running_shell() -> Any:
    """Return the notebook's IPython shell, or None in a script."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def has_caret(shell: Any) -> bool:
    """Return whether the running cell uses ^, with which 9^2 is silently 11."""
    try:
        cell = ast.parse(shell.history_manager.input_hist_parsed[-1])
    except SyntaxError:
        return False
    return any(isinstance(node, ast.BitXor) for node in ast.walk(cell))


def register_error_advice(shell: Any) -> None:
    """Register a hook that shows the remedy for a known error in an exercise's cell."""
    shell.events.register("post_run_cell", _show_error_advice)  # IPython ignores a repeat


def _show_error_advice(result: Any) -> None:
    from IPython.display import Markdown, display

    error = result and (result.error_before_exec or result.error_in_exec)
    remedy = find_remedy(format_error(error)) if error else ""
    if remedy and "lsq.check(" in result.info.raw_cell:
        display(Markdown(f"**✗ The cell stopped before the check.** {remedy}"))
