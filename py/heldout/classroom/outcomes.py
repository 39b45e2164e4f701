"""What a column can be used for, in the workbench and in a competition alike."""

from typing import Literal

import numpy as np
import pandas as pd

Kind = Literal["regression", "classification"]


def kind_of(outcomes: pd.Series) -> Kind:
    """Text is a label, and so is a number that has only two values."""
    numeric = outcomes.dtype.kind in "iuf"
    return "regression" if numeric and outcomes.nunique() > 2 else "classification"


def check_magnitude(column: pd.Series, largest: float) -> None:
    """Refuse numbers whose squares would overflow or vanish. Infinities count as missing."""
    if column.dtype.kind == "f":
        sizes = np.abs(column.to_numpy(float, na_value=np.nan))
        size = sizes[np.isfinite(sizes)].max(initial=0)
        if size and not 1 / largest <= size <= largest:
            raise ValueError(
                f"The largest size in “{column.name}” is {size:.3g}, and it must be from "
                f"{1 / largest:g} to {largest:g}. Give it in other units, or take its logarithm."
            )
