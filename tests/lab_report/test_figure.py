"""The labels of a report's figure."""

import numpy as np
import pandas as pd
import pytest
from matplotlib import font_manager
from matplotlib.backends.backend_agg import FigureCanvasAgg

from lsq_helpers.lab_report import Report, labels

TABLE = pd.DataFrame({"x": [1, 2, 3, 4], "y": [2.1, 3.9, 6.2, 7.9]})


@pytest.mark.parametrize("repeat_count", [1, 3, 6])
def test_long_labels_stay_inside_the_figure(repeat_count):
    text = "Mean electromotive force of the cell " * repeat_count + "(mV)"
    figure = Report(TABLE, "x", "y", labels=(text, text)).picture().figure
    FigureCanvasAgg(figure).draw()
    for label in (figure.axes[0].yaxis.label, figure.axes[1].xaxis.label):
        assert label.get_text().split() == text.split()
        assert all(figure.bbox.contains(*corner) for corner in label.get_window_extent().corners())


@pytest.mark.filterwarnings("error")  # matplotlib warns of each glyph that it lacks
def test_label_uses_any_installed_font_that_has_its_characters(monkeypatch):
    # This font comes with matplotlib, and has a bold A that the default font lacks.
    font_path = font_manager.findfont("STIXGeneral")
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [font_path])
    static_figure = Report(TABLE, "x", "y", labels=("𝐀 (s)", "y")).picture()
    assert static_figure.to_bytes("png") and static_figure.to_bytes("pdf")


@pytest.mark.filterwarnings("error")
def test_label_without_a_font_uses_the_browsers_image(monkeypatch):
    text, red_image = "\U0010fff0", np.full((96, 200, 4), (255, 0, 0, 255), np.uint8)
    monkeypatch.setitem(labels.rasterized_lines, text, red_image)
    canvas = FigureCanvasAgg(Report(TABLE, "x", "y", labels=("x", text)).picture().figure)
    canvas.draw()
    rows, columns = np.nonzero((np.asarray(canvas.buffer_rgba()) == red_image[0, 0]).all(axis=2))
    assert 0 < columns.min() < columns.max() < 50 and np.ptp(rows) > 1.8 * np.ptp(columns)


@pytest.mark.parametrize("name", [r"$\frac$", "<b>bold</b>", r"a\$b_c^$", "_x & 100%"])
def test_labels_are_not_parsed_as_mathematics(name):
    static_figure = Report(TABLE, "x", "y", labels=(name, "y")).picture()
    assert static_figure.to_bytes("pdf")
    label = static_figure.figure.axes[1].xaxis.label
    assert label._preprocess_math(label.get_text()) == (name, False)
