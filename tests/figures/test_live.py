"""The base class of live figures, event dispatch and the lookup of figures."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from lsq_helpers import figures
from lsq_helpers.figures.axis import Axis
from lsq_helpers.figures.live import LiveFigure, slider
from lsq_helpers.figures.scene import Panel, Scene
from tests.figures.interaction import (
    drag_handle,
    read_numbers,
    send_event,
)


class RotatableFigure(LiveFigure):
    title = "a test"

    def __init__(self):
        self.size = slider("Size", 1, 0, 1, 0.5)
        super().__init__([self.size])

    def start(self):
        self.turns = []

    def scene(self):
        if not self.size.value:
            raise ValueError("Nothing is left.")
        panel = Panel(Axis(0, 1), Axis(0, 1), [], turn=lambda *delta: self.turns.append(delta))
        return Scene([panel], [], "Empty axes.")


def test_turn_event_reports_pixels_right_and_up():
    figure = RotatableFigure()
    send_event(figure, "turn", delta=[3, -4])
    assert figure.turns == [(3, 4)]


def test_value_error_in_scene_is_shown_as_note_until_reset():
    figure = RotatableFigure()
    figure.size.value = 0
    assert figure.canvas.frame["note"] == "Nothing is left."
    figure.reset()
    assert figure.canvas.frame["note"] == ""


def test_example_in_manual_runs():
    manual = Path(__file__).parents[2] / "docs" / "writing-figures.md"
    names = {}
    exec(re.findall(r"```python\n(.*?)```", manual.read_text(encoding="utf-8"), re.S)[1], names)
    figure = names["Level"]([0, 1, 2], [1, 2, 6])
    drag_handle(figure, 1, 4)
    assert read_numbers(figure, "E = #") == [17]


def test_event_without_index_acts_on_selected_point():
    figure = figures.two_lines([0, 1, 2], [1, 3, 4])
    send_event(figure, "tap", position=[400, 50])
    send_event(figure, "remove", index=None)
    assert figure.points.columns.tolist() == [[0, 1, 2], [1, 3, 4]]


def test_unknown_figure_name_lists_valid_names():
    with pytest.raises(AttributeError, match="'fit_by_ear'.*fit_by_eye"):
        _ = figures.fit_by_ear


@pytest.mark.slow
def test_import_loads_no_plotting_library_and_no_lesson():
    code = "import sys, lsq_helpers.figures; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    deferred = {"matplotlib", "pandas", "scipy", "ipywidgets", "lsq_helpers.lessons"}
    assert "lsq_helpers.figures" in modules and deferred.isdisjoint(modules)
