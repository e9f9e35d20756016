"""Map layers."""

import warnings
from typing import Any, Literal, cast

import numpy as np

from . import _native
from ._convert import as_array
from ._crs import crs_of, is_geographic
from ._kinds import NUMBER, VECTOR, ArrayLike, Ids
from ._outline import outline
from ._surface import Signed
from ._threads import pool
from .results import Lists, NearestFeature

Edges = Literal["straight", "geodesic"] | None


class Layer(Signed[NearestFeature, NearestFeature]):
    """The features of a map: `shapes` is a GeoSeries, a GeoDataFrame or a list of shapely's shapes.

    Features are counted from 0, missing and empty ones too. Heights are dropped, and results are float64.

    If the crs is geographic, or with `geographic=True`, a point is a longitude and a latitude, and distances
    are metres on WGS84. An edge then runs `"straight"` in degrees as drawn, or along a `"geodesic"`. By default
    it is straight, but takes the short way if it spans over 180 degrees, with a warning.

    Distances are to a polygon's rings, from inside too. In a `solid` layer, a polygon is at 0 from what it holds.
    """

    _NEAREST = _NEIGHBOR = NearestFeature

    def __init__(
        self,
        shapes: Any,
        *,
        geographic: bool | None = None,
        edges: Edges = None,
        solid: bool = False,
        threads: int | None = None,
    ) -> None:
        crs = crs_of(shapes)
        if geographic and crs is not None and not crs.is_geographic:
            raise ValueError(f"geographic is true, but the shapes are in {crs.name}; convert them with to_crs")
        geographic = is_geographic("shapes", crs) if geographic is None else bool(geographic)
        vertices, parts, count = outline(shapes)
        self._hold(vertices, parts, count=count, crs=crs, geographic=geographic, edges=edges, solid=bool(solid))
        self._start("shapes", threads)

    def _start(self, name: str, threads: int | None) -> None:
        """Builds the tree, and reports on it."""
        edges = self._about["edges"]
        if edges not in (None, "straight", "geodesic"):
            raise ValueError(f"edges must be 'straight' or 'geodesic', not {edges!r}")
        if edges == "geodesic" and not self.geographic:
            raise ValueError("edges can be 'geodesic' only where the coordinates are longitudes and latitudes")
        with pool(threads) as workers:
            try:
                self._trees[self.dtype], shortened = self._layer(workers)
            except ValueError as error:
                raise ValueError(f"{name}: {error}") from None
        if shortened:
            warnings.warn(
                f"{name}: {shortened} of the edges span over 180 degrees, and are taken the short way, across the "
                "antimeridian; give edges='straight' to take them as drawn, or edges='geodesic'",
                stacklevel=3,
            )

    def _layer(self, workers: _native.Pool) -> tuple[_native.Index, int]:
        edges = (self._about["edges"] or "short way") if self.geographic else None
        vertices, parts = np.asarray(self._vertices, np.float64), self._indices.astype(np.uintp)
        return _native.layer(vertices, parts, len(self), edges, self._about["solid"], workers)

    def _build(self, dtype: np.dtype[Any], workers: _native.Pool) -> _native.Index:
        return self._layer(workers)[0]

    def __len__(self) -> int:
        return int(self._about["count"])

    @property
    def geographic(self) -> bool:
        """Whether points are longitudes and latitudes, and distances metres."""
        return bool(self._about["geographic"])

    def containing(self, points: ArrayLike, *, threads: int | None = None) -> Ids:
        """The lowest feature that has a polygon with the point inside it or on its edge, or -1."""
        return cast(Ids, self._search("containing", Ids, self._call({"points": (points, VECTOR)}), threads))

    def within_radius(
        self, points: ArrayLike, radius: ArrayLike, *, threads: int | None = None
    ) -> Lists[NearestFeature]:
        """The features that are at most `radius` from each point, nearest first. The radius is one number."""
        limit = as_array("radius", radius, NUMBER)
        if limit.ndim > 0:
            raise ValueError(f"radius must be one number, and not have the shape {limit.shape}")
        call = self._call({"points": (points, VECTOR)})
        return self._lists("k_nearest", NearestFeature, call, threads, float(limit))
