"""What queries give. Each field is an array with an entry for each query.

Where an index finds nothing, element and feature numbers are -1 and every other number is infinity.
"""

from dataclasses import dataclass, fields, replace
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._kinds import Distances, Ids, Numbers, Quaternions, Vectors, Vectors3

# The fields stand in the order of the numbers in Rust's results.


@dataclass(frozen=True, eq=False)
class ClosestPoint:
    """The point of a shape that is closest to another point."""

    distance: Distances
    point: Vectors


@dataclass(frozen=True, eq=False)
class Closest(ClosestPoint):
    """The closest point of a line, ray or segment. It lies at `t`: on a segment, from 0 to 1."""

    t: Numbers


@dataclass(frozen=True, eq=False)
class ClosestOnTriangle(ClosestPoint):
    """The closest point of a triangle, and the weights of the three corners in it."""

    barycentric: Vectors3


@dataclass(frozen=True, eq=False)
class ClosestOnPlane:
    """The closest point of a plane. `signed_distance` is positive where the normal points."""

    distance: Distances
    signed_distance: Numbers
    point: Vectors


@dataclass(frozen=True, eq=False)
class ClosestPair:
    """The closest points of two lines, rays or segments: `point_a` at `s`, and `point_b` at `t`."""

    distance: Distances
    point_a: Vectors
    point_b: Vectors
    s: Numbers
    t: Numbers


@dataclass(frozen=True, eq=False)
class ClosestToPlane:
    """The closest points of a shape (`point_a`, at `t`) and a plane (`point_b`)."""

    distance: Distances
    signed_distance: Numbers
    point_a: Vectors
    point_b: Vectors
    t: Numbers


@dataclass(frozen=True, eq=False)
class ClosestToTriangle:
    """The closest points of a shape (`point_a`) and a triangle (`point_b`).

    `normal` points toward the shape. `separation` is the distance, but negative where a ball or capsule overlaps.
    """

    distance: Distances
    separation: Numbers
    point_a: Vectors
    point_b: Vectors
    normal: Vectors


@dataclass(frozen=True, eq=False)
class Span:
    """Where a ray enters a solid, which is 0 from inside, and where it leaves. A miss is infinity."""

    t: Numbers
    t_exit: Numbers


@dataclass(frozen=True, eq=False)
class SegmentHit:
    """A hit at `t` along the ray, or infinity for a miss, and at `s` along the segment."""

    t: Numbers
    s: Numbers


@dataclass(frozen=True, eq=False)
class TriangleHit:
    """A hit at `t` along the ray, or infinity for a miss, and the weights of the three corners in it."""

    t: Numbers
    barycentric: Vectors3


@dataclass(frozen=True, eq=False)
class Touch:
    """The part `t` of its motion after which a shape touches, where, and the normal to slide along."""

    t: Numbers
    point: Vectors
    normal: Vectors


@dataclass(frozen=True, eq=False)
class Crossing:
    """Where two lines meet: at `s` on the first and `t` on the second, or at infinity."""

    point: Vectors
    s: Numbers
    t: Numbers


@dataclass(frozen=True, eq=False)
class Line:
    """A line without ends."""

    origin: Vectors
    direction: Vectors


@dataclass(frozen=True, eq=False)
class Angle:
    """An angle in four forms."""

    radians: Numbers
    degrees: Numbers
    cos: Numbers
    sin: Numbers


@dataclass(frozen=True, eq=False)
class AxisAngle:
    """A rotation by `angle` radians about the unit vector `axis`."""

    axis: Vectors3
    angle: Numbers


@dataclass(frozen=True, eq=False)
class Transform:
    """A scale along each axis, then a rotation, then a move."""

    position: Vectors3
    rotation: Quaternions
    scale: Vectors3


@dataclass(frozen=True, eq=False)
class Found:
    """The number of the triangle, segment or point that a search found."""

    element: Ids


@dataclass(frozen=True, eq=False)
class Neighbors(Found):
    """Elements, and how far away each is."""

    distance: Numbers


@dataclass(frozen=True, eq=False)
class Nearest(ClosestPoint, Found):
    """The nearest element of an index, and its closest point."""


@dataclass(frozen=True, eq=False)
class NearestSegment(Closest, Nearest):
    """The nearest segment, and its closest point, at `t` from 0 to 1."""


@dataclass(frozen=True, eq=False)
class NearestTriangle(ClosestOnTriangle, Nearest):
    """The nearest triangle, its closest point, and the weights of the three corners in that."""


@dataclass(frozen=True, eq=False)
class NearestFeature(Neighbors):
    """The nearest feature, its segment or point `element`, and the length `along` it from its first vertex."""

    point: Vectors
    along: Numbers
    feature: Ids


@dataclass(frozen=True, eq=False)
class Deviation(Neighbors):
    """The nearest leg of a route and its closest point, which lies `along` the route from its start.

    `angle` turns from the way of that leg to the way back to it, in radians, and is positive anticlockwise.
    """

    point: Vectors
    along: Numbers
    angle: Numbers


@dataclass(frozen=True, eq=False)
class NearestToShape(ClosestToTriangle, Found):
    """The triangle nearest to a shape."""


@dataclass(frozen=True, eq=False)
class HitSegment(SegmentHit, Found):
    """The segment that a ray hits or a ball touches, at `t` along its way and `s` along the segment."""


@dataclass(frozen=True, eq=False)
class HitTriangle(TriangleHit, Found):
    """The triangle that a ray hits at `t`, and the weights of the three corners in the hit."""


@dataclass(frozen=True, eq=False)
class TouchedTriangle(Touch, Found):
    """The triangle that a moving shape touches first."""


@dataclass(frozen=True, eq=False)
class Pair:
    """A triangle of the first mesh, and one of the second."""

    element_a: Ids
    element_b: Ids


@dataclass(frozen=True, eq=False)
class Clearance(ClosestToTriangle, Pair):
    """The gap between two meshes. Both points are in the space of the first."""


_Item = TypeVar("_Item")


@dataclass(frozen=True, eq=False)
class Lists(Generic[_Item]):
    """A list for each query, in C order. `lists[i]` is `items` from `offsets[i]` up to `offsets[i + 1]`."""

    offsets: NDArray[np.int64]
    items: _Item

    @property
    def counts(self) -> NDArray[np.int64]:
        """The length of each list."""
        return np.diff(self.offsets)

    @property
    def query(self) -> NDArray[np.int64]:
        """For each item, the number of its list."""
        return np.repeat(np.arange(len(self), dtype=np.int64), self.counts)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, query: int) -> _Item:
        at = range(len(self))[query]
        rows = slice(self.offsets[at], self.offsets[at + 1])
        items: Any = self.items
        one: _Item = replace(items, **{field.name: getattr(items, field.name)[rows] for field in fields(items)})
        return one
