"""The queries that several kinds of index have."""

import math
from typing import Any, ClassVar, Generic, TypeVar, cast

from ._call import Call
from ._index import Index, Nearest, Neighbor
from ._kinds import NUMBER, VECTOR, ArrayLike, Flags, Floats
from .results import Lists, Neighbors

Hit = TypeVar("Hit")


class Signed(Index[Nearest, Neighbor]):
    """An index that has an inside."""

    def signed_nearest(
        self, points: ArrayLike, *, max_distance: ArrayLike = math.inf, threads: int | None = None
    ) -> Nearest:
        """`nearest`, with a `distance` that is negative inside. `max_distance` holds on either side."""
        call = self._call({"points": (points, VECTOR)})
        return cast(Nearest, self._search("signed_nearest", self._NEAREST, call, threads, max_distance))

    def signed_distance(self, points: ArrayLike, *, threads: int | None = None) -> Floats:
        """The distance from each point to the nearest element, negative inside."""
        found: Any = self.signed_nearest(points, threads=threads)
        return cast(Floats, found.distance)


class Solid(Signed[Nearest, Neighbors]):
    """An index that has one inside."""

    def contains(self, points: ArrayLike, *, threads: int | None = None) -> Flags:
        """Whether each point is inside, or on the boundary."""
        return cast(Flags, self._search("contains", Flags, self._call({"points": (points, VECTOR)}), threads))


class Hittable(Index[Nearest, Neighbors], Generic[Nearest, Hit]):
    """An index that rays can hit. `t` counts in units of a ray's direction, and both its limits are closed."""

    _HIT: ClassVar[Any]

    def _rays(self, origins: ArrayLike, directions: ArrayLike, **limits: ArrayLike) -> Call:
        rays = {"origins": (origins, VECTOR), "directions": (directions, VECTOR)}
        return self._call(rays | {name: (limit, NUMBER) for name, limit in limits.items()})

    def first_hit(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        *,
        min_t: ArrayLike = 0,
        max_t: ArrayLike = math.inf,
        threads: int | None = None,
    ) -> Hit:
        """The element that each ray hits first, from either side."""
        if _is_plain(min_t, max_t):
            return cast(Hit, self._search("first_hit", self._HIT, self._rays(origins, directions), threads, max_t))
        call = self._rays(origins, directions, min_t=min_t, max_t=max_t)
        return cast(Hit, self._search("first_hit_between", self._HIT, call, threads))

    def any_hit(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        *,
        min_t: ArrayLike = 0,
        max_t: ArrayLike = math.inf,
        threads: int | None = None,
    ) -> Flags:
        """Whether each ray hits anything."""
        if _is_plain(min_t, max_t):
            return cast(Flags, self._search("any_hit", Flags, self._rays(origins, directions), threads, max_t))
        first: Any = self.first_hit(origins, directions, min_t=min_t, max_t=max_t, threads=threads)
        return cast(Flags, first.element >= 0)

    def all_hits(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        *,
        min_t: ArrayLike = 0,
        max_t: ArrayLike = math.inf,
        threads: int | None = None,
    ) -> Lists[Hit]:
        """Every element that each ray hits, in order."""
        return self._lists("all_hits", self._HIT, self._rays(origins, directions, min_t=min_t, max_t=max_t), threads)


def _is_plain(min_t: ArrayLike, max_t: ArrayLike) -> bool:
    """Whether all rays start at their origins and share a limit, which is the faster search."""
    return type(min_t) in (int, float) and min_t == 0 and type(max_t) in (int, float)
