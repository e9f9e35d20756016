"""Routes."""

from typing import cast

import numpy as np

from ._crs import crs_of
from ._geometry import Geometry, finite_rows
from ._kinds import VECTOR, ArrayLike, Numbers
from .results import Deviation


class Route(Geometry):
    """One line through `waypoints`, of the shape (n, 2) or (n, 3), in plain coordinates such as metres.

    In 3D, angles are taken about `up`. For many lines, or the Earth, use `Layer`.
    """

    _KIND = "route"

    def __init__(self, waypoints: ArrayLike, *, up: ArrayLike = (0, 1, 0), threads: int | None = None) -> None:
        vertices, upward = finite_rows("waypoints", waypoints), finite_rows("up", [up], 3)
        if not np.array_equal(upward.astype(vertices.dtype), upward):
            vertices = vertices.astype(np.float64)
        self._hold(vertices, crs=crs_of(waypoints), up=[upward])
        self._tree(self.dtype, threads)

    @property
    def length(self) -> float:
        """The sum of its legs."""
        return float(self._whole("length", Numbers)[0])

    def deviation(self, points: ArrayLike, *, threads: int | None = None) -> Deviation:
        """How far each point is off the route, and where it would return to it."""
        return cast(Deviation, self._search("deviation", Deviation, self._call({"points": (points, VECTOR)}), threads))
