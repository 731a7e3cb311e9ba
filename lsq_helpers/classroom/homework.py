"""The `homework` object in a student's handout. It records answers and has no solutions.

Issued handouts call `Homework`, `data`, `record` and `finish`, so those names must not change.
"""

import io
from contextlib import redirect_stderr, suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from lsq_helpers.exercises import Counterexample, Formula, Function
from lsq_helpers.exercises.execution import suppress_numeric_warnings
from lsq_helpers.exercises.faults import Fault, format_code_span
from lsq_helpers.exercises.remedies import format_error
from lsq_helpers.exercises.values import describe_shape, is_undefined

from . import schema
from .assignment import normalize_id
from .dataflow import Execution, ReplayLimitError, select_dependencies
from .history import KernelHistory
from .problems import Data, Problem
from .records import Record, format_outcomes

MISSING_ID_MESSAGE = (
    "Type your ID in the first cell and run all cells again: these numbers are not yet yours."
)
OUT_OF_DATE_MESSAGE = (
    "Run it again, with **Restart Kernel and Run All Cells**. Code that it uses has changed since "
    "it was recorded, or may have run out of order."
)
ALL_RECORDED_MESSAGE = (
    "**✓ Each answer has been run.** This cell cannot see a cell that you edited, added, moved or "
    "deleted without running it. An answer that depends on one is held back from marking."
)
SUBMISSION_INSTRUCTIONS = (
    "To hand in: choose **Download to submit** in the toolbar, read this list again, and submit "
    "the downloaded file. If there is no such button, choose **Kernel ▸ Restart Kernel and Run "
    "All Cells**, **save**, and submit this `.ipynb` file."
)


class Homework:
    def __init__(self, student: object, assignment: str) -> None:
        self.assignment = schema.parse_assignment(assignment)
        self.student_id = normalize_id(student)
        self.problems = {problem.name: problem for problem in self.assignment.problems}
        self.form_errors: dict[str, str] = {}  # by recorded part; empty if its form is valid
        self.execution_indices: dict[str, int] = {}  # by recorded part, in the kernel's history
        self.records: dict[str, Record] = {}  # the latest of each part
        self.cell_has_record = False
        self.shell: Any = get_ipython()
        if self.shell is None:
            raise ValueError(
                "Homework needs an IPython kernel, because answers are stored in cell outputs. "
                "Open the handout in JupyterLab."
            )

        self.history = KernelHistory(self.shell)
        for callback in list(self.shell.events.callbacks["post_run_cell"]):
            previous_homework = getattr(callback, "__self__", None)
            if isinstance(previous_homework, Homework):
                self.history = previous_homework.history
                self.shell.events.unregister("post_run_cell", callback)
        self.shell.events.register("post_run_cell", self._handle_cell_result)

        message = (
            f"**✓ Ready.** The numbers below belong to the ID {format_code_span(self.student_id)}."
        )
        if not isinstance(student, str):  # Python evaluates 2021-1234 as a subtraction
            message += " If that is not your ID, put yours between quotation marks."
        display_message(message if self.student_id else f"**! No ID.** {MISSING_ID_MESSAGE}")

    def data(self, names: str) -> Any:
        """Display the student's values of the variables in `names`, and return them."""
        data = self.assignment.generate_data(self.student_id)
        declaration = Data(names, code="")
        message = declaration.format_values(data)
        if not self.student_id:
            message += f"\n\n**! No ID.** {MISSING_ID_MESSAGE}"
        display_message(message)
        values = tuple(data[name] for name in declaration.variables)
        return values if len(values) > 1 else values[0]

    def record(self, name: str, answer: object) -> None:
        """Store the values of `answer` in the cell's output, and report on their form."""
        if name not in self.problems:
            raise ValueError(f"There is no part {name!r}. Use one of {', '.join(self.problems)}.")
        problem = self.problems[name]
        outcomes = self.observe_answer(problem, answer)
        try:
            schema.encode_outcomes(outcomes)
        except Fault as fault:
            outcomes = [fault]
        self._publish_record(problem, outcomes, self._observe_components(problem, answer, outcomes))

    def finish(self) -> None:
        """Display the parts that are unanswered, malformed or out of date."""
        tasks = [] if self.student_id else [MISSING_ID_MESSAGE]
        for name in self.problems:
            form_error = self.form_errors.get(name, "Its cell has not been run.")
            if form_error:
                tasks.append(f"`{name}`: {form_error}")
            elif not self.history.is_answer_current(name, self.execution_indices[name]):
                tasks.append(f"`{name}`: {OUT_OF_DATE_MESSAGE}")
        if tasks:
            paragraphs = ["**○ Still to do:**", "\n".join(f"- {task}" for task in tasks)]
        else:
            paragraphs = [ALL_RECORDED_MESSAGE]
        written_names = ", ".join(f"`{part.name}`" for part in self.assignment.written_parts)
        if written_names:
            paragraphs.append(f"This cell cannot see written answers. Check {written_names}.")
        display_message("\n\n".join([*paragraphs, SUBMISSION_INSTRUCTIONS]))

    def observe_answer(self, problem: Problem, answer: object) -> list[Any]:
        # nbgrader gives 0 to a cell that writes to stderr.
        with suppress_numeric_warnings(), redirect_stderr(io.StringIO()):
            scope = problem.exercise.build_scope(self.assignment.generate_data(self.student_id))
            return problem.exercise.observe_answer(answer, scope)

    def _observe_components(
        self, problem: Problem, answer: object, outcomes: list[Any]
    ) -> list[list[Any]]:
        """Observe each name separately, so that a blank one does not cost the others' shares."""
        exercise = problem.exercise
        has_fault = isinstance(outcomes[0], Fault) and outcomes[0].kind != "timeout"
        # A formula's conditions are written for the whole answer.
        if not (has_fault and problem.has_shares) or getattr(exercise, "conditions", None):
            return []
        if not (isinstance(answer, tuple) and 1 < len(answer) == len(exercise.part_names)):
            return []
        components = [self.observe_answer(problem, value) for value in answer]
        has_values = any(not isinstance(component[0], Fault) for component in components)
        return components if has_values else []

    def _handle_cell_result(self, result: Any) -> None:
        """Log the execution, and record the error of an answer cell that raised one."""
        if result is not None:
            self.history.add_result(result)
            error = result.error_before_exec or result.error_in_exec
            if error and not self.cell_has_record and not isinstance(error, KeyboardInterrupt):
                names = schema.RECORD_CALL_PATTERN.findall(result.info.raw_cell)
                for name in sorted(self.problems.keys() & names):
                    problem = self.problems[name]
                    fault = Fault("cell", format_error(error))
                    self._publish_record(problem, [fault] * problem.exercise.trial_count, [])
        self.cell_has_record = False

    def _publish_record(
        self, problem: Problem, outcomes: list[Any], component_outcomes: list[list[Any]]
    ) -> None:
        self.cell_has_record = True
        if normalize_id(self.shell.user_ns.get("STUDENT_ID", self.student_id)) != self.student_id:
            self.form_errors[problem.name] = "Your ID has changed. Run all cells again."
            display_message(f"**! Not recorded.** {self.form_errors[problem.name]}")
            return
        record = self._create_record(problem, outcomes)
        record = self.records[problem.name] = replace(record, component_outcomes=component_outcomes)
        form_error = find_form_error(problem, outcomes)
        self.form_errors[problem.name] = form_error
        if Fault("blank") in outcomes and not component_outcomes:
            self.form_errors[problem.name] = "Not answered yet."
            message = f"**○ Not answered yet.** {form_error}"
        elif form_error or not self.student_id:
            message = f"**! Recorded, but look again.** {form_error or MISSING_ID_MESSAGE}"
        else:
            message = (
                f"**✓ Recorded** {format_recorded_values(problem, outcomes)}. "
                "The form is right. It is marked after you hand in."
            )
        display_message(message, record)

    def _create_record(self, problem: Problem, outcomes: list[Any]) -> Record:
        executions = self.history.get_executions()
        self.execution_indices[problem.name] = len(executions) - 1
        dependencies: list[Execution] = []
        with suppress(ReplayLimitError):  # the grader can then verify only Restart and Run All
            dependencies = select_dependencies(executions) if executions else []
        return Record(
            assignment_identifier=self.assignment.identifier,
            student_id=self.student_id,
            problem_name=problem.name,
            time=datetime.now(UTC).isoformat(),
            outcomes=outcomes,
            handout_version=self.assignment.version,
            executions=tuple(dependencies),
            history_hash=schema.hash_sources(execution.source for execution in executions),
        )


def display_message(markdown: str, record: Record | None = None) -> None:
    bundle: dict[str, Any] = {"text/markdown": markdown, "text/plain": markdown.replace("**", "")}
    if record:
        bundle[schema.RECORD_MEDIA_TYPE] = schema.serialize_record(record)
    display(bundle, raw=True)


def format_recorded_values(problem: Problem, outcomes: list[Any]) -> str:
    exercise = problem.exercise
    if isinstance(exercise, Function | Formula):
        return f"at its {len(outcomes)} trial inputs: {format_outcomes(outcomes)}"
    (values,) = outcomes
    has_named_values = len(exercise.part_names) > 1 or isinstance(exercise, Counterexample)
    if has_named_values and isinstance(values, list) and len(values) == len(exercise.part_names):
        pairs = zip(exercise.part_names, values, strict=True)
        return ", ".join(f"`{name}` = {format_outcomes([value])}" for name, value in pairs)
    return f"`{problem.answer_expression}` = {format_outcomes(outcomes)}"


def find_form_error(problem: Problem, outcomes: list[Any]) -> str:
    """Return a message on the first fault or wrong shape in `outcomes`, or ""."""
    exercise = problem.exercise
    for trial_index, outcome in enumerate(outcomes):
        prefix = ""
        if isinstance(exercise, Function):
            prefix = f"{exercise.describe_trial(trial_index, {})} there is a problem. "
        if isinstance(outcome, Fault):
            return exercise.explain_fault(outcome, prefix).message
        if problem.shapes and describe_shape(outcome) != problem.shapes[trial_index]:
            expected_shape = problem.shapes[trial_index]
            return f"{prefix}The answer should be {expected_shape}, not {describe_shape(outcome)}."
    return "The value is NaN or infinite." if all(map(is_undefined, outcomes)) else ""
