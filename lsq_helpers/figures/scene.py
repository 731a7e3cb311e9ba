"""The description of a figure's current state, from which both renderers draw."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

from numpy.typing import ArrayLike

from .axis import Axis
from .marks import Primitive
from .palette import GUESS


@dataclass
class Handle:
    """A draggable marker at (x, y). A drag or an arrow key calls `move(x, y)`."""

    name: str
    x: float
    y: float
    move: Callable[[float, float], None]
    colour: str = GUESS
    anywhere: bool = False  # a press anywhere in the panel moves the handle there


@dataclass
class Movable:
    """Draggable points, which a `Dots` must draw. A drag calls `move(index, x, y)`."""

    name: str
    x: ArrayLike
    y: ArrayLike
    move: Callable[[int, float, float], None]
    remove: Callable[[int], None] | None = None
    selected_index: int | None = None  # the point that keys act on; None leaves it to the browser
    snap: bool = False  # round the coordinates, so that the user can make two values equal


@dataclass
class Panel:
    """A pair of axes and the primitives in them, in drawing order."""

    x: Axis
    y: Axis
    marks: Sequence[Primitive]
    _: KW_ONLY
    handles: Sequence[Handle | Movable] = ()
    title: str = ""
    share: float = 1  # relative width, or relative height in a stacked scene
    axes: bool = True
    equal: bool = False  # widen one range until x and y have the same scale
    tap: Callable[[float, float], None] | None = None  # called with (x, y) for a background click
    turn: Callable[[float, float], None] | None = None  # called with pixels dragged right and up


@dataclass
class Reading:
    """One item of the readout under the panels. With a `colour` it is also a legend entry."""

    text: str
    colour: str | None = None


@dataclass
class Scene:
    """Everything that a figure shows.

    Parameters
    ----------
    panels : sequence of Panel
        From left to right, or from top to bottom if `stacked`.
    readout : sequence of Reading
        The values shown under the panels.
    alt : str
        The description for screen readers.
    note : str
        An explanation of a degenerate state, or of something that is out of view.
    stacked : bool
        Whether the panels are arranged vertically.
    height : int
        In pixels. The width is 900.

    Examples
    --------
    >>> panel = Panel(Axis(0, 1, "x"), Axis(0, 1, "y"), marks=[])
    >>> Scene([panel], [Reading("N = 0")], alt="Empty axes.").height
    360
    """

    panels: Sequence[Panel]
    readout: Sequence[Reading]
    alt: str
    _: KW_ONLY
    note: str = ""
    stacked: bool = False
    height: int = 360


def join_readings(readings: Sequence[Reading]) -> str:
    """Return the texts of `readings` as one clause, for alt text."""
    return "; ".join(reading.text for reading in readings)
