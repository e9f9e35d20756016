"""The queries without an index: each reaches the right kernel, with its arguments and fields in order."""

import inspect
from typing import Any

import numpy as np
import pytest
from conftest import bits
from numpy import inf, pi
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

import abreast

O, X, Y, Z = np.vstack([np.zeros(3), np.eye(3)])  # noqa: E741
FLOOR = (O, 4 * X, 4 * Y)
HALF = 0.5**0.5
STILL, QUARTER = [0, 0, 0, 1], [0, 0, HALF, HALF]
TURNED = [[0, -2, 0, 1], [2, 0, 0, 2], [0, 0, 2, 3], [0, 0, 0, 1]]
PAIR = {"distance": 2, "point_a": 3 * X, "point_b": 3 * X + 2 * Z, "s": 0.75, "t": 0.5}
SKEW = (O, 4 * X, [3, -1, 2])
ABOVE = {"distance": 2, "signed_distance": -2, "point_a": X - 2 * Z, "point_b": X, "t": 0}
OVER = {"distance": 2, "separation": 2, "point_a": [1, 1, 2], "point_b": X + Y, "normal": Z}
TOUCH = {"t": 0.25, "point": X + Y, "normal": Z}


def degrees(value: float) -> dict[str, float]:
    radians = np.radians(value)
    return {"radians": radians, "degrees": value, "cos": np.cos(radians), "sin": np.sin(radians)}


BY_HAND: dict[str, tuple[tuple[Any, ...], Any]] = {
    "dot": (([1, 2, 3], [4, 5, 6]), 32),
    "cross": ((X, Y), Z),
    "perp_dot": (([2, 0], [0, 3]), 6),
    "length": (([3, 4],), 5),
    "length_squared": (([3, 4],), 25),
    "distance": (([1, 1], [4, 5]), 5),
    "distance_squared": (([1, 1], [4, 5]), 25),
    "normalize": (([3, 4],), [0.6, 0.8]),
    "fast_normalize": (([3, 4],), [0.6, 0.8]),
    "project": (([3, 4], [2, 0]), [3, 0]),
    "reject": (([3, 4], [2, 0]), [0, 4]),
    "scalar_projection": (([3, 4], [-2, 0]), -3),
    "reflect": (([3, -4], [0, 2]), [3, 4]),
    "refract": (([0.8, -0.6], [0, 1], 0.75), [0.6, -0.8]),
    "point_point": (([0, 0], [3, 4]), {"distance": 5, "point": [3, 4]}),
    "point_line": (([-4, 3], [0, 0], [2, 0]), {"distance": 3, "point": [-4, 0], "t": -2}),
    "point_ray": (([-4, 3], [0, 0], [2, 0]), {"distance": 5, "point": [0, 0], "t": 0}),
    "point_segment": (([6, 3], [0, 0], [2, 0]), {"distance": 5, "point": [2, 0], "t": 1}),
    "point_plane": ((X - 2 * Z, O, Z), {"distance": 2, "signed_distance": -2, "point": X}),
    "point_triangle": (
        ([2, 1, 3], *FLOOR),
        {"distance": 3, "point": [2, 1, 0], "barycentric": [0.25, 0.5, 0.25]},
    ),
    "point_aabb": (([4, 5], [0, 0], [1, 1]), {"distance": 5, "point": [1, 1]}),
    "point_sphere": ((5 * X, X, 1), {"distance": 3, "point": 2 * X}),
    "within_radius": ((3 * X, X, 2), True),
    "line_line": ((*SKEW, -2 * Y), PAIR | {"t": -0.5}),
    "line_ray": ((O, -4 * X, SKEW[2], 2 * Y), PAIR | {"s": -0.75}),
    "line_segment": ((*SKEW, [3, 1, 2]), PAIR),
    "ray_ray": ((*SKEW, 2 * Y), PAIR),
    "segment_ray": ((-X, 7 * X, SKEW[2], 2 * Y), PAIR | {"s": 0.5}),
    "segment_segment": ((-X, 7 * X, SKEW[2], [3, 1, 2]), PAIR | {"s": 0.5}),
    "line_plane": ((X - 2 * Z, Y, O, Z), ABOVE),
    "segment_plane": ((-3 * Z, X - 2 * Z, O, Z), ABOVE | {"t": 1}),
    "plane_plane": ((X - 2 * Z, Z, O, Z), ABOVE),
    "segment_triangle": (([1, 1, 2], [1, 1, 5], *FLOOR), OVER),
    "sphere_triangle": (([1, 1, 3], 1, *FLOOR), OVER),
    "capsule_triangle": (([1, 1, 3], [1, 1, 5], 1, *FLOOR), OVER),
    "triangle_triangle": (([1, 1, 2], [1, 1, 5], [2, 1, 5], *FLOOR), OVER),
    "ray_plane": ((4 * Z, -2 * Z, O, Z), 2),
    "ray_segment": (([1, 4], [0, -2], [0, 0], [4, 0]), {"t": 2, "s": 0.25}),
    "ray_triangle": (([2, 1, 4], -2 * Z, *FLOOR), {"t": 2, "barycentric": [0.25, 0.5, 0.25]}),
    "ray_sphere": ((O, X, 5 * X, 1), {"t": 4, "t_exit": 6}),
    "ray_aabb": (([0, 0], [1, 0], [2, -1], [5, 1]), {"t": 2, "t_exit": 5}),
    "ray_capsule": ((X + 5 * Z, -Z, O, 4 * X, 1), {"t": 4, "s": 0.25}),
    "sphere_triangle_touch": (([1, 1, 2], 1, -4 * Z, *FLOOR), TOUCH),
    "capsule_triangle_touch": (([1, 1, 2], [1, 1, 3], 1, -4 * Z, *FLOOR), TOUCH),
    "aabb_overlaps_triangle": (([3, 3, -1], [4, 4, 1], *FLOOR), False),
    "line_line_intersection": (([0, 0], [1, 0], [3, 4], [0, -2]), {"point": [3, 0], "s": 3, "t": 2}),
    "plane_plane_intersection": ((O, X, O, Y), {"origin": O, "direction": Z}),
    "angle": ((X, Y - X), degrees(135)),
    "fast_angle": ((X, -X), pi),
    "incidence_angle": ((X - Z, Z), degrees(45)),
    "line_line_angle": ((Z, X, O, Y - X), degrees(45)),
    "line_plane_angle": ((Y, X - Z, O, Z), degrees(-45)),
    "plane_plane_angle": ((Z, X, O, Y - X), degrees(135)),
    "signed_angle": (([0, 1], [1, 0]), degrees(-90)),
    "signed_angle_about": ((X, Y + Z, -Z), degrees(-90)),
    "yaw_toward": ((X, X, X + Y, Z), degrees(90)),
    "in_cone": ((2 * X + Y, O, X, pi / 2), True),
    "slerp": ((STILL, [0, 0, 1, 0], 1 / 3), [0, 0, 0.5, 0.75**0.5]),
    "nlerp": ((STILL, [0, 0, 1, 0], 3 / 7), [0, 0, 0.6, 0.8]),
    "fast_slerp": ((STILL, [0, 0, 1, 0], 1 / 3), [0, 0, 0.5, 0.75**0.5]),
    "rotate": ((QUARTER, X), Y),
    "integrate_rotation": ((STILL, pi * Z, 0.5), QUARTER),
    "quat_mul": (([1, 0, 0, 0], [0, 1, 0, 0]), [0, 0, 1, 0]),
    "quat_conjugate": (([1, 2, 3, 4],), [-1, -2, -3, 4]),
    "quat_inverse": (([0, 0, 2, 0],), [0, 0, -0.5, 0]),
    "quat_normalize": (([0, 0, 2, 2],), QUARTER),
    "quat_dot": (([1, 2, 3, 4], [1, 1, 1, 1]), 10),
    "quat_length": (([1, 1, 1, 1],), 2),
    "quat_angle_between": ((STILL, QUARTER), pi / 2),
    "quat_from_axis_angle": ((2 * Z, pi / 2), QUARTER),
    "quat_from_scaled_axis": ((Z * pi / 2,), QUARTER),
    "quat_from_euler": (([0, 0, pi / 2],), QUARTER),
    "quat_from_rotation_arc": ((X, Y), QUARTER),
    "quat_from_mat4": ((TURNED,), QUARTER),
    "quat_look_at": ((-Z, -X), QUARTER),
    "quat_to_axis_angle": ((QUARTER,), {"axis": Z, "angle": pi / 2}),
    "quat_to_euler": ((QUARTER,), [0, 0, pi / 2]),
    "mat4_from_quat": ((QUARTER,), [[0, -1, 0, 0], [1, 0, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]),
    "mat4_from_axis_angle": ((2 * X, pi), np.diag([1, -1, -1, 1])),
    "mat4_transform_point3": ((TURNED, X), [1, 4, 3]),
    "mat4_transform_vector3": ((TURNED, X), 2 * Y),
    "trs_matrix": (([1, 2, 3], QUARTER, [2, 2, 2]), TURNED),
    "transform_from_mat4": ((TURNED,), {"position": [1, 2, 3], "rotation": QUARTER, "scale": [2, 2, 2]}),
}


def test_every_query_has_an_answer_by_hand() -> None:
    queries = {
        item.__name__ for item in vars(abreast).values() if inspect.isfunction(item) and hasattr(item, "__wrapped__")
    }
    assert queries == BY_HAND.keys()


@pytest.mark.parametrize("name", BY_HAND)
def test_by_hand(name: str, dtype: Any) -> None:
    arguments, expected = BY_HAND[name]
    first, *rest = (np.array(argument, dtype) for argument in arguments)
    # One query takes the scalar path, and eleven a packet and a rest.
    for shape in [(), (11,)]:
        result = getattr(abreast, name)(np.broadcast_to(first, shape + first.shape), *rest)
        found, wanted = (vars(result), expected) if isinstance(expected, dict) else ({"": result}, {"": expected})
        assert found.keys() == wanted.keys()
        for field, value in found.items():
            assert (value.shape, value.dtype in (dtype, bool)) == (shape + np.shape(wanted[field]), True)
            whole = np.broadcast_to(wanted[field], value.shape)
            assert_allclose(value, whole, rtol=1e-6, atol=2e-3 if "fast" in name else 1e-6, err_msg=field)


def test_rotations_agree_with_scipy(random: np.random.Generator) -> None:
    a, b = (Rotation.from_quat(random.normal(size=(100, 4))) for _ in range(2))
    t = random.random(100)
    expected = a * Rotation.from_rotvec((a.inv() * b).as_rotvec() * t[:, None])
    found = Rotation.from_quat(abreast.slerp(a, b.as_quat(), t))
    assert (found.inv() * expected).magnitude().max() < 1e-14
    assert_allclose(abreast.mat4_from_quat(a.as_quat())[:, :3, :3], a.as_matrix(), atol=1e-14)
    assert_allclose(abreast.to_euler(a.as_quat())[:, [1, 0, 2]], a.as_euler("YXZ"), atol=1e-12)


def test_bits_depend_on_neither_threads_nor_place(random: np.random.Generator, dtype: Any) -> None:
    a, b = random.normal(size=(2, 70_001, 3)).astype(dtype)
    products = a * b
    expected = products[:, 0] + products[:, 1] + products[:, 2]
    assert bits(abreast.dot(a, b, threads=1)) == bits(abreast.dot(a, b)) == bits(expected)


def test_nan_spoils_its_own_row_alone() -> None:
    found = abreast.point_segment([[0, 1], [np.nan, 0], [0, 3]], [0, 0], [1, 0])
    np.testing.assert_equal(found.distance, [1, np.nan, 3])
    assert abreast.ray_plane(Z, Z, O, Z) == inf
