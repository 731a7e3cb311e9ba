"""Points that the user can move, add and remove."""

import numpy as np

from lsq_helpers.numerics.validation import Array


class Editable:
    """A mutable copy of some points.

    Parameters
    ----------
    *columns : array
        One array for each coordinate.

    Examples
    --------
    >>> points = Editable([0.0, 1.0], [5.0, 7.0])
    >>> points.add(2, 9)
    >>> points.columns.tolist()
    [[0.0, 1.0, 2.0], [5.0, 7.0, 9.0]]
    """

    def __init__(self, *columns: Array) -> None:
        self.columns = np.array(columns)
        self.selected_index: int | None = None  # the point last moved or added

    def __len__(self) -> int:
        return int(self.columns.shape[1])

    def move(self, index: int, *coordinates: float) -> None:
        self.columns[:, index] = coordinates
        self.selected_index = index

    def add(self, *coordinates: float) -> None:
        self.selected_index = len(self)
        self.columns = np.column_stack([self.columns, coordinates])

    def remove(self, index: int | None = None) -> None:
        """Remove the point at `index`: by default the selected point, or else the last.

        The only remaining point is never removed.
        """
        if index is None:
            index = -1 if self.selected_index is None else self.selected_index
        if len(self) > 1:
            self.columns = np.delete(self.columns, index, axis=1)
            self.selected_index = None
