"""Distances between shapes. Directions and normals may have any length."""

from .._kinds import Flags, NumbersLike, Vectors3Like, VectorsLike
from ..results import (
    Closest,
    ClosestOnPlane,
    ClosestOnTriangle,
    ClosestPair,
    ClosestPoint,
    ClosestToPlane,
    ClosestToTriangle,
)
from .declare import Threads, query


@query
def point_point(points: VectorsLike, others: VectorsLike, *, threads: Threads = None) -> ClosestPoint:
    """The distance between two points."""


@query
def point_line(
    points: VectorsLike, origins: VectorsLike, directions: VectorsLike, *, threads: Threads = None
) -> Closest:
    """The closest point of a line."""


@query
def point_ray(
    points: VectorsLike, origins: VectorsLike, directions: VectorsLike, *, threads: Threads = None
) -> Closest:
    """The closest point of a ray."""


@query
def point_segment(points: VectorsLike, starts: VectorsLike, ends: VectorsLike, *, threads: Threads = None) -> Closest:
    """The closest point of a segment."""


@query
def point_plane(
    points: VectorsLike, origins: VectorsLike, normals: VectorsLike, *, threads: Threads = None
) -> ClosestOnPlane:
    """The closest point of the plane through an origin."""


@query
def point_triangle(
    points: VectorsLike, a: VectorsLike, b: VectorsLike, c: VectorsLike, *, threads: Threads = None
) -> ClosestOnTriangle:
    """The closest point of a triangle."""


@query
def point_aabb(points: VectorsLike, mins: VectorsLike, maxs: VectorsLike, *, threads: Threads = None) -> ClosestPoint:
    """The closest point of a solid box along the axes."""


@query
def point_sphere(
    points: VectorsLike, centers: VectorsLike, radii: NumbersLike, *, threads: Threads = None
) -> ClosestPoint:
    """The closest point of a solid ball."""


@query
def within_radius(points: VectorsLike, centers: VectorsLike, radii: NumbersLike, *, threads: Threads = None) -> Flags:
    """Whether a point is at most a radius from a center."""


@query
def line_line(
    origins_a: VectorsLike,
    directions_a: VectorsLike,
    origins_b: VectorsLike,
    directions_b: VectorsLike,
    *,
    threads: Threads = None,
) -> ClosestPair:
    """The closest points of two lines."""


@query
def line_ray(
    origins_a: VectorsLike,
    directions_a: VectorsLike,
    origins_b: VectorsLike,
    directions_b: VectorsLike,
    *,
    threads: Threads = None,
) -> ClosestPair:
    """The closest points of a line and a ray."""


@query
def line_segment(
    origins: VectorsLike,
    directions: VectorsLike,
    starts: VectorsLike,
    ends: VectorsLike,
    *,
    threads: Threads = None,
) -> ClosestPair:
    """The closest points of a line and a segment."""


@query
def ray_ray(
    origins_a: VectorsLike,
    directions_a: VectorsLike,
    origins_b: VectorsLike,
    directions_b: VectorsLike,
    *,
    threads: Threads = None,
) -> ClosestPair:
    """The closest points of two rays."""


@query
def segment_ray(
    starts: VectorsLike,
    ends: VectorsLike,
    origins: VectorsLike,
    directions: VectorsLike,
    *,
    threads: Threads = None,
) -> ClosestPair:
    """The closest points of a segment and a ray."""


@query
def segment_segment(
    starts_a: VectorsLike,
    ends_a: VectorsLike,
    starts_b: VectorsLike,
    ends_b: VectorsLike,
    *,
    threads: Threads = None,
) -> ClosestPair:
    """The closest points of two segments."""


@query
def line_plane(
    origins: VectorsLike,
    directions: VectorsLike,
    points: VectorsLike,
    normals: VectorsLike,
    *,
    threads: Threads = None,
) -> ClosestToPlane:
    """The closest points of a line and the plane through a point."""


@query
def segment_plane(
    starts: VectorsLike,
    ends: VectorsLike,
    points: VectorsLike,
    normals: VectorsLike,
    *,
    threads: Threads = None,
) -> ClosestToPlane:
    """The closest points of a segment and the plane through a point."""


@query
def plane_plane(
    points_a: VectorsLike,
    normals_a: VectorsLike,
    points_b: VectorsLike,
    normals_b: VectorsLike,
    *,
    threads: Threads = None,
) -> ClosestToPlane:
    """The closest points of two planes."""


@query
def segment_triangle(
    starts: Vectors3Like,
    ends: Vectors3Like,
    a: Vectors3Like,
    b: Vectors3Like,
    c: Vectors3Like,
    *,
    threads: Threads = None,
) -> ClosestToTriangle:
    """The closest points of a segment and a triangle."""


@query
def sphere_triangle(
    centers: Vectors3Like,
    radii: NumbersLike,
    a: Vectors3Like,
    b: Vectors3Like,
    c: Vectors3Like,
    *,
    threads: Threads = None,
) -> ClosestToTriangle:
    """The closest points of a ball and a triangle."""


@query
def capsule_triangle(
    starts: Vectors3Like,
    ends: Vectors3Like,
    radii: NumbersLike,
    a: Vectors3Like,
    b: Vectors3Like,
    c: Vectors3Like,
    *,
    threads: Threads = None,
) -> ClosestToTriangle:
    """The closest points of a capsule and a triangle."""


@query
def triangle_triangle(
    a: Vectors3Like,
    b: Vectors3Like,
    c: Vectors3Like,
    other_a: Vectors3Like,
    other_b: Vectors3Like,
    other_c: Vectors3Like,
    *,
    threads: Threads = None,
) -> ClosestToTriangle:
    """The closest points of two triangles."""
