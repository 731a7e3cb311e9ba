"""The record that a handout leaves in an answer cell's output for the grader."""

from dataclasses import dataclass, field
from typing import Any

from lsq_helpers.exercises.faults import Fault, format_code_span
from lsq_helpers.exercises.values import format_value

from .dataflow import Execution

MAX_SHOWN_OUTCOMES = 5
SIGNIFICANT_DIGITS = 10


@dataclass(frozen=True)
class Record:
    assignment_identifier: str
    student_id: str
    problem_name: str
    time: str  # ISO 8601, in UTC
    outcomes: list[Any]  # a value or a Fault for each trial
    handout_version: int
    # Format version 2.
    # If a fault in one name spoils `outcomes`, the outcomes of each name, for partial credit.
    component_outcomes: list[list[Any]] = field(default_factory=list)
    executions: tuple[Execution, ...] = ()  # those that the answer depends on, then its own
    history_hash: str = ""  # of every execution since the kernel started
    # Format version 1.
    source_hash: str = ""  # of the answer cell
    earlier_source_hashes: str = ""  # of the cells executed before it, separated by spaces


def format_outcomes(outcomes: list[Any]) -> str:
    """Return the first MAX_SHOWN_OUTCOMES of `outcomes` as Markdown."""
    if not outcomes:
        return "nothing"
    if isinstance(outcomes[0], Fault) and outcomes.count(outcomes[0]) == len(outcomes):
        return outcomes[0].message
    texts = [
        item.message
        if isinstance(item, Fault)
        else format_code_span(format_value(item, SIGNIFICANT_DIGITS))
        for item in outcomes[:MAX_SHOWN_OUTCOMES]
    ]
    if len(outcomes) > MAX_SHOWN_OUTCOMES:
        texts.append("…")
    return ", ".join(texts)
