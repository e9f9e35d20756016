"""The queries that every index has."""

import math
from typing import Any, ClassVar, Generic, TypeVar, cast

import numpy as np

from ._call import Outputs
from ._geometry import FIRST_ROWS, Geometry, Limits
from ._kinds import NUMBER, VECTOR, ArrayLike
from ._threads import at_least, pool
from .results import Lists

Nearest = TypeVar("Nearest", covariant=True)
Neighbor = TypeVar("Neighbor", covariant=True)


class Index(Geometry, Generic[Nearest, Neighbor]):
    """The base of all indexes. One can be shared among threads, and pickles as its geometry.

    A float32 index that is asked in float64 builds a second tree, once. `max_distance` is one number or one for
    each query, and an element at exactly that distance counts.
    """

    _NEAREST: ClassVar[Any]
    _NEIGHBOR: ClassVar[Any]

    def nearest(self, points: ArrayLike, *, max_distance: ArrayLike = math.inf, threads: int | None = None) -> Nearest:
        """The element nearest to each point, and the closest point on it. Among equals it is the lowest."""
        call = self._call({"points": (points, VECTOR)})
        return cast(Nearest, self._search("nearest", self._NEAREST, call, threads, max_distance))

    def k_nearest(
        self, points: ArrayLike, k: int, *, max_distance: ArrayLike = math.inf, threads: int | None = None
    ) -> Neighbor:
        """The `k` nearest to each point, in order, along a new axis. Where there are fewer, -1 fills the rest."""
        call, k = self._call({"points": (points, VECTOR)}), at_least(0, "k", k)
        if max(call.size, 1) * k >= 1 << 48:
            raise ValueError(f"k is too large for the results to fit in memory: {k}")
        outputs, limits = Outputs(self._NEIGHBOR, call, call.size * k), Limits(max_distance, call)
        with pool(threads) as workers:
            for rows, arrays in call.chunks(FIRST_ROWS, each=k):
                lists = self._tree(call.dtype, threads).list(("k_nearest", limits.greatest, k, None), arrays, workers)
                offsets, items = lists.offsets(), slice(rows.start * k, rows.stop * k)
                if offsets[-1] == items.stop - items.start:
                    lists.write(outputs.rows(items), workers)
                    continue
                found = Outputs(self._NEIGHBOR, call, int(offsets[-1]))
                lists.write(found.rows(), workers)
                outputs.clear(items)
                is_found = (np.arange(k) < np.diff(offsets)[:, None]).ravel()
                for table, part in zip(outputs.tables, found.tables, strict=True):
                    table[items][is_found] = part
        return cast(Neighbor, limits.apply(outputs, (*call.shape, k)))

    def within_radius(self, points: ArrayLike, radius: ArrayLike, *, threads: int | None = None) -> Lists[Neighbor]:
        """All that are at most `radius` from each point, nearest first."""
        call = self._call({"points": (points, VECTOR), "radius": (radius, NUMBER)})
        return self._lists("within_radius", self._NEIGHBOR, call, threads)
