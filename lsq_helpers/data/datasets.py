"""The spring of the paper's Figure 1, and the published data sets that come with the course."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from lsq_helpers.core.experiments import simulate
from lsq_helpers.numerics.validation import Array

if TYPE_CHECKING:
    import pandas as pd

DATA_DIRECTORY = Path(__file__).parent


def spring() -> tuple[Array, Array]:
    """Return the data of Figure 1, simulated as in Remark 3.1: y = 5x plus noise of size 4.

    The paper does not list its numbers. The seed was chosen because its fits round to the paper's
    4.99, 0.48 and 5.03.

    Returns
    -------
    x, y : ndarray
        100 displacements in meters, and the forces in newtons.

    Examples
    --------
    >>> x, y = lsq.spring()
    >>> lsq.fit_line(x, y).equation
    'y = 4.9921x + 0.4777'
    """
    x = 5 + 0.2 * np.arange(1, 101)
    return x, simulate(x, a=5, b=0, noise=4, repeats=1, seed=117866)[0]


def load(name: str) -> "pd.DataFrame":  # noqa: UP037 (help() evaluates annotations)
    """Load a bundled data set.

    Parameters
    ----------
    name : str
        One of anscombe, boscovich, cars, engel, forbes, galton, hubble_1929, longley, mammals,
        mauna_loa_co2, meridian_france, stackloss and stars_cyg_ob1.

    Returns
    -------
    DataFrame
        Its `attrs` hold the "source", a "note", and the "units" of each column.

    Examples
    --------
    >>> list(lsq.load("cars"))
    ['speed_mph', 'distance_ft']
    """
    import tomllib

    import pandas as pd

    sources = tomllib.loads((DATA_DIRECTORY / "sources.toml").read_text(encoding="utf-8"))
    if not isinstance(name, str) or name not in sources:
        raise ValueError(
            f"There is no data set with name {name!r}. Choose from {', '.join(sources)}; "
            "use lsq.spring() for the spring, and lsq.read_table(path) for a file of your own."
        )
    table = pd.read_csv(DATA_DIRECTORY / f"{name}.csv")
    table.attrs.update(sources[name])
    return table
