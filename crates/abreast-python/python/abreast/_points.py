"""Clouds."""

from ._crs import crs_of
from ._geometry import finite_rows
from ._index import Index
from ._kinds import ArrayLike
from .results import Nearest, Neighbors


class PointIndex(Index[Nearest, Neighbors]):
    """A cloud of `points`, of the shape (n, 2) or (n, 3)."""

    _KIND, _NEAREST, _NEIGHBOR = "points", Nearest, Neighbors

    def __init__(self, points: ArrayLike, *, threads: int | None = None) -> None:
        self._hold(finite_rows("points", points), crs=crs_of(points))
        self._tree(self.dtype, threads)

    def refit(self, points: ArrayLike, *, threads: int | None = None) -> None:
        """Moves the points, faster than a new index is built. Searches slow down as neighbours drift apart."""
        self._refit("points", finite_rows("points", self._placed("points", points), self.dimension), threads)
