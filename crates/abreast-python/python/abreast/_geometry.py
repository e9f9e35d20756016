"""Geometry with a tree: how it is held, pickled and asked."""

import math
import os
import sys
import threading
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._call import Arguments, Call, Outputs, float_type, shaped
from ._convert import as_array
from ._crs import in_system, refuse_geographic
from ._kinds import NUMBER, VECTOR, ArrayLike, Floats
from ._threads import pool
from .results import Lists

_FORMAT = 1

# The first chunk of a search is this short, since one query can take long.
FIRST_ROWS = 256


def finite_rows(name: str, value: Any, dimension: int | None = None) -> Floats:
    """A copy of `value`, as a table of finite points."""
    refuse_geographic(name, value)
    array = shaped(name, value, VECTOR, dimension)
    if array.ndim != 2:
        raise ValueError(f"{name} must have the shape (n, {array.shape[-1]}), not {array.shape}")
    rows = np.array(array, float_type(array.dtype), order="C")
    if not np.isfinite(rows).all():
        raise ValueError(f"{name}: row {np.isfinite(rows).all(axis=1).argmin()} is infinite or NaN")
    return rows


class Geometry:
    """Vertices, and a tree of them for each float type that has been asked for."""

    _KIND: ClassVar[str]

    def _hold(self, vertices: Floats, indices: Any = (), **about: Any) -> None:
        """Takes over the arrays. Trees are built when they are first needed."""
        self._vertices, self._indices, self._about = vertices, np.asarray(indices, np.uint32), about
        self._vertices.flags.writeable = self._indices.flags.writeable = False
        self._trees: dict[np.dtype[Any], _native.Index] = {}
        # By process: at a `fork`, another thread may hold the parent's.
        self._locks: dict[int, threading.Lock] = {}

    def _build(self, dtype: np.dtype[Any], workers: _native.Pool) -> _native.Index:
        arrays = [self._vertices, *self._about.get("up", ())]
        indices = [self._indices.ravel(), *self._about.get("polygons", ())]
        return _native.Index(self._KIND, [array.astype(dtype, copy=False) for array in arrays], indices, workers)

    def _tree(self, dtype: np.dtype[Any], threads: int | None) -> _native.Index:
        trees = self._trees
        if dtype not in trees:
            with self._locks.setdefault(os.getpid(), threading.Lock()), pool(threads) as workers:
                if dtype not in trees:
                    trees[dtype] = self._build(dtype, workers)
        return trees[dtype]

    def _refit(self, name: str, vertices: Floats, threads: int | None) -> None:
        if len(vertices) != len(self._vertices):
            raise ValueError(f"{name} must be as many as before")
        moved = {}
        if vertices.dtype in self._trees:
            with pool(threads) as workers:
                moved[vertices.dtype] = self._trees[vertices.dtype].moved(vertices, workers)
        self._hold(vertices, self._indices, **self._about)
        self._trees.update(moved)

    def __getstate__(self) -> dict[str, Any]:
        return {"format": _FORMAT, "vertices": self._vertices, "indices": self._indices, "about": self._about}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["format"] > _FORMAT:
            raise ValueError(f"this index was pickled in format {state['format']}, by a later version of abreast")
        self._hold(np.require(state["vertices"], requirements=["C", "A"]), state["indices"].copy(), **state["about"])

    def __copy__(self) -> Any:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def __len__(self) -> int:
        return len(self._vertices)

    def __repr__(self) -> str:
        return f"<abreast.{type(self).__name__} of {len(self)}, {self.dimension}D, {self.dtype}>"

    @property
    def vertices(self) -> Floats:
        """All its points, as a read-only array."""
        return self._vertices

    @property
    def dimension(self) -> int:
        """2 or 3."""
        return int(self._vertices.shape[1])

    @property
    def dtype(self) -> np.dtype[Any]:
        """The float type of its vertices."""
        return self._vertices.dtype

    @property
    def crs(self) -> Any:
        """The coordinate system of its GeoSeries, the text by which its file declares one, or None."""
        return self._about.get("crs")

    @property
    def attributes(self) -> dict[str, NDArray[np.object_]]:
        """The text of each feature of its file, under the names that `open` was told to keep."""
        return dict(self._about.get("attributes", {}))

    @property
    def features(self) -> NDArray[np.integer[Any]] | None:
        """For a mesh, lines in 3D or a cloud from a file: the object, line or row that each element is from."""
        return self._about.get("features")

    def _placed(self, name: str, value: Any) -> Any:
        return in_system(name, value, self.crs, self._about.get("geographic", False))

    def _call(self, arguments: Arguments, *dtypes: np.dtype[Any]) -> Call:
        placed = {name: (self._placed(name, value), kind) for name, (value, kind) in arguments.items()}
        return Call(placed, self.dimension, self.dtype, *dtypes)

    def _search(
        self,
        name: str,
        result: Any,
        call: Call,
        threads: int | None,
        limit: ArrayLike = math.inf,
        other: _native.Index | None = None,
    ) -> Any:
        """One result for each query."""
        outputs, limits = Outputs(result, call, call.size), Limits(limit, call)
        with pool(threads) as workers:
            for rows, arrays in call.chunks(FIRST_ROWS):
                tree = self._tree(call.dtype, threads)
                tree.search((name, limits.greatest, 0, other), arrays, outputs.rows(rows), workers)
        return limits.apply(outputs, call.shape)

    def _lists(
        self,
        name: str,
        item: Any,
        call: Call,
        threads: int | None,
        limit: float = math.inf,
        other: _native.Index | None = None,
    ) -> Lists[Any]:
        """A list of any length for each query."""
        offsets, parts = np.zeros(call.size + 1, np.int64), []
        with pool(threads) as workers:
            for rows, arrays in call.chunks(FIRST_ROWS):
                lists = self._tree(call.dtype, threads).list((name, limit, sys.maxsize, other), arrays, workers)
                offsets[rows.start : rows.stop + 1] = offsets[rows.start] + lists.offsets().astype(np.int64)
                parts.append((slice(offsets[rows.start], offsets[rows.stop]), lists))
            outputs = Outputs(item, call, int(offsets[-1]))
            while parts:
                items, lists = parts.pop()
                lists.write(outputs.rows(items), workers)
        return Lists(offsets, outputs.result((int(offsets[-1]),)))

    def _whole(self, name: str, item: Any) -> Any:
        """What is asked with no arguments, as an array."""
        return self._lists(name, item, self._call({}), None).items


class Limits:
    """The `max_distance` of each query. A search goes as far as the greatest, and the rest is cleared."""

    def __init__(self, max_distance: ArrayLike, call: Call) -> None:
        limits = as_array("max_distance", max_distance, NUMBER)
        self.greatest = float(np.fmax.reduce(limits.astype(np.float64), axis=None, initial=-1.0))
        try:
            self._each = None if type(max_distance) in (int, float) else np.broadcast_to(limits, call.shape)
        except ValueError:
            raise ValueError(f"max_distance has the shape {limits.shape}, for {call.shape} queries") from None

    def apply(self, outputs: Outputs, shape: tuple[int, ...]) -> Any:
        if self._each is not None and math.prod(shape) > 0:
            distances = np.abs(outputs.result(shape).distance).reshape(self._each.size, -1)
            outputs.clear(~(distances <= self._each.reshape(-1, 1)).ravel())
        return outputs.result(shape)
