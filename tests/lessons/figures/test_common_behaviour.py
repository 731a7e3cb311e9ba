"""Behaviour that all live figures share, on any data."""

import json
import subprocess
import sys
from base64 import b64decode
from pathlib import Path

import ipywidgets
import numpy as np
import pytest
from pytest import approx

from lsq_helpers import figures
from tests.figures.interaction import (
    read_numbers,
    send_event,
)

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
FUNCTIONS = {"1": lambda x: 1, "x": lambda x: x, "|x|": abs}


def create_projection(x, y, **options):
    return figures.projection(np.resize(x, 3), np.resize(y, 3), **options)


def create_overfitting(x, y, **options):
    count = max(len(x), 2)
    training = np.arange(count) % 2 == 0
    return figures.overfitting(np.resize(x, count), np.resize(y, count), training, **options)


def create_error_bars(x, y, **options):
    return figures.error_bars(x, y, np.ptp(y) / 10 or 1, **options)


FACTORIES = {
    "fit_by_eye": figures.fit_by_eye,
    "spread": lambda x, y, **options: figures.spread(x, **options),
    "squares_and_bowl": figures.squares_and_bowl,
    "normal_equations": figures.normal_equations,
    "squeeze": figures.squeeze,
    "repeat_experiment": figures.repeat_experiment,
    "two_lines": figures.two_lines,
    "basis_switches": lambda x, y, **options: figures.basis_switches(x, y, FUNCTIONS, **options),
    "projection": create_projection,
    "shifted_line": figures.shifted_line,
    "leverage": figures.leverage,
    "overfitting": create_overfitting,
    "error_bars": create_error_bars,
    "rival_weights": lambda x, y, **options: figures.rival_weights(x, **options),
    "gauss_newton": figures.gauss_newton,
    "attenuation": figures.attenuation,
    "error_directions": figures.error_directions,
}
X, Y = np.arange(5.0), np.array([1, 3.5, 4.5, 7, 9.5])
DATA_SETS = {
    "timestamps": (1_700_000_000 + X, Y),
    "years": (2000 + X, 1e9 - Y),
    "tiny units": (X * 1e-15, Y * 1e-20),
    "huge units": (-X * 1e15, Y * 1e20),
    "one point": ([3], [4]),
    "two points": ([1, 3], [2, 8]),
    "all x equal": ([0.1, 0.1, 0.1], [1, 2, 4]),
    "all y equal": ([1, 2, 4], [0.1, 0.1, 0.1]),
    "all zero": ([0, 0], [0, 0]),
    "2000 points": np.random.RandomState(0).normal(size=(2, 2000)),
}
for_each_figure = pytest.mark.parametrize("create_figure", FACTORIES.values(), ids=FACTORIES)


def exercise_controls(figure):
    """Operate every control and handle, to its limits, and yield after each step."""
    for control in figure.widget.children[0].children[:-1]:
        if isinstance(control, ipywidgets.Button):
            yield control.click()
        elif isinstance(control, ipywidgets.ToggleButton):
            yield setattr(control, "value", not control.value)
        elif isinstance(control, ipywidgets.SelectionSlider):
            for index in (0, len(control.options) - 1):
                yield setattr(control, "index", index)
        else:
            for value in (control.max, control.min, control.min + control.step):
                yield setattr(control, "value", value)
    for panel, panel_contents in enumerate(figure.scene().panels):
        for handle in range(len(panel_contents.handles)):
            yield send_event(figure, "step", panel, handle, delta=[2, -20])
            yield send_event(figure, "drag", panel, handle, position=[-500, 900])


def test_every_lesson_figure_has_a_factory():
    classes = [name for name in dir(figures) if isinstance(getattr(figures, name), type)]
    assert sorted(classes) == sorted(FACTORIES)


@pytest.mark.slow
def test_live_figures_work_without_matplotlib_pandas_and_scipy():
    code = f"""
import sys
sys.modules.update(dict.fromkeys(["matplotlib", "PIL", "pandas", "scipy"]))  # blocks the import
import {__name__} as tests
for create_figure in tests.FACTORIES.values():
    figure = create_figure(tests.X, tests.Y)
    list(tests.exercise_controls(figure))
    print(*sorted(figure._repr_mimebundle_()[0]))
"""
    root = Path(__file__).parents[3]
    output = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=root)
    assert output.splitlines() == [f"{WIDGET_VIEW} text/plain"] * len(FACTORIES)


@for_each_figure
@pytest.mark.parametrize("data", DATA_SETS.values(), ids=DATA_SETS)
def test_every_state_can_be_drawn_and_reset(create_figure, data):
    figure = create_figure(*data)
    initial_frame = figure.canvas.frame
    for _ in exercise_controls(figure):
        frame = dict(figure.canvas.frame)
        assert frame["note"] == figure.scene().note  # not an error that was caught
        assert np.isfinite(np.frombuffer(frame.pop("coordinates"), "<f4")).all()
        text = json.dumps(frame, allow_nan=False)
        assert "undefined" not in text and "too large" not in text
    figure.buttons["Reset"].click()
    assert figure.canvas.frame == initial_frame


@for_each_figure
def test_equal_x_produce_a_note(create_figure):
    note = create_figure(*DATA_SETS["all x equal"]).scene().note
    assert "equal" in note or "two different x" in note or "dependent" in note


@for_each_figure
def test_inputs_are_copied(create_figure):
    x, y = X.copy(), Y.copy()
    figure = create_figure(x, y)
    initial_frame = figure.canvas.frame
    list(exercise_controls(figure))
    assert (x == X).all() and (y == Y).all()
    x[:], y[:] = 0, 0
    figure.reset()
    assert figure.canvas.frame == initial_frame


@for_each_figure
def test_mime_bundle_has_widget_image_and_stable_text(create_figure):
    figure = create_figure(X, Y, labels=(r"$\nonsense{$", "<b>y</b>"))
    data, metadata = figure._repr_mimebundle_()
    assert data[WIDGET_VIEW]["model_id"] == figure.widget.model_id
    assert data["text/plain"] == repr(create_figure(Y, X))
    assert metadata["image/png"]["alt"].startswith(figure.scene().alt)
    png = b64decode(data["image/png"])
    assert png.startswith(b"\x89PNG") and len(png) < 80_000


def test_browser_kernel_renders_no_image(monkeypatch):
    figure = figures.fit_by_eye(X, Y)
    monkeypatch.setattr(sys, "platform", "emscripten")
    assert sorted(figure._repr_mimebundle_()[0]) == [WIDGET_VIEW, "text/plain"]


@for_each_figure
def test_invalid_data_and_labels_raise_value_error(create_figure):
    with pytest.raises(ValueError, match=r"^(x|values)\b.* 1\b"):
        create_figure([0, np.nan, 2], [1, 2, 3])
    with pytest.raises(ValueError, match="labels.*'z'"):
        create_figure(X, Y, labels=["x", "y", "z"])


@pytest.mark.parametrize(
    ("name", "options", "pattern"),
    [
        ("squares_and_bowl", {"start": (1, 2, 3)}, "start.*3"),
        ("squeeze", {"spread": 30}, "spread.*30"),
        ("repeat_experiment", {"noise": -1}, "noise.*-1"),
        ("repeat_experiment", {"level": 95}, "level.*95"),
        ("basis_switches", {"functions": [np.sin]}, "functions.*sin"),
        ("basis_switches", {"functions": FUNCTIONS, "on": ["t"]}, "on.*'t'"),
        ("error_bars", {"sigma": None}, "sigma.*None"),
        ("gauss_newton", {"start": (1, 2, 3)}, "start.*3"),
    ],
)
def test_invalid_option_error_names_parameter(name, options, pattern):
    with pytest.raises(ValueError, match=pattern):
        getattr(figures, name)(X, Y, **options)


def test_squares_and_bowl_is_accurate_for_timestamps():
    figure = figures.squares_and_bowl(1_700_000_000 + X, [1, 3, 5, 7, 9.5])
    figure.buttons["Go to the bottom"].click()
    assert read_numbers(figure, "y = #(x - 1700000000) #; E = #") == approx([2.1, 0.9, 0.1])
    assert figure.scene().panels[1].y.label == "height at x = 1700000000"
