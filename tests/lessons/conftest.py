from types import SimpleNamespace

import pytest

from tests.lessons.cells import CURRENT_PATHS
from tests.lessons.runner import run_lesson


@pytest.fixture(params=[pytest.param("run", marks=pytest.mark.slow)])
def lesson(request):
    """The variables of lesson NN, for test_lessonNN.py: a test examines them, not a copy."""
    number = request.path.stem.removeprefix("test_lesson")
    (path,) = (path for path in CURRENT_PATHS if path.name.startswith(number))
    return SimpleNamespace(**run_lesson(path).variables)
