"""matplotlib plots in the course's style, and saving them."""

import matplotlib
import numpy as np
import pytest
from matplotlib.colors import to_hex
from pytest import approx

import lsq_helpers as lsq
from lsq_helpers import figures

X, Y = lsq.spring()


def test_axes_escape_labels_and_leave_rcparams_unchanged():
    before = dict.copy(matplotlib.rcParams)
    left, right = figures.axes([r"$\nonsense{$", "a"], "y", columns=2)
    (line,) = left.plot(X, Y)
    data, metadata = figures.show(right, alt="Two panels.")._repr_mimebundle_()
    assert data["text/plain"] == "<Figure: Two panels.>"
    assert metadata["image/png"]["alt"] == "Two panels."
    assert to_hex(line.get_color()) == figures.DATA and right.get_xlabel() == "a"
    assert dict.copy(matplotlib.rcParams) == before
    with pytest.raises(ValueError, match="alt"):
        figures.show(left, alt=" ")


def test_plot_fit_draws_the_curve_its_band_and_the_residuals():
    static_figure = lsq.fit_line(X, Y, sigma=4).plot(
        labels=figures.SPRING, band=0.99, residuals=True
    )
    upper, lower = static_figure.figure.axes
    best = np.polyfit(X, Y, 1)
    x, y = upper.lines[-1].get_data()
    assert y == approx(np.polyval(best, x))
    assert lower.lines[-1].get_ydata() == approx(Y - np.polyval(best, X))
    x, y = upper.collections[-1].get_paths()[0].vertices.T
    half_width = 2.5758293 * 4 * np.sqrt((1 + (x - X.mean()) ** 2 / X.var()) / 100)
    assert abs(y - np.polyval(best, x)) == approx(half_width)
    assert "force y (N)" in static_figure.alt and "99%" in static_figure.alt


def test_plot_fit_accepts_absolute_fits_and_several_columns():
    absolute = lsq.fit_line_absolute(X, Y)
    assert absolute.plot().figure.axes[0].lines[-1].get_color() == figures.ABSOLUTE
    with pytest.raises(ValueError, match="band=True"):
        absolute.plot(band=True)
    table = np.column_stack([X, np.ones(100)])
    (ax,) = lsq.fit_basis(table, Y, [lambda t: t[:, 0], lambda t: t[:, 1]]).plot().figure.axes
    assert ax.get_xlabel() == "fitted y"
    assert ax.lines[0].get_xdata() == approx(np.polyval(np.polyfit(X, Y, 1), X))


def test_save_writes_png_and_pdf_and_refuses_to_overwrite(tmp_path):
    static_figure = lsq.fit_line(X, Y).plot()
    for name, start in [("fit.PNG", b"\x89PNG"), ("fit.pdf", b"%PDF")]:
        static_figure.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    existing_path = tmp_path / "existing.png"
    existing_path.write_bytes(b"my work")
    with pytest.raises(ValueError, match="existing.png.*overwrite"):
        static_figure.save(existing_path)
    assert existing_path.read_bytes() == b"my work"
    static_figure.save(existing_path, overwrite=True)
    assert existing_path.read_bytes().startswith(b"\x89PNG")
    with pytest.raises(ValueError, match="docx"):
        static_figure.save(tmp_path / "fit.docx")
