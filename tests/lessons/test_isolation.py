"""Every lesson, current and released, gives its saved results whatever a student's cells do."""

import pytest

from tests.lessons.cells import CURRENT_PATHS, RELEASED_PATHS
from tests.lessons.runner import run_lesson


def get_saved_results(cell):
    stdout = "".join(output.text for output in cell.outputs if output.output_type == "stream")
    return stdout, get_formulas([output.get("data", {}) for output in cell.outputs])


def get_formulas(bundles):
    """Return the text of each output that is a value, not a picture or a widget."""
    values = [bundle for bundle in bundles if bundle.keys() <= {"text/plain", "text/latex"}]
    texts = [bundle.get("text/latex", bundle.get("text/plain")) for bundle in values if bundle]
    return [text for text in texts if text.startswith(("$", "True", "False", "[True", "[False"))]


def has_fixed_output(cell, is_released):
    if "nbval-ignore-output" in cell.metadata.get("tags", []):
        return False
    # The wording of an error message is not part of a release.
    return not (is_released and "except " in cell.source)


@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    [pytest.param(path, id=f"current-{path.stem}") for path in CURRENT_PATHS]
    + [pytest.param(path, id=f"released-{path.stem}") for path in RELEASED_PATHS],
)
def test_lesson_gives_saved_results_and_verdicts_after_destructive_answers(path):
    run = run_lesson(path)
    assert all(reply.is_ok for reply in run.destructive_replies)
    for cell, reply in run.lesson_replies:
        assert reply.is_ok, cell.source
        if has_fixed_output(cell, is_released=path in RELEASED_PATHS):
            actual = reply.stdout, get_formulas(reply.bundles)
            assert actual == get_saved_results(cell), cell.source

    assert run.exercise_replies
    for exercise, replies in run.exercise_replies:
        assert all(reply.is_ok for reply in replies.values()), exercise.name
        assert "The cell stopped" in replies["error"].get_text(), exercise.name
        assert replies["error"].get_text().count("<details>") == len(exercise.hints) + 1
        assert "Not answered yet" in replies["placeholder"].get_text(), exercise.name
        assert "✓ Correct" in replies["solution"].get_text(), exercise.name
