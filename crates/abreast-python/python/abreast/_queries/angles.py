"""Angles between directions. A zero vector gives 0."""

from .._kinds import Flags, Numbers, NumbersLike, Vectors2Like, Vectors3Like, VectorsLike
from ..results import Angle
from .declare import Threads, query


@query
def angle(a: VectorsLike, b: VectorsLike, *, threads: Threads = None) -> Angle:
    """The angle between two vectors, from 0 to 180 degrees."""


@query
def fast_angle(a: VectorsLike, b: VectorsLike, *, threads: Threads = None) -> Numbers:
    """The angle between two vectors in radians, within 1e-3."""


@query
def incidence_angle(directions: VectorsLike, normals: VectorsLike, *, threads: Threads = None) -> Angle:
    """The angle to a normal that faces either way, from 0 to 90 degrees."""


@query
def line_line_angle(
    origins_a: VectorsLike,
    directions_a: VectorsLike,
    origins_b: VectorsLike,
    directions_b: VectorsLike,
    *,
    threads: Threads = None,
) -> Angle:
    """The angle between two lines, from 0 to 90 degrees."""


@query
def line_plane_angle(
    origins: VectorsLike,
    directions: VectorsLike,
    points: VectorsLike,
    normals: VectorsLike,
    *,
    threads: Threads = None,
) -> Angle:
    """The angle between a line and a plane, from -90 to 90 degrees: positive along the normal."""


@query
def plane_plane_angle(
    points_a: VectorsLike,
    normals_a: VectorsLike,
    points_b: VectorsLike,
    normals_b: VectorsLike,
    *,
    threads: Threads = None,
) -> Angle:
    """The angle between the normals of two planes, from 0 to 180 degrees."""


@query
def signed_angle(a: Vectors2Like, b: Vectors2Like, *, threads: Threads = None) -> Angle:
    """The angle from `a` to `b` in 2D, positive anticlockwise."""


@query
def signed_angle_about(a: Vectors3Like, b: Vectors3Like, axes: Vectors3Like, *, threads: Threads = None) -> Angle:
    """The angle from `a` to `b` seen along an axis, by the right-hand rule."""


@query
def yaw_toward(
    positions: Vectors3Like,
    forwards: Vectors3Like,
    targets: Vectors3Like,
    ups: Vectors3Like,
    *,
    threads: Threads = None,
) -> Angle:
    """How far to turn about `ups` to face a target."""


@query
def in_cone(
    points: VectorsLike,
    apexes: VectorsLike,
    directions: VectorsLike,
    full_angles: NumbersLike,
    *,
    threads: Threads = None,
) -> Flags:
    """Whether a point is in a cone of view. Its angle is in radians, from side to side."""
