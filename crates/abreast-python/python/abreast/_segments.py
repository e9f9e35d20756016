"""Segments, and the polygons that they bound."""

from collections.abc import Iterable, Sized
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ._call import Call
from ._crs import in_one_system
from ._geometry import finite_rows
from ._kinds import VECTOR, ArrayLike, Floats, Vectors
from ._shapes import Spheres, unpack
from ._surface import Hittable, Solid
from .results import HitSegment, NearestSegment, Neighbors


class _Segments(Hittable[NearestSegment, HitSegment]):
    _NEAREST, _NEIGHBOR, _HIT = NearestSegment, Neighbors, HitSegment

    def _rays(self, origins: ArrayLike, directions: ArrayLike, **limits: ArrayLike) -> Call:
        if self.dimension != 2:
            raise ValueError("rays hit segments in 2D only; in 3D, give them a radius and call first_touch")
        return super()._rays(origins, directions, **limits)

    def normals(self) -> Floats:
        """In 2D, the unit normal to the right of each segment, or zero where it has no length."""
        if self.dimension != 2:
            raise ValueError("segments have normals in 2D only")
        return cast(Floats, self._whole("normals", Vectors))

    def first_touch(self, shapes: Spheres, motions: ArrayLike, *, threads: int | None = None) -> HitSegment:
        """The segment that each moving ball touches first, after the part `t` of its motion."""
        call = self._call(unpack(shapes, Spheres)[1] | {"motions": (motions, VECTOR)})
        return cast(HitSegment, self._search("first_touch", HitSegment, call, threads))


class SegmentIndex(_Segments):
    """Segments from `starts` to `ends`, which have the shape (n, 2) or (n, 3). Its vertices are both in turn."""

    _KIND = "segments"

    def __init__(self, starts: ArrayLike, ends: ArrayLike, *, threads: int | None = None) -> None:
        placed, crs = in_one_system({"starts": starts, "ends": ends})
        self._hold(_interleaved(placed["starts"], placed["ends"], None), crs=crs)
        self._tree(self.dtype, threads)

    @classmethod
    def from_polylines(cls, lines: Iterable[ArrayLike], *, threads: int | None = None) -> "SegmentIndex":
        """The segments of each line in turn. A line of one vertex is a segment of no length."""
        parts = _parts("lines", lines, None)
        starts = np.concatenate([line[:-1] if len(line) > 1 else line for line in parts])
        ends = np.concatenate([line[1:] if len(line) > 1 else line for line in parts])
        return cls(starts, ends, threads=threads)

    def __len__(self) -> int:
        return len(self._vertices) // 2

    def refit(self, starts: ArrayLike, ends: ArrayLike, *, threads: int | None = None) -> None:
        """Moves the segments, faster than a new index is built. Searches slow down as neighbours drift apart."""
        vertices = _interleaved(self._placed("starts", starts), self._placed("ends", ends), self.dimension)
        self._refit("starts and ends", vertices, threads)


class PolygonIndex(_Segments, Solid[NearestSegment]):
    """The area that an odd number of `rings` surround. Each has the shape (n, 2), and is closed if it is open.

    Its elements are the edges, and its length the number of rings. For many polygons with numbers, use `Layer`.
    """

    _KIND = "polygons"

    def __init__(self, rings: Iterable[ArrayLike], *, threads: int | None = None) -> None:
        parts = _parts("rings", rings, 2)
        self._hold(np.concatenate(parts), _offsets(parts))
        self._tree(self.dtype, threads)

    @classmethod
    def from_polygons(cls, polygons: Iterable[Iterable[ArrayLike]], *, threads: int | None = None) -> "PolygonIndex":
        """The union of `polygons`, which may overlap. Each is its outer ring and then its holes."""
        groups = [_parts(f"polygons[{at}]", rings, 2) for at, rings in enumerate(_listed("polygons", polygons))]
        parts, index = [ring for rings in groups for ring in rings], object.__new__(cls)
        index._hold(np.concatenate(parts), _offsets(parts), polygons=[_offsets(groups)])
        index._tree(index.dtype, threads)
        return index

    def __len__(self) -> int:
        return len(self._indices) - 1


def _interleaved(starts: ArrayLike, ends: ArrayLike, dimension: int | None) -> Floats:
    first = finite_rows("starts", starts, dimension)
    last = finite_rows("ends", ends, first.shape[1])
    if len(first) != len(last):
        raise ValueError(f"starts has {len(first)} rows, but ends has {len(last)}")
    return np.stack([first, last], axis=1).reshape(-1, first.shape[1])


def _listed(name: str, items: Iterable[Any]) -> list[Any]:
    if not isinstance(items, Iterable):
        raise TypeError(f"{name} must be a list of arrays, not {type(items).__name__}")
    if not (listed := list(items)):
        raise ValueError(f"{name} is empty")
    return listed


def _parts(name: str, lines: Iterable[ArrayLike], dimension: int | None) -> list[Floats]:
    parts: list[Floats] = []
    for number, line in enumerate(_listed(name, lines)):
        parts.append(finite_rows(f"{name}[{number}]", line, parts[0].shape[1] if parts else dimension))
    return parts


def _offsets(parts: Iterable[Sized]) -> NDArray[np.uint32]:
    return np.cumsum([0, *map(len, parts)], dtype=np.uint32)
