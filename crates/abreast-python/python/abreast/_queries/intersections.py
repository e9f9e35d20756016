"""Rays and overlaps. `t` counts in units of the direction, and a miss is infinity."""

from .._kinds import Flags, Numbers, NumbersLike, Vectors2Like, Vectors3Like, VectorsLike
from ..results import Crossing, Line, SegmentHit, Span, Touch, TriangleHit
from .declare import Threads, query


@query
def ray_plane(
    origins: VectorsLike,
    directions: VectorsLike,
    points: VectorsLike,
    normals: VectorsLike,
    *,
    threads: Threads = None,
) -> Numbers:
    """The `t` at which a ray hits the plane through a point, from either side, or infinity."""


@query
def ray_segment(
    origins: Vectors2Like,
    directions: Vectors2Like,
    starts: Vectors2Like,
    ends: Vectors2Like,
    *,
    threads: Threads = None,
) -> SegmentHit:
    """Where a ray hits a segment in 2D."""


@query
def ray_triangle(
    origins: Vectors3Like,
    directions: Vectors3Like,
    a: Vectors3Like,
    b: Vectors3Like,
    c: Vectors3Like,
    *,
    threads: Threads = None,
) -> TriangleHit:
    """Where a ray hits a triangle, from either side."""


@query
def ray_sphere(
    origins: VectorsLike,
    directions: VectorsLike,
    centers: VectorsLike,
    radii: NumbersLike,
    *,
    threads: Threads = None,
) -> Span:
    """Where a ray enters and leaves a ball."""


@query
def ray_aabb(
    origins: VectorsLike,
    directions: VectorsLike,
    mins: VectorsLike,
    maxs: VectorsLike,
    *,
    threads: Threads = None,
) -> Span:
    """Where a ray enters and leaves a box along the axes."""


@query
def ray_capsule(
    origins: VectorsLike,
    directions: VectorsLike,
    starts: VectorsLike,
    ends: VectorsLike,
    radii: NumbersLike,
    *,
    threads: Threads = None,
) -> SegmentHit:
    """Where a ray enters a capsule."""


@query
def sphere_triangle_touch(
    centers: Vectors3Like,
    radii: NumbersLike,
    motions: Vectors3Like,
    a: Vectors3Like,
    b: Vectors3Like,
    c: Vectors3Like,
    *,
    threads: Threads = None,
) -> Touch:
    """When a moving ball first touches a triangle."""


@query
def capsule_triangle_touch(
    starts: Vectors3Like,
    ends: Vectors3Like,
    radii: NumbersLike,
    motions: Vectors3Like,
    a: Vectors3Like,
    b: Vectors3Like,
    c: Vectors3Like,
    *,
    threads: Threads = None,
) -> Touch:
    """When a moving capsule first touches a triangle."""


@query
def aabb_overlaps_triangle(
    mins: Vectors3Like,
    maxs: Vectors3Like,
    a: Vectors3Like,
    b: Vectors3Like,
    c: Vectors3Like,
    *,
    threads: Threads = None,
) -> Flags:
    """Whether a box along the axes and a triangle share a point."""


@query
def line_line_intersection(
    origins_a: VectorsLike,
    directions_a: VectorsLike,
    origins_b: VectorsLike,
    directions_b: VectorsLike,
    *,
    threads: Threads = None,
) -> Crossing:
    """Where two lines meet."""


@query
def plane_plane_intersection(
    points_a: Vectors3Like,
    normals_a: Vectors3Like,
    points_b: Vectors3Like,
    normals_b: Vectors3Like,
    *,
    threads: Threads = None,
) -> Line:
    """The line that two planes share. Its direction is zero if they are parallel."""
