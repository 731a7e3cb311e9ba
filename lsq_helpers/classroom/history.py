"""What a handout's kernel knows about the cells that it has executed."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from .dataflow import Execution, ExecutionStatus, ReplayLimitError, find_divergence
from .effects import find_written_names
from .schema import RECORD_CALL_PATTERN


class ExecutionDetails(NamedTuple):
    status: ExecutionStatus
    cell_id: str | None


UNKNOWN_DETAILS = ExecutionDetails(ExecutionStatus.OK, None)  # before the set-up cell ran


class KernelHistory:
    """IPython's input history, with the status and the cell ID of each execution."""

    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.details: dict[tuple[int, str], ExecutionDetails] = {}

    def add_result(self, result: Any) -> None:
        error = result.error_before_exec or result.error_in_exec
        status = ExecutionStatus.ERROR if error else ExecutionStatus.OK
        if isinstance(error, KeyboardInterrupt):
            status = ExecutionStatus.INTERRUPTED
        sources = self._get_sources()
        if result.info.store_history and result.info.raw_cell.strip() and sources:
            self.details[len(sources) - 1, sources[-1]] = ExecutionDetails(
                status, result.info.cell_id
            )

    def _get_sources(self) -> list[str]:
        return list(self.shell.history_manager.input_hist_raw[1:])

    def get_executions(self) -> list[Execution]:
        return [
            Execution(source, self.details.get((index, source), UNKNOWN_DETAILS).status)
            for index, source in enumerate(self._get_sources())
        ]

    def infer_notebook(self) -> list[str]:
        """Return the latest source of each cell, in the order in which the cells first ran."""
        sources = self._get_sources()
        has_repeats = len(set(sources)) < len(sources)
        cells: dict[Hashable, str] = {}
        first_keys: dict[str, Hashable] = {}
        for index, source in enumerate(sources):
            written_names = frozenset(find_written_names(source))
            cell_id = self.details.get((index, source), UNKNOWN_DETAILS).cell_id
            problem_names = tuple(RECORD_CALL_PATTERN.findall(source))
            key: Hashable
            if "STUDENT_ID" in written_names:  # it ran before the cell IDs were collected
                key = "STUDENT_ID"
            elif "homework" in written_names:
                key = "homework"
            elif cell_id:
                key = cell_id
            elif problem_names:
                key = problem_names
            else:  # the front end sends no cell IDs
                key = first_keys.setdefault(source, written_names) if has_repeats else index
            cells[key] = source
        return list(cells.values())

    def is_answer_current(self, problem_name: str, execution_index: int) -> bool:
        """Return whether rerunning the inferred notebook would reproduce a recorded answer."""
        executions = self.get_executions()[: execution_index + 1]
        sources = self.infer_notebook()
        if sources[: len(executions)] == [execution.source for execution in executions]:
            return True
        indices = [
            index
            for index, source in enumerate(sources)
            if problem_name in RECORD_CALL_PATTERN.findall(source)
        ]
        try:
            return any(
                find_divergence(executions, sources[: index + 1]) is None for index in indices
            )
        except ReplayLimitError:
            return False
