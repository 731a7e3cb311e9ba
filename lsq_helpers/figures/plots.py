"""Ordinary matplotlib plots in the course's style."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from lsq_helpers.core.fit import Fit
from lsq_helpers.core.least_squares_fit import LeastSquaresFit

from .marks import compute_dot_radius
from .palette import ABSOLUTE, BACKGROUND, DATA, FIT, GRID, INK, MUTED, RESIDUAL
from .static_figure import FONTS, StaticFigure
from .wording import Labels, validate_labels


def axes(
    x_label: str | Sequence[str] = "x",
    y_label: str | Sequence[str] = "y",
    *,
    title: str | Sequence[str] = "",
    rows: int = 1,
    columns: int = 1,
    share: bool = False,
    size: tuple[float, float] | None = None,
) -> Any:
    """Create matplotlib axes in the course's style.

    Parameters
    ----------
    x_label, y_label, title : str or sequence of str
        One text for all panels, or one for each. Dollar signs are plain text.
    rows, columns : int
        The grid of panels.
    share : bool
        Whether the panels share their limits.
    size : pair of float, optional
        The width and height of the figure, in inches.

    Returns
    -------
    matplotlib.axes.Axes, or a flat array of them if there are several panels

    Examples
    --------
    >>> left, right = axes("time (s)", ["height (m)", "speed (m/s)"], columns=2)
    >>> right.get_ylabel()
    'speed (m/s)'
    """
    default_width = 6.8 if columns == 1 else 9
    default_height = 3.8 if rows == 1 else 2.3 * rows
    figure = _create_figure(size or (default_width, default_height))
    panels = figure.subplots(rows, columns, sharex=share, sharey=share, squeeze=False).ravel()
    texts = [_broadcast_labels(text, len(panels)) for text in (x_label, y_label, title)]
    for ax, *panel_texts in zip(panels, *texts, strict=True):
        _apply_style(ax, *panel_texts)
        if share and isinstance(x_label, str) and isinstance(y_label, str):
            ax.label_outer()
    return panels[0] if len(panels) == 1 else panels


def show(ax: Any, alt: str) -> StaticFigure:
    """Return a figure with alt text. It is displayed if this is the last line of a cell.

    Parameters
    ----------
    ax : matplotlib.axes.Axes or array of them
        Any axes of the figure.
    alt : str
        What the figure shows, for screen readers.

    Returns
    -------
    StaticFigure

    Examples
    --------
    >>> show(axes(), alt="Empty axes.")
    <Figure: Empty axes.>
    """
    return StaticFigure(np.ravel(ax)[0].get_figure(root=True), alt)


def plot_fit(
    fit: Fit,
    labels: Labels = ("x", "y"),
    *,
    band: bool | float = False,
    residuals: bool = False,
    title: str = "",
    alt: str | None = None,
) -> StaticFigure:
    """Plot the data and the fitted curve. If x has several columns, plot y against its fit.

    Parameters
    ----------
    fit : Fit
        The result of any fitting function.
    labels : pair of str
        The axis labels.
    band : bool or float
        The level of a confidence band, or True for 0.95.
    residuals : bool
        Whether to add a panel of residuals.
    title : str
        The title.
    alt : str, optional
        The description for screen readers. By default it is generated from the fit.

    Returns
    -------
    StaticFigure
        Its `save` method writes a PNG or PDF file.

    Examples
    --------
    >>> import lsq_helpers as lsq
    >>> plot_fit(lsq.fit_line([0, 1, 2], [1, 3, 5]))
    <Figure: 3 points of y against x, fitted by least squares: y = 2x + 1.>
    """
    x_label, y_label = validate_labels(labels)
    has_one_column = fit.x.size == len(fit.y)
    x = fit.x.ravel() if has_one_column else fit.y - fit.residuals
    grid = np.linspace(x.min(), x.max(), 1000)
    if not has_one_column:
        x_label = f"fitted {y_label}"
    if isinstance(fit, LeastSquaresFit):
        colour, method = FIT, "squares"
    else:
        colour, method = ABSOLUTE, "absolute errors"
    description = (
        f"{len(x)} points of {y_label} against {x_label}, fitted by least {method}: {fit.equation}."
    )

    figure = _create_figure((6.8, 4.6 if residuals else 3.8))
    heights = [3, 1.2] if residuals else [1]
    panels = figure.subplots(len(heights), sharex=True, height_ratios=heights, squeeze=False)[:, 0]
    ax = panels[0]
    _apply_style(ax, "" if residuals else x_label, y_label, title)
    _draw_points(ax, x, fit.y, fit.sigma, DATA, fit.sigma_x)
    ax.plot(
        grid, fit(grid) if has_one_column else grid, color=colour, lw=2, label=f"least {method}"
    )
    if band:
        if not (isinstance(fit, LeastSquaresFit) and has_one_column):
            raise ValueError(
                f"band={band!r} requires a least-squares fit with one column of x. Omit band."
            )
        level = 0.95 if band is True else band
        low, high = fit.band(grid, level)
        name = f"{100 * level:g}% confidence band"
        if np.isnan(low).all():
            name += " undefined"
        ax.fill_between(grid, low, high, color=colour, alpha=0.2, lw=0, label=name)
        description += f" Shaded: {name}."
    ax.legend(frameon=False, labelcolor=INK)
    if residuals:
        _apply_style(panels[1], x_label, "residual", "")
        panels[1].axhline(0, color=colour, lw=1.5)
        residual_sigma = fit.effective_sigma if isinstance(fit, LeastSquaresFit) else None
        _draw_points(panels[1], x, fit.residuals, residual_sigma, RESIDUAL)
        figure.align_ylabels()
        description += " The residuals are drawn below."
    return StaticFigure(figure, alt or description)


def _create_figure(size: tuple[float, float]) -> Figure:
    return Figure(size, layout=ConstrainedLayoutEngine(w_pad=0.1, h_pad=0.08), facecolor=BACKGROUND)


def _draw_points(ax: Axes, x: Any, y: Any, sigma: Any, colour: str, sigma_x: Any = None) -> None:
    size = 1.3 * compute_dot_radius(len(x))
    ax.errorbar(
        x, y, sigma, sigma_x, fmt="o", color=colour, ms=size, mew=0, elinewidth=1, zorder=1.9
    )


def _apply_style(ax: Axes, x_label: str, y_label: str, title: str) -> None:
    """Style `ax` without changing rcParams, which the user's own plots depend on."""
    ax.set(facecolor=BACKGROUND, axisbelow=True)
    ax.set_prop_cycle(color=[DATA])  # other colours have meanings, so they must be explicit
    ax.grid(color=GRID)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(MUTED)
    ax.tick_params(length=0, pad=5, labelcolor=MUTED, labelsize=9.5)
    ax.locator_params(nbins=7)
    ax.set_xlabel(_escape_mathtext(x_label), color=INK, fontsize=10.5, fontfamily=FONTS)
    ax.set_ylabel(_escape_mathtext(y_label), color=INK, fontsize=10.5, fontfamily=FONTS)
    ax.set_title(_escape_mathtext(title), color=INK, fontsize=11, fontfamily=FONTS)


def _escape_mathtext(text: str) -> str:
    """Escape dollar signs, which matplotlib would parse as mathtext."""
    return str(text).replace("$", r"\$")


def _broadcast_labels(text: str | Sequence[str], panel_count: int) -> Sequence[str]:
    if isinstance(text, str):
        return [text] * panel_count
    if len(text) != panel_count:
        raise ValueError(
            f"{text!r} has {len(text)} labels for {panel_count} panels. "
            "Pass one string, or one for each panel."
        )
    return text
