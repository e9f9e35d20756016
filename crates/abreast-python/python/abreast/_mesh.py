"""Triangle meshes."""

import math
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ._call import Call, shaped
from ._geometry import finite_rows
from ._kinds import MATRIX, NUMBER, QUATERNION, VECTOR, VECTOR3, ArrayLike, Flags, Floats, Ids, Kind, Vectors3
from ._queries.rotations import transform_from_mat4, trs_matrix
from ._shapes import Boxes, Capsules, Segments, Spheres, Triangles, unpack
from ._surface import Hittable, Solid
from .results import (
    Clearance,
    Found,
    HitTriangle,
    Lists,
    NearestToShape,
    NearestTriangle,
    Neighbors,
    TouchedTriangle,
    Transform,
)

Pose = Transform | ArrayLike | None

_UNMOVED = Transform(np.zeros(3, np.float32), np.array([0, 0, 0, 1], np.float32), np.ones(3, np.float32))


class MeshIndex(Solid[NearestTriangle], Hittable[NearestTriangle, HitTriangle]):
    """A mesh of `vertices`, of the shape (n, 3), and `triangles`, whose rows hold the numbers of three of them.

    The inside copes with holes, loose triangles and overlapping parts. To shapes and to other meshes it is its
    triangles alone: what lies wholly inside touches nothing.
    """

    _KIND, _NEAREST, _NEIGHBOR, _HIT = "mesh", NearestTriangle, Neighbors, HitTriangle

    def __init__(self, vertices: ArrayLike, triangles: ArrayLike, *, threads: int | None = None) -> None:
        points, corners = finite_rows("vertices", vertices, 3), shaped("triangles", triangles, Kind((3,)))
        if corners.ndim != 2:
            raise ValueError(f"triangles must have the shape (n, 3), not {corners.shape}")
        if corners.size and corners.dtype.kind == "f":
            raise TypeError(f"triangles must hold integers, not {corners.dtype}")
        if corners.size and not 0 <= corners.min() <= corners.max() < len(points):
            row = ((corners < 0) | (corners >= len(points))).any(axis=1).argmax()
            raise ValueError(f"triangles: row {row} is {corners[row]}, but there are {len(points)} vertices")
        self._hold(points, corners.astype(np.uint32, order="C"))
        self._tree(self.dtype, threads)

    def __len__(self) -> int:
        return len(self._indices)

    @property
    def triangles(self) -> NDArray[np.uint32]:
        """The corners of each element, as a read-only array."""
        return self._indices

    @property
    def faces(self) -> NDArray[np.uint32] | None:
        """For a mesh from a file: the face that each triangle is from, which is the command's `element`."""
        return self._about.get("faces")

    @property
    def open_edges(self) -> int:
        """How many edges lie on a hole, a crack or the rim of a sheet. Vertices at the same place count as one."""
        return int(self._whole("open_edges", Ids)[0])

    @property
    def is_closed(self) -> bool:
        """Whether it has no `open_edges`, and so one plain inside."""
        return self.open_edges == 0

    def refit(self, vertices: ArrayLike, *, threads: int | None = None) -> None:
        """Moves the vertices, faster than a new index is built. Searches slow down as neighbours drift apart."""
        self._refit("vertices", finite_rows("vertices", vertices, 3), threads)

    def normals(self) -> Floats:
        """The unit normal of each triangle, or zero where it has no area."""
        return cast(Floats, self._whole("normals", Vectors3))

    def side_nearest(
        self, points: ArrayLike, *, max_distance: ArrayLike = math.inf, threads: int | None = None
    ) -> NearestTriangle:
        """`nearest`, with `side_distance` as the `distance`. `max_distance` holds on either side."""
        call = self._call({"points": (points, VECTOR)})
        return cast(NearestTriangle, self._search("side_nearest", NearestTriangle, call, threads, max_distance))

    def side_distance(self, points: ArrayLike, *, threads: int | None = None) -> Floats:
        """The distance from each point, negative behind the nearest faces. It suits a sheet, which has no inside."""
        return self.side_nearest(points, threads=threads).distance

    def nearest_to(
        self,
        shapes: Spheres | Capsules | Segments | Triangles,
        *,
        max_distance: ArrayLike = math.inf,
        threads: int | None = None,
    ) -> NearestToShape:
        """The triangle nearest to each shape. `point_a` lies on the shape, and `point_b` on the mesh."""
        kind, arguments = unpack(shapes, Spheres, Capsules, Segments, Triangles)
        call = self._call(arguments | {"max_distance": (max_distance, NUMBER)})
        return cast(NearestToShape, self._search(f"nearest_to_{kind}", NearestToShape, call, threads))

    def first_touch(
        self, shapes: Spheres | Capsules, motions: ArrayLike, *, threads: int | None = None
    ) -> TouchedTriangle:
        """The triangle that each moving shape touches first, after the part `t` of its motion."""
        kind, arguments = unpack(shapes, Spheres, Capsules)
        call = self._call(arguments | {"motions": (motions, VECTOR)})
        return cast(TouchedTriangle, self._search(f"first_touch_{kind}", TouchedTriangle, call, threads))

    def overlapping(
        self, shapes: Spheres | Capsules | Segments | Triangles | Boxes, *, threads: int | None = None
    ) -> Lists[Found]:
        """The triangles that each shape touches."""
        kind, arguments = unpack(shapes, Spheres, Capsules, Segments, Triangles, Boxes)
        return self._lists(f"overlapping_{kind}", Found, self._call(arguments), threads)

    def clearance(
        self,
        other: "MeshIndex",
        pose: Pose = None,
        *,
        max_distance: ArrayLike = math.inf,
        threads: int | None = None,
    ) -> Clearance:
        """The least gap to `other`, which is 0 where they cross.

        `pose` places `other`: it is a `results.Transform` or a 4 by 4 matrix, or many for a result at each.
        """
        call = self._poses(other, pose, max_distance=max_distance)
        tree = other._tree(call.dtype, threads)
        return cast(Clearance, self._search("clearance", Clearance, call, threads, other=tree))

    def intersects(self, other: "MeshIndex", pose: Pose = None, *, threads: int | None = None) -> Flags:
        """Whether `other` touches this mesh, at each pose. See `clearance`."""
        call = self._poses(other, pose)
        return cast(Flags, self._search("intersects", Flags, call, threads, other=other._tree(call.dtype, threads)))

    def pairs_within(
        self, other: "MeshIndex", pose: Pose = None, *, max_distance: ArrayLike, threads: int | None = None
    ) -> Lists[Clearance]:
        """All pairs of triangles that are at most `max_distance` apart, at each pose. See `clearance`."""
        call = self._poses(other, pose, max_distance=max_distance)
        return self._lists("pairs_within", Clearance, call, threads, other=other._tree(call.dtype, threads))

    def _poses(self, other: Any, pose: Pose, **limits: ArrayLike) -> Call:
        if not isinstance(other, MeshIndex):
            raise TypeError(f"other must be a MeshIndex, not {type(other).__name__}")
        parts = _UNMOVED if pose is None else pose if isinstance(pose, Transform) else _decomposed(pose)
        arguments: dict[str, tuple[Any, Kind]] = {
            "pose.position": (parts.position, VECTOR3),
            "pose.rotation": (parts.rotation, QUATERNION),
            "pose.scale": (parts.scale, VECTOR3),
        }
        return self._call(arguments | {name: (limit, NUMBER) for name, limit in limits.items()}, other.dtype)


def _decomposed(pose: ArrayLike) -> Transform:
    matrices = shaped("pose", pose, MATRIX)
    parts = transform_from_mat4(matrices, threads=1)
    with np.errstate(invalid="ignore"):
        error = np.abs(trs_matrix(parts.position, parts.rotation, parts.scale, threads=1) - matrices)
    if np.any(error.max(axis=(-1, -2)) > 1e-4 * np.abs(matrices[..., :3, :3]).max(axis=(-1, -2))):
        raise ValueError("pose must scale, rotate and move, with no shear, and have the last row 0, 0, 0, 1")
    return parts
