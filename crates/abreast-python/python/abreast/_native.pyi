from collections.abc import Sequence
from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = ["VERSION", "Index", "Lists", "Pool", "layer", "processors", "read", "run"]

_Arrays: TypeAlias = Sequence[NDArray[Any]]
_Outputs: TypeAlias = Sequence[NDArray[Any] | None]
_Asked: TypeAlias = tuple[str, float, int, Index | None]

VERSION: str

@final
class Pool:
    def __new__(cls, threads: int) -> Pool: ...

@final
class Lists:
    def offsets(self) -> NDArray[np.uintp]: ...
    def write(self, outputs: _Outputs, pool: Pool) -> None: ...

@final
class Index:
    def __new__(cls, kind: str, arrays: _Arrays, indices: Sequence[NDArray[np.uint32]], pool: Pool) -> Index: ...
    def moved(self, vertices: NDArray[Any], pool: Pool) -> Index: ...
    def search(self, asked: _Asked, arrays: _Arrays, outputs: _Outputs, pool: Pool) -> None: ...
    def list(self, asked: _Asked, arrays: _Arrays, pool: Pool) -> Lists: ...

def processors() -> int: ...
def read(path: str, reading: dict[str, Any], pool: Pool) -> dict[str, Any]: ...
def run(name: str, dimension: int, arrays: _Arrays, outputs: _Outputs, pool: Pool) -> None: ...
def layer(
    vertices: NDArray[np.float64],
    parts: NDArray[np.uintp],
    count: int,
    edges: str | None,
    solid: bool,
    pool: Pool,
) -> tuple[Index, int]: ...
