"""The declarations in docs/writing-exercises.md, on which the engine is tested."""

import re
from pathlib import Path

from lsq_helpers import check, exercises

MANUAL_PATH = Path(__file__).parents[2] / "docs" / "writing-exercises.md"
CODE_BLOCKS = re.findall(r"```python\n(.*?)```", MANUAL_PATH.read_text(encoding="utf-8"), re.DOTALL)
DECLARATIONS = [eval(block, vars(exercises).copy()) for block in CODE_BLOCKS]
EXAMPLES = {exercise.name: exercise for exercise in DECLARATIONS}


def get_failure_message(exercise, answer):
    """Assert that `answer` is wrong, and return the message."""
    result = check(exercise, answer)
    assert result.verdict.status == "wrong"
    return result.message


def get_fault_kind(exercise, answer):
    """Return the kind of the fault on the first trial."""
    return exercise.observe_answer(answer, exercise.build_scope())[0].kind
