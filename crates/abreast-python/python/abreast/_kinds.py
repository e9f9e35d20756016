"""What each argument and each field of a result holds. The annotations carry this, and calls read it there."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, get_args

import numpy as np
from numpy.typing import ArrayLike as NumpyLike
from numpy.typing import NDArray

# NumPy's own type refuses lists in which integers and floats mix.
ArrayLike = NumpyLike | Sequence[Any]


@dataclass(frozen=True)
class Kind:
    """One value of an argument or a field."""

    shape: tuple[int, ...] | None = ()
    """Its axes, or None for a vector of the call's dimension."""
    dtype: type[np.generic] | None = None
    """None stands for the call's float type."""
    names: tuple[str, ...] = ()
    """The names of its numbers, by which the columns of a table are found."""
    is_squared_too: bool = False
    """Whether its square follows it in Rust's result. Python's leaves that out."""

    def axes(self, dimension: int) -> tuple[int, ...]:
        return (dimension,) if self.shape is None else self.shape


def kind_of(annotation: Any) -> Kind:
    kind: Kind = get_args(annotation)[1]
    return kind


NUMBER = Kind()
VECTOR = Kind(None, names=("x", "y", "z"))
VECTOR2 = Kind((2,), names=("x", "y"))
VECTOR3 = Kind((3,), names=("x", "y", "z"))
QUATERNION = Kind((4,), names=("x", "y", "z", "w"))
EULER = Kind((3,), names=("pitch", "yaw", "roll"))
MATRIX = Kind((4, 4))

NumbersLike = Annotated[ArrayLike, NUMBER]
VectorsLike = Annotated[ArrayLike, VECTOR]
Vectors2Like = Annotated[ArrayLike, VECTOR2]
Vectors3Like = Annotated[ArrayLike, VECTOR3]
QuaternionsLike = Annotated[ArrayLike, QUATERNION]
EulersLike = Annotated[ArrayLike, EULER]
MatricesLike = Annotated[ArrayLike, MATRIX]

Floats = NDArray[np.floating[Any]]
Numbers = Annotated[Floats, NUMBER]
Distances = Annotated[Floats, Kind(is_squared_too=True)]
Vectors = Annotated[Floats, VECTOR]
Vectors3 = Annotated[Floats, VECTOR3]
Quaternions = Annotated[Floats, QUATERNION]
Matrices = Annotated[Floats, MATRIX]
Ids = Annotated[NDArray[np.int64], Kind(dtype=np.int64)]
Flags = Annotated[NDArray[np.bool_], Kind(dtype=np.bool_)]
