"""The declarations of a problem set. Each code cell of a set's notebook ends with one."""

import ast
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

from lsq_helpers.exercises import Counterexample, Exercise, Formula, Function, Number
from lsq_helpers.exercises import Data as Data  # sets import it from this module
from lsq_helpers.exercises.snippets import dedent_source

# What a handout needs in order to observe an answer. A field that is not listed stays private.
PUBLIC_EXERCISE_FIELDS = (
    "conditions",
    "filler",
    "forbidden",
    "given",
    "integers",
    "options",
    "positive",
    "several",
    "symbols",
    "trial_version",
    "trials",
    "where",
)


@dataclass(frozen=True)
class Text:
    """A Markdown cell. It is copied into the handout."""

    markdown: str
    attachments: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Written:
    """Declare a part that is answered in prose and graded manually.

    Parameters
    ----------
    name : str
        A Python identifier. It heads the part's column in the gradebook.
    points : float
        The maximum grade.
    solution : str, optional
        The model answer, in Markdown. Students do not see it.
    rubric : dict, optional
        The points for each item that a marker can tick. Feedback lists the items.

    Examples
    --------
    >>> Written("why", points=4, solution="A variance is a mean of squares.").points
    4
    """

    name: str
    _: KW_ONLY
    points: float
    solution: str = ""
    rubric: Mapping[str, float] = field(default_factory=dict)

    def strip_solution(self) -> Written:
        return Written(self.name, points=self.points)


@dataclass(frozen=True)
class Problem:
    """Declare a part that is graded automatically.

    Parameters
    ----------
    exercise : Exercise
        A declaration of any kind. Its code may use the variables of each `Data`.
    points : float
        The maximum grade.
    blank : str, optional
        The code that the answer cell starts with. By default it is derived from the solution.
    partial_credit : bool, default True
        Whether each number or formula of the answer earns its share of `points`.
    weights : dict, optional
        The relative share of each name in the answer. The default is 1.
    follows : dict, optional
        For a name in the answer, an expression in the data and in earlier names of this answer or
        of an earlier `Number`. A value that follows from the student's own wrong values earns its
        share.

    Examples
    --------
    >>> from lsq_helpers.exercises import Number
    >>> Problem(Number("slope", solution="a = 6 / 3"), points=2).starter_source
    'a = ...'
    """

    exercise: Exercise
    _: KW_ONLY
    points: float
    blank: str = ""
    partial_credit: bool = True
    weights: Mapping[str, float] = field(default_factory=dict)
    follows: Mapping[str, str] = field(default_factory=dict)
    shapes: list[str] = field(default_factory=list)  # of each trial; set by `lsq assign`

    @property
    def name(self) -> str:
        return self.exercise.name

    @property
    def answer_expression(self) -> str:
        names = self.exercise.part_names
        return names[0] if len(names) == 1 else f"({', '.join(names)})"

    @property
    def starter_source(self) -> str:
        exercise = self.exercise
        if self.blank or exercise.starter:
            return dedent_source(self.blank or exercise.starter)
        last_statement = ast.parse(dedent_source(exercise.solution)).body[-1]
        if isinstance(last_statement, ast.FunctionDef):
            parameters = ast.unparse(last_statement.args)
            return f"def {last_statement.name}({parameters}):\n    return ..."
        return "\n".join(f"{name} = ..." for name in exercise.part_names)

    @property
    def has_shares(self) -> bool:
        return self.partial_credit and isinstance(self.exercise, Number | Formula)

    def list_inputs(self, name: str) -> set[str]:
        """Return the names that `follows[name]` reads; none if `name` has no follow-through."""
        tree = ast.parse(dedent_source(self.follows.get(name, "")))
        return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}

    def select_trials(self, handout_version: int) -> Problem:
        """Return this problem with the trials that a handout of `handout_version` runs."""
        if handout_version > 1:
            return self
        return replace(self, exercise=replace(self.exercise, trial_version=1))

    def strip_solution(self) -> Problem:
        exercise = self.exercise
        fields = {
            name: getattr(exercise, name)
            for name in PUBLIC_EXERCISE_FIELDS
            if hasattr(exercise, name)
        }
        if isinstance(exercise, Function):
            fields["trials"] = exercise.calls  # the edge cases, without their advice
        if isinstance(exercise, Counterexample):
            fields["conditions"] = {}  # only the grader tests them
        public_exercise = type(exercise)(self.name, answer=self.answer_expression, **fields)
        return Problem(
            public_exercise,
            points=self.points,
            partial_credit=self.partial_credit,
            shapes=self.shapes,
        )


Part = Problem | Written
Item = Text | Data | Part


def format_points(points: float) -> str:
    return "1 point" if points == 1 else f"{points:g} points"
