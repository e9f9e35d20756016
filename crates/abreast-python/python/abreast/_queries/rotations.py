"""Rotations, as unit quaternions in the order x, y, z, w. A matrix acts as in `matrix @ column`."""

from .._kinds import (
    EulersLike,
    Matrices,
    MatricesLike,
    Numbers,
    NumbersLike,
    Quaternions,
    QuaternionsLike,
    Vectors3,
    Vectors3Like,
)
from ..results import AxisAngle, Transform
from .declare import Threads, query


@query
def slerp(a: QuaternionsLike, b: QuaternionsLike, t: NumbersLike, *, threads: Threads = None) -> Quaternions:
    """The rotation a part `t` of the way from `a` to `b`, along the shorter arc."""


@query
def nlerp(a: QuaternionsLike, b: QuaternionsLike, t: NumbersLike, *, threads: Threads = None) -> Quaternions:
    """The normalised straight blend from `a` to `b`, along the shorter arc."""


@query
def fast_slerp(a: QuaternionsLike, b: QuaternionsLike, t: NumbersLike, *, threads: Threads = None) -> Quaternions:
    """`slerp` within 1e-3 radians."""


@query
def rotate(rotations: QuaternionsLike, vectors: Vectors3Like, *, threads: Threads = None) -> Vectors3:
    """The rotated vector."""


@query
def integrate_rotation(
    rotations: QuaternionsLike,
    angular_velocities: Vectors3Like,
    times: NumbersLike,
    *,
    threads: Threads = None,
) -> Quaternions:
    """The rotation after turning for a time."""


@query
def quat_mul(a: QuaternionsLike, b: QuaternionsLike, *, threads: Threads = None) -> Quaternions:
    """The rotation `b` followed by `a`."""


@query
def quat_conjugate(rotations: QuaternionsLike, *, threads: Threads = None) -> Quaternions:
    """The opposite of a rotation."""


@query
def quat_inverse(quaternions: QuaternionsLike, *, threads: Threads = None) -> Quaternions:
    """The inverse of a quaternion of any length."""


@query
def quat_normalize(quaternions: QuaternionsLike, *, threads: Threads = None) -> Quaternions:
    """The unit quaternion."""


@query
def quat_dot(a: QuaternionsLike, b: QuaternionsLike, *, threads: Threads = None) -> Numbers:
    """The dot product."""


@query
def quat_length(quaternions: QuaternionsLike, *, threads: Threads = None) -> Numbers:
    """The length."""


@query
def quat_angle_between(a: QuaternionsLike, b: QuaternionsLike, *, threads: Threads = None) -> Numbers:
    """The angle in radians of the rotation from `a` to `b`."""


@query
def quat_from_axis_angle(axes: Vectors3Like, angles: NumbersLike, *, threads: Threads = None) -> Quaternions:
    """The rotation about an axis, by an angle in radians."""


@query
def quat_from_scaled_axis(vectors: Vectors3Like, *, threads: Threads = None) -> Quaternions:
    """The rotation about a vector, by its length in radians."""


@query
def quat_from_euler(angles: EulersLike, *, threads: Threads = None) -> Quaternions:
    """The rotation `Ry(yaw) Rx(pitch) Rz(roll)`, for rows of pitch, yaw and roll in radians."""


@query
def quat_from_rotation_arc(a: Vectors3Like, b: Vectors3Like, *, threads: Threads = None) -> Quaternions:
    """The least rotation from the direction `a` to `b`."""


@query
def quat_from_mat4(matrices: MatricesLike, *, threads: Threads = None) -> Quaternions:
    """The rotation in a matrix, or the identity if it mirrors or flattens."""


@query
def quat_look_at(forwards: Vectors3Like, ups: Vectors3Like, *, threads: Threads = None) -> Quaternions:
    """The rotation that turns -Z to a forward direction, and +Y toward an upward one."""


@query
def quat_to_axis_angle(rotations: QuaternionsLike, *, threads: Threads = None) -> AxisAngle:
    """The axis and the angle of a rotation."""


@query
def quat_to_euler(rotations: QuaternionsLike, *, threads: Threads = None) -> Vectors3:
    """Rows of pitch, yaw and roll, as `quat_from_euler` takes them."""


@query
def mat4_from_quat(rotations: QuaternionsLike, *, threads: Threads = None) -> Matrices:
    """The 4 by 4 matrix of a rotation."""


@query
def mat4_from_axis_angle(axes: Vectors3Like, angles: NumbersLike, *, threads: Threads = None) -> Matrices:
    """The 4 by 4 matrix of the rotation about an axis, by an angle in radians."""


@query
def mat4_transform_point3(matrices: MatricesLike, points: Vectors3Like, *, threads: Threads = None) -> Vectors3:
    """The point, scaled, rotated and moved by an affine matrix."""


@query
def mat4_transform_vector3(matrices: MatricesLike, vectors: Vectors3Like, *, threads: Threads = None) -> Vectors3:
    """The vector, scaled and rotated by a matrix, but not moved."""


@query
def trs_matrix(
    positions: Vectors3Like, rotations: QuaternionsLike, scales: Vectors3Like, *, threads: Threads = None
) -> Matrices:
    """The 4 by 4 matrix that scales, rotates and then moves."""


@query
def transform_from_mat4(matrices: MatricesLike, *, threads: Threads = None) -> Transform:
    """The position, rotation and scale in a matrix."""
