"""The arguments of one call, checked and broadcast, and the arrays for its results."""

import math
import time
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._convert import as_array
from ._kinds import MATRIX, VECTOR, VECTOR2, VECTOR3, Kind, kind_of

Arguments = Mapping[str, tuple[Any, Kind]]

# After Ctrl-C the current chunk runs to its end in the background, so each should take about this long.
_SECONDS = 1.0
# This bounds the scratch memory of a search.
_MOST_RESULTS = 2_000_000
# A few queries say little about very many.
_MOST_GROWTH = 2048


def shaped(name: str, value: Any, kind: Kind, dimension: int | None = None) -> NDArray[Any]:
    """`value` as an array whose last axes are those of `kind`."""
    if kind == VECTOR and dimension is not None:
        kind = VECTOR2 if dimension == 2 else VECTOR3
    array = as_array(name, value, kind)
    allowed: list[tuple[int, ...]] = [(2,), (3,)] if kind.shape is None else [kind.shape]
    if array.shape == (0,) and kind.shape:
        return array.reshape(0, *kind.shape)
    if allowed[0] and array.shape[-len(allowed[0]) :] not in allowed:
        wanted = " or ".join(f"(..., {', '.join(map(str, shape))})" for shape in allowed)
        raise ValueError(f"{name} must have the shape {wanted}, not {array.shape}")
    return array


def float_type(*dtypes: np.dtype[Any]) -> np.dtype[Any]:
    """`float32` only if nothing is lost in it."""
    is_single = dtypes and all(dtype.kind == "f" and dtype.itemsize <= 4 for dtype in dtypes)
    return np.dtype(np.float32 if is_single else np.float64)


class Call:
    """Arguments as tables with a row for each query. `dtypes` are those of the indexes that take part."""

    def __init__(self, arguments: Arguments, dimension: int | None = None, *dtypes: np.dtype[Any]) -> None:
        arrays, leading = [], {}
        for name, (value, kind) in arguments.items():
            array = shaped(name, value, kind, dimension)
            if kind in (VECTOR, VECTOR2):
                dimension = array.shape[-1]
            # As in NumPy, a plain number takes the type of the arrays.
            dtypes += () if type(value) in (int, float) else (array.dtype,)
            leading[name] = array.shape[: array.ndim - len(kind.axes(3))]
            arrays.append(array.swapaxes(-1, -2) if kind == MATRIX else array)
        try:
            self.shape = np.broadcast_shapes(*leading.values())
        except ValueError:
            counts = ", ".join(f"{name} has {shape}" for name, shape in leading.items())
            raise ValueError(f"the numbers of values do not broadcast: {counts}") from None
        self.size = math.prod(self.shape)
        self.dimension = dimension or 3
        self.dtype = float_type(*dtypes)
        self._arrays = [self._spread(array, len(shape)) for array, shape in zip(arrays, leading.values(), strict=True)]

    def _spread(self, array: NDArray[Any], leading: int) -> NDArray[Any]:
        """A view of `array` with a value for each query, and at least one axis of them."""
        if array.size <= 16:
            array = array.astype(self.dtype)
        shape = (self.shape or (1,)) + array.shape[leading:]
        return array if array.shape == shape else np.broadcast_to(array, shape)

    def _rows(self, array: NDArray[Any], rows: slice) -> NDArray[Any]:
        """A table of these queries' values. Where that takes a copy, it is of little more than them."""
        inner = math.prod(self.shape[1:])
        first, last = rows.start // inner, -(-rows.stop // inner)
        table = array[first:last].reshape((last - first) * inner, -1)
        table = table[rows.start - first * inner : rows.stop - first * inner]
        return table if table.dtype == self.dtype and table.flags.aligned else table.astype(self.dtype)

    def chunks(self, first: int, each: int = 1) -> Iterator[tuple[slice, list[NDArray[Any]]]]:
        """Runs of rows in the call's float type: at first so many, and then as many as the time allows.

        `each` is how many results a row has.
        """
        start, count, most = 0, first, max(_MOST_RESULTS // max(each, 1), first)
        while start < self.size:
            # A search gains from every query that it has at once, so leave no short rest.
            end = self.size if self.size - start <= min(3 * count, most) else start + count
            rows, began = slice(start, end), time.perf_counter()
            yield rows, [self._rows(array, rows) for array in self._arrays]
            growth = min(_SECONDS / max(time.perf_counter() - began, 1e-9), _MOST_GROWTH)
            start, count = end, min(max(int(count * growth), first), most)


@cache
def _kinds(result: Any) -> list[Kind]:
    return [kind_of(field.type) for field in fields(result)] if is_dataclass(result) else [kind_of(result)]


class Outputs:
    """A table of `size` rows for each field of `result`, which is a class of results or the annotation of one."""

    def __init__(self, result: Any, call: Call, size: int) -> None:
        self._result, self._kinds, self._dimension = result, _kinds(result), call.dimension
        self.tables = [
            np.empty((size, math.prod(kind.axes(call.dimension))), kind.dtype or call.dtype) for kind in self._kinds
        ]

    def rows(self, rows: slice = slice(None)) -> list[NDArray[Any] | None]:
        """Where Rust's numbers go, in their order. None drops one."""
        places: list[NDArray[Any] | None] = []
        for kind, table in zip(self._kinds, self.tables, strict=True):
            places += [table[rows], None] if kind.is_squared_too else [table[rows]]
        return places

    def clear(self, rows: Any) -> None:
        """Marks that these rows found nothing."""
        for table in self.tables:
            table[rows] = np.inf if table.dtype.kind == "f" else -1

    def result(self, shape: tuple[int, ...]) -> Any:
        arrays = []
        for kind, table in zip(self._kinds, self.tables, strict=True):
            array = table.reshape(shape + kind.axes(self._dimension))
            arrays.append(array.swapaxes(-1, -2) if kind == MATRIX else array[()])
        return self._result(*arrays) if is_dataclass(self._result) and callable(self._result) else arrays[0]
