"""Run a lesson so that no exercise or scratch cell can change or stop the lesson's own cells.

Importing lsq_helpers in IPython wraps the shell's `run_cell_async`, through which both ipykernel
and JupyterLite's kernel run cells. The wrapper changes nothing until it recognises a lesson.
"""

import functools
import re
import textwrap
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

from .cell_output import (
    RUN_CELLS_ABOVE,
    CapturedError,
    show_error,
    show_markdown,
    show_reverted_names,
)
from .cell_roles import Cell, CellClassifier, Role, load_cell_index
from .global_names import GlobalNames, find_global_names
from .namespace import Namespace

RunCell = Callable[[], Awaitable[Any]]

IMPORTS_PACKAGE = re.compile(r"^\s*(import|from) lsq_helpers\b", re.MULTILINE)


def install_isolation(shell: Any) -> None:
    """Wrap `shell.run_cell_async`, once."""
    if hasattr(shell, "lsq_session"):
        return
    session = shell.lsq_session = LessonSession(shell)
    run_cell_async = shell.run_cell_async

    @functools.wraps(run_cell_async)  # ipykernel inspects the signature
    async def run_isolated(
        raw_cell: str, store_history: bool = False, *args: Any, **kwargs: Any
    ) -> Any:
        run_cell = functools.partial(run_cell_async, raw_cell, store_history, *args, **kwargs)
        # Frontend requests and the bodies of cell magics are not cells of the notebook.
        if not store_history or session.is_running or not raw_cell.strip():
            return await run_cell()
        session.is_running = True
        try:
            return await session.run(raw_cell, kwargs.get("cell_id"), run_cell)
        finally:
            session.is_running = False

    shell.run_cell_async = run_isolated
    if shell.history_manager:  # the importing cell is already running, outside the wrapper
        session.classify_cell(shell.history_manager.input_hist_raw[-1], None)


class LessonSession:
    """The state of isolation in one kernel."""

    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.classifier = CellClassifier()
        self.namespace: Namespace | None = None
        self.has_run_setup = False
        self.is_lesson = False
        self.is_running = False
        self.has_passed: dict[str, bool] = {}  # by exercise name; for progress not yet saved

    def classify_cell(self, source: str, cell_id: str | None) -> Cell:
        """Return the role of a cell, and set `is_lesson` once the notebook is known to be one."""
        cell_id = cell_id or get_request_cell_id(self.shell)
        cell = self.classifier.classify_cell(source, cell_id)
        index = load_cell_index()
        is_setup = is_setup_cell(cell, source)
        if cell_id in index.lesson_ids or cell_id in index.exercise_names:
            self.is_lesson = True
        elif self.has_run_setup and cell.is_certain and not is_setup:
            self.is_lesson = True  # the imports alone prove nothing: any notebook may have them
        self.has_run_setup |= is_setup
        return cell

    async def run(self, source: str, cell_id: str | None, run_cell: RunCell) -> Any:
        if type(self.shell.user_ns.get("homework")).__name__ == "Homework":
            return await run_cell()
        had_run_setup = self.has_run_setup
        cell = self.classify_cell(source, cell_id)
        if not self.is_lesson and (not had_run_setup or is_setup_cell(cell, source)):
            self.namespace = None  # the next cell takes the imports as its baseline
            return await run_cell()
        namespace = self.namespace = self.namespace or Namespace(self.shell.user_ns)
        if not self.is_lesson:
            return await self._observe_cell(namespace, source, run_cell)

        names = find_global_names(source)
        if cell.role is Role.LESSON:
            namespace.start_lesson_cell()
            try:
                result = await run_cell()
            finally:
                namespace.finish_lesson_cell(names.assigned)
            if isinstance(result.error_in_exec, NameError):
                show_markdown(RUN_CELLS_ABOVE)
            return result
        return await self._run_student_cell(namespace, cell, names, run_cell)

    async def _observe_cell(self, namespace: Namespace, source: str, run_cell: RunCell) -> Any:
        """Run a cell unchanged, in a notebook that may yet prove to be a lesson."""
        namespace.start_scratch_cell(copy_values=False)
        try:
            return await run_cell()
        finally:
            namespace.finish_scratch_cell(find_global_names(source).assigned)

    async def _run_student_cell(
        self, namespace: Namespace, cell: Cell, names: GlobalNames, run_cell: RunCell
    ) -> Any:
        exercise = find_exercise(cell.exercise_name)
        if cell.role is Role.EXERCISE:
            namespace.start_exercise_cell(cell.exercise_name, find_provided_names(exercise))
        else:
            namespace.start_scratch_cell()
        reverted_names = namespace.reverted_names & (names.read - names.assigned)
        try:
            with capture_errors(self.shell) as errors:
                result = await run_cell()
        finally:
            if cell.role is Role.EXERCISE:
                namespace.finish_exercise_cell(cell.exercise_name)
            else:
                namespace.finish_scratch_cell(names.read | names.assigned)

        status = (
            "wrong" if errors else getattr(getattr(result.result, "verdict", None), "status", "")
        )
        if exercise and status in ("right", "wrong"):
            self.has_passed[cell.exercise_name] = status == "right"
        if errors:
            show_error(errors[0], exercise)
        if reverted_names and status != "right":
            show_reverted_names(reverted_names)
            namespace.reverted_names -= reverted_names
        # A frontend abandons Run All at the first reply whose status is "error".
        result.error_before_exec = result.error_in_exec = None
        return result


def is_setup_cell(cell: Cell, source: str) -> bool:
    return cell.role is Role.LESSON and IMPORTS_PACKAGE.search(source) is not None


@contextmanager
def capture_errors(shell: Any) -> Iterator[list[CapturedError]]:
    """Collect tracebacks in place of sending them, and keep `exit()` from ending the kernel."""
    errors: list[CapturedError] = []
    replacements = {
        "_showtraceback": lambda _, error, lines: errors.append(CapturedError(error, lines)),
        "ask_exit": lambda: None,
    }
    previous = {name: vars(shell)[name] for name in replacements if name in vars(shell)}
    vars(shell).update(replacements)
    try:
        yield errors
    finally:
        for name in replacements:
            del vars(shell)[name]
        vars(shell).update(previous)


def get_request_cell_id(shell: Any) -> str:
    """Return the ID of the running cell, or "". JupyterLite's kernel does not pass it on."""
    try:
        return str(shell.kernel.get_parent()["metadata"]["cellId"])
    except AttributeError, KeyError, TypeError:
        return ""


def find_exercise(name: str) -> Any:
    """Return the exercise called `name`, or None if there is none."""
    if not name:
        return None
    from lsq_helpers.lessons.registry import find_exercise

    try:
        return find_exercise(name)
    except ValueError:
        return None


def find_provided_names(exercise: Any) -> set[str]:
    """Return the names that `exercise` takes from the lesson, such as the symbols of a formula."""
    if exercise is None:
        return {"lsq"}
    solution = find_global_names(textwrap.dedent(exercise.solution))
    given = find_global_names(textwrap.dedent(exercise.given))
    symbols = set(re.findall(r"\w+", getattr(exercise, "symbols", "")))
    return {"lsq", "np", "sp"} | symbols | given.assigned | (solution.read - solution.assigned)
