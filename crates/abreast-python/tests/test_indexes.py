import pickle
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
import shapely
from conftest import CORNERS, FACES, bits
from numpy import inf, nan
from numpy.testing import assert_allclose, assert_equal

import abreast
from abreast.results import Transform

SQUARE = [[0, 0], [4, 0], [4, 4], [0, 4]]


def assert_is_best(found: Any, each: Any, by: str) -> None:
    """`found` has the bits of the best in each row of `each`."""
    is_found = np.isfinite(getattr(each, by)).any(axis=1)
    assert is_found.any()
    assert_equal(found.element >= 0, is_found)
    assert_equal(getattr(found, by), getattr(each, by).min(axis=1))
    for name, field in vars(each).items():
        assert bits(getattr(found, name)[is_found]) == bits(field[is_found, found.element[is_found]]), name


def test_a_mesh_gives_what_brute_force_gives(random: np.random.Generator, dtype: Any) -> None:
    corners = random.normal(size=(3, 20, 3)).astype(dtype)
    mesh = abreast.MeshIndex(corners.reshape(-1, 3), np.arange(60).reshape(3, 20).T)
    p, q, r = 3 * random.normal(size=(3, 60, 1, 3)).astype(dtype)
    a, b, c = p[:, 0], q[:, 0], r[:, 0]
    balls, capsules = abreast.Spheres(a, 0.01), abreast.Capsules(a, b, 0.01)
    assert_is_best(mesh.nearest(a), abreast.point_triangle(p, *corners), "distance")
    assert_is_best(mesh.first_hit(a, b), abreast.ray_triangle(p, q, *corners), "t")
    assert_is_best(mesh.first_touch(balls, c), abreast.sphere_triangle_touch(p, 0.01, r, *corners), "t")
    assert_is_best(mesh.first_touch(capsules, c), abreast.capsule_triangle_touch(p, q, 0.01, r, *corners), "t")
    pairs: list[tuple[Any, Any]] = [
        (balls, abreast.sphere_triangle(p, 0.01, *corners)),
        (capsules, abreast.capsule_triangle(p, q, 0.01, *corners)),
        (abreast.Segments(a, b), abreast.segment_triangle(p, q, *corners)),
        (abreast.Triangles(a, b, c), abreast.triangle_triangle(p, q, r, *corners)),
    ]
    for shapes, each in pairs:
        assert_is_best(mesh.nearest_to(shapes), each, "distance")
        lists = mesh.overlapping(shapes)
        assert_equal((lists.query, lists.items.element), np.nonzero(each.distance == 0))
    boxes = mesh.overlapping(abreast.Boxes(a, a + 2))
    assert_equal((boxes.query, boxes.items.element), np.nonzero(abreast.aabb_overlaps_triangle(p, p + 2, *corners)))


@pytest.mark.parametrize("dimension", [2, 3])
def test_segments_and_points_give_what_brute_force_gives(
    random: np.random.Generator, dtype: Any, dimension: int
) -> None:
    starts, ends, points, ways = random.normal(size=(4, 60, dimension)).astype(dtype)
    segments, cloud, column = abreast.SegmentIndex(starts, ends), abreast.PointIndex(starts), points[:, None]
    assert_is_best(segments.nearest(points), abreast.point_segment(column, starts, ends), "distance")
    assert_is_best(cloud.nearest(points), abreast.point_point(column, starts), "distance")
    if dimension == 2:
        assert_is_best(segments.first_hit(points, ways), abreast.ray_segment(column, ways[:, None], starts, ends), "t")

    distances = abreast.distance(column, starts)
    found = cloud.k_nearest(points, 5)
    assert_equal((found.element, found.distance), (distances.argsort()[:, :5], np.sort(distances)[:, :5]))
    radii = random.random(60).astype(dtype)
    lists = cloud.within_radius(points, radii)
    for row, radius in enumerate(radii):
        assert_equal(lists[row].element, distances[row].argsort()[: np.sum(distances[row] <= radius)])


def test_minus_one_marks_no_element() -> None:
    cloud = abreast.PointIndex([[0, 0], [3, 0]])
    points = [[0, 4], [nan, 0], [0, 2]]
    assert_equal(
        vars(cloud.nearest(points, max_distance=2)),
        {"element": [-1, -1, 0], "distance": [inf, inf, 2], "point": [[inf, inf], [inf, inf], [0, 0]]},
    )
    assert_equal(cloud.nearest(points, max_distance=[4, 9, 1]).element, [0, -1, -1])
    assert_equal(cloud.k_nearest(points, 3).element, [[0, 1, -1], [-1, -1, -1], [0, 1, -1]])
    assert_equal(cloud.k_nearest(points, 2, max_distance=[5, nan, 3]).distance, [[4, 5], [inf, inf], [2, inf]])
    assert cloud.k_nearest(points, 0).element.shape == (3, 0)
    assert abreast.PointIndex(np.empty((0, 2))).nearest([0, 0]).element == -1


def test_inside(tetrahedron: abreast.MeshIndex) -> None:
    points = [[0.25, 0.125, 0.25], [0.25, 0.25, -2]]
    assert_equal(tetrahedron.signed_distance(points), [-0.125, 2])
    assert_equal(tetrahedron.contains(points), [True, False])
    assert_equal(tetrahedron.signed_nearest(points, max_distance=[0.1, 2]).element, [-1, 0])
    assert_equal(tetrahedron.normals()[:3], -np.eye(3)[::-1])
    frame = abreast.PolygonIndex([SQUARE, [[1, 1], [3, 1], [3, 3], [1, 3]]])
    assert_equal(frame.signed_distance([[0.25, 2], [2, 2]]), [-0.25, 1])
    assert_equal(frame.contains([[0.25, 2], [2, 2]]), [True, False])
    assert_equal(frame.all_hits([-1, 2], [1, 0])[0].t, [1, 2, 4, 5])


def test_sides_of_a_sheet(tetrahedron: abreast.MeshIndex, dtype: Any) -> None:
    floor, points = abreast.MeshIndex(CORNERS.astype(dtype), [[0, 1, 2]]), np.array([[0, 0, 1], [0, 0, -2]], dtype)
    assert_equal((floor.side_distance(points), floor.signed_distance(points)), ([1, -2], [1, 2]))
    assert_equal(floor.side_nearest(points, max_distance=1.5).element, [0, -1])
    assert (floor.open_edges, floor.is_closed, tetrahedron.is_closed) == (3, False, True)


def test_rays_keep_to_their_limits(tetrahedron: abreast.MeshIndex) -> None:
    ray = [0.25, 0.25, -1], [0, 0, 1]
    assert_equal(tetrahedron.first_hit(*ray, min_t=[0, 1.25, 2]).t, [1, 1.5, inf])
    assert_equal(tetrahedron.any_hit(*ray, max_t=[0.5, 1]), [False, True])
    assert [tetrahedron.any_hit(*ray, max_t=limit) for limit in (0.5, 1)] == [False, True]
    assert tetrahedron.first_hit(*ray, max_t=0.5).element == -1
    assert_equal(tetrahedron.all_hits(*ray, max_t=[1, 2, 0]).counts, [1, 2, 0])


def test_polylines_and_balls() -> None:
    walls = abreast.SegmentIndex.from_polylines([SQUARE, [[9, 9]]])
    assert_equal((len(walls), walls.nearest([9, 8]).element), (4, 3))
    assert_equal(vars(walls.first_touch(abreast.Spheres([2, 1], 0.5), [3, 0])), {"element": 1, "t": 0.5, "s": 0.25})


def test_polygons_that_overlap_are_a_union() -> None:
    rings = [SQUARE, np.add(SQUARE, 2)]
    union = pickle.loads(pickle.dumps(abreast.PolygonIndex.from_polygons([[ring] for ring in rings])))
    assert_equal(union.contains([[3, 3], [1, 1], [5, 1]]), [True, True, False])
    assert not abreast.PolygonIndex(rings).contains([3, 3])
    assert_equal(union.normals()[:2], [[0, -1], [1, 0]])


def test_a_route(dtype: Any) -> None:
    route = abreast.Route(np.array(SQUARE[:3], dtype))
    off = route.deviation(np.array([[6, 1], [nan, 0]], dtype))
    assert (route.length, off.distance.dtype) == (8, dtype)
    assert_equal((off.element, off.distance, off.point[0], off.along), ([1, -1], [2, inf], [4, 1], [5, inf]))
    assert_allclose(off.angle, [np.pi / 2, inf], rtol=1e-6)
    below = pickle.loads(pickle.dumps(abreast.Route([[0, 0, 0], [4, 0, 0]], up=[0, 0, -1])))
    assert_allclose(below.deviation([1, -1, 0]).angle, -np.pi / 2)


def test_mesh_against_mesh(tetrahedron: abreast.MeshIndex) -> None:
    moved = abreast.MeshIndex((CORNERS + np.array([3, 0, 0])).astype(np.float32), FACES)
    gap = tetrahedron.clearance(moved)
    assert_equal((gap.distance, gap.point_a, gap.point_b), (2, [1, 0, 0], [3, 0, 0]))
    path = Transform(np.outer([1, -1, -2.5], [1, 0, 0]), np.array([0.0, 0, 0, 1]), np.ones(3))
    assert_equal(tetrahedron.clearance(moved, path, max_distance=2).distance, [inf, 1, 0])
    matrices = abreast.trs_matrix(path.position, path.rotation, path.scale)
    assert_equal(tetrahedron.intersects(moved, matrices), [False, False, True])
    pairs = moved.pairs_within(tetrahedron, max_distance=[1, 2])
    assert_equal((pairs.counts, np.unique(pairs[1].distance)), ([0, 9], [2]))


def test_an_index_keeps_its_own_vertices_until_a_refit(dtype: Any) -> None:
    corners = CORNERS.astype(dtype)
    mesh, cloud = abreast.MeshIndex(corners, FACES), abreast.PointIndex(corners)
    segments = abreast.SegmentIndex(corners[:2], corners[2:])
    corners += np.array([0, 0, 1], dtype)
    assert [index.nearest([0, 0, -1]).distance for index in (mesh, cloud, segments)] == [1, 1, 1]
    mesh.refit(corners)
    cloud.refit(corners)
    segments.refit(corners[:2], corners[2:])
    assert [index.nearest([0, 0, -1]).distance for index in (mesh, cloud, segments)] == [2, 2, 2]


def test_pickles_hold_the_geometry(random: np.random.Generator, dtype: Any) -> None:
    a, b, points = random.normal(size=(3, 100, 3)).astype(dtype)
    mesh = abreast.MeshIndex(a, random.integers(100, size=(50, 3)))
    for index in (mesh, abreast.PointIndex(a), abreast.SegmentIndex(a, b), abreast.PolygonIndex([a[:, :2]])):
        stored, queries = pickle.dumps(index), points[:, : index.dimension]
        assert len(stored) < index.vertices.nbytes + 1100
        assert b"abreast._" not in stored
        assert bits(pickle.loads(stored).nearest(queries)) == bits(index.nearest(queries))


def test_the_first_format_opens_and_a_later_one_is_refused() -> None:
    state = {"format": 1, "vertices": CORNERS.copy(), "indices": FACES.astype(np.uint32), "about": {}}
    mesh = object.__new__(abreast.MeshIndex)
    mesh.__setstate__(state)
    assert_allclose(mesh.signed_distance([0.1, 0.2, 0.3]), -0.1)
    with pytest.raises(ValueError, match="later version"):
        mesh.__setstate__(state | {"format": 2})


@pytest.mark.parametrize("index", [abreast.PolygonIndex([SQUARE]), abreast.Layer([shapely.box(0, 0, 1, 1)])])
def test_a_damaged_pickle_is_an_error(index: Any) -> None:
    index.__setstate__(index.__getstate__() | {"vertices": index.vertices[:2].copy()})
    with pytest.raises(ValueError, match="do not match"):
        index.nearest([0, 0])


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("vertices: row 1", lambda _: abreast.MeshIndex([[0, 0, 0], [nan, 0, 0]], [[0, 1, 1]])),
        ("vertices", lambda _: abreast.MeshIndex(SQUARE, FACES)),
        ("triangles: row 0", lambda _: abreast.MeshIndex(CORNERS, FACES - 1)),
        ("triangles: row 1", lambda _: abreast.MeshIndex(CORNERS, [[0, 1, 2], [0, 1, 2**32]])),
        ("triangles", lambda _: abreast.MeshIndex(CORNERS, FACES + 0.5)),
        ("triangles", lambda _: abreast.MeshIndex(CORNERS, [0, 1, 2])),
        ("points", lambda _: abreast.PointIndex([1, 2, 3])),
        ("points", lambda _: abreast.PointIndex([])),
        ("ends", lambda _: abreast.SegmentIndex(SQUARE, SQUARE[1:])),
        ("rings", lambda _: abreast.PolygonIndex(SQUARE)),
        ("polygons", lambda _: abreast.PolygonIndex.from_polygons([SQUARE])),
        ("up", lambda _: abreast.Route(CORNERS, up=[0, 1])),
        ("2D only", lambda _: abreast.SegmentIndex(CORNERS, CORNERS).first_hit([0, 0, 0], [1, 0, 0])),
        ("points", lambda mesh: mesh.nearest(SQUARE)),
        ("max_distance", lambda mesh: mesh.nearest(CORNERS, max_distance=[1, 2])),
        ("max_distance", lambda mesh: mesh.nearest(CORNERS, max_distance="far")),
        ("k", lambda mesh: mesh.k_nearest(CORNERS, -1)),
        ("k", lambda mesh: mesh.k_nearest(CORNERS, 1.5)),
        ("k", lambda mesh: mesh.k_nearest(CORNERS, 10**30)),
        ("threads", lambda mesh: mesh.nearest(CORNERS, threads=0)),
        ("shapes", lambda mesh: mesh.nearest_to(CORNERS)),
        ("other", lambda mesh: mesh.clearance(CORNERS)),
        ("pose", lambda mesh: mesh.clearance(mesh, np.eye(4) + np.eye(4, k=1))),
        ("vertices", lambda mesh: mesh.refit(CORNERS[1:])),
    ],
)
def test_an_error_names_the_argument(name: str, call: Callable[[Any], Any], tetrahedron: abreast.MeshIndex) -> None:
    with pytest.raises((TypeError, ValueError), match=rf"\b{name}\b"):
        call(tetrahedron)
