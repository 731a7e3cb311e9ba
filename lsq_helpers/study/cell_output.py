"""What a student's cell shows in place of an error that would stop Run All."""

from collections.abc import Collection
from typing import Any, NamedTuple

from IPython.display import display

RUN_CELLS_ABOVE = (
    "**This cell needs a name that Python does not have yet.** If you have not changed the cell, "
    "click on it, choose *Run → Run All Above Selected Cell*, and then run it."
)


class CapturedError(NamedTuple):
    error: BaseException
    traceback_lines: list[str]


def show_markdown(text: str) -> None:
    display({"text/markdown": text, "text/plain": text}, raw=True)


def show_error(captured: CapturedError, exercise: Any) -> None:
    """Show the traceback and its remedy, with the hints and solution of `exercise` if any."""
    from lsq_helpers.exercises.faults import format_code_span
    from lsq_helpers.exercises.remedies import find_remedy, format_error
    from lsq_helpers.exercises.result import Result
    from lsq_helpers.exercises.verdict import Verdict

    display({"text/plain": "\n".join(captured.traceback_lines)}, raw=True)
    description = format_error(captured.error)
    message = (
        f"The cell stopped with {format_code_span(description)}. {find_remedy(description)}".strip()
    )
    if exercise is None:
        show_markdown(f"**✗** {message}")
    else:
        display(Result(exercise, Verdict("wrong", message)))


def show_reverted_names(names: Collection[str]) -> None:
    listed = ", ".join(f"`{name}`" for name in sorted(names))
    show_markdown(
        f"*This cell used the lesson's {listed}, not what you assigned in another cell. To use "
        "your own value, assign it in this cell or choose a name that the lesson does not use.*"
    )
