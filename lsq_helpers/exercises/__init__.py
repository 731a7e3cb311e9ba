"""The checking engine: five kinds of exercise that name the mistake in a wrong answer.

The course's own exercises are in `lsq_helpers.lessons`. See docs/writing-exercises.md.
"""

from .choice import Choice
from .counterexample import Counterexample
from .data import Data
from .exercise import Exercise
from .formula import Formula
from .function import Function
from .number import Number
from .result import Result
from .template import Template
from .trials import draw_trials

__all__ = [
    "Choice",
    "Counterexample",
    "Data",
    "Exercise",
    "Formula",
    "Function",
    "Number",
    "Result",
    "Template",
    "draw_trials",
]
