"""What every format of table is read into."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Grid:
    format: str
    cells: pa.Table  # strings, none null; row i is the file's row i + 1, so empty rows are there too
    width: int  # how many cells most rows have
    widths: NDArray[np.int64]  # (row,): how many each has
    named: bool = False  # the format names its columns, so no row is a header

    @classmethod
    def even(cls, form: str, cells: pa.Table, *, named: bool) -> Self:
        """For a format in which every row has every cell."""
        return cls(form, cells, cells.num_columns, np.full(len(cells), cells.num_columns), named)
