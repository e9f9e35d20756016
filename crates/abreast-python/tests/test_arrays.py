"""Arguments as people have them."""

import tracemalloc
from collections.abc import Callable
from typing import Any

import geopandas
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import shapely
from conftest import CORNERS, FACES, bits

import abreast


def unaligned(points: Any) -> Any:
    packed = np.zeros(len(points), [("flag", "u1"), ("point", points.dtype, 3)])
    packed["point"] = points
    return packed["point"]


def by_name(points: Any) -> dict[str, Any]:
    return {"id": np.arange(len(points)), "Z": points[:, 2], "Y": points[:, 1], "X": points[:, 0]}


LAYOUTS: dict[str, Callable[[Any], Any]] = {
    "fortran": np.asfortranarray,
    "every other": lambda points: np.repeat(points, 2, axis=0)[::2],
    "backwards": lambda points: points[::-1, ::-1].copy()[::-1, ::-1],
    "some columns": lambda points: np.hstack([points, points])[:, 3:],
    "swapped bytes": lambda points: points.astype(points.dtype.newbyteorder()),
    "unaligned": unaligned,
    "masked": np.ma.asarray,
    "records": lambda points: pd.DataFrame(by_name(points)).to_records(),
    "frame": pd.DataFrame,
    "frame by name": lambda points: pd.DataFrame(by_name(points)),
    "arrow table": lambda points: pa.table(by_name(points)),
    "arrow structs": lambda points: pa.table(by_name(points)).to_struct_array(),
    "arrow lists": lambda points: pa.array([points[0], *points])[1:],
    "arrow fixed lists": lambda points: pa.chunked_array([pa.FixedSizeListArray.from_arrays(points.ravel(), 3)]),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout_changes_no_bit(layout: str, random: np.random.Generator, dtype: Any) -> None:
    points = random.normal(size=(1100, 3)).astype(dtype)
    mesh, other = abreast.MeshIndex(CORNERS.astype(dtype), FACES), LAYOUTS[layout](points)
    assert bits(abreast.reflect(other, points[0])) == bits(abreast.reflect(points, np.tile(points[0], (1100, 1))))
    assert bits(mesh.nearest(LAYOUTS[layout](points[:60]))) == bits(mesh.nearest(points[:60]))
    assert bits(abreast.PointIndex(LAYOUTS[layout](points[:60])).vertices) == bits(points[:60])


@pytest.mark.parametrize(
    "points",
    [
        [[3, 4], [5, 12]],
        np.array([[3, 4], [5, 12]], np.uint8),
        pd.DataFrame({"a": [3, 5], "b": [4.0, 12.0]}).convert_dtypes(),
        pd.DataFrame({"name": ["well", "gate"], "Lat": [4, 12], "Lon": [3, 5]}),
        pd.DataFrame({"pos_y": [4, 12], "pos_x": [3, 5]}),
        pd.DataFrame({"stop_id": [1, 2], "stop_lat": [4, 12], "stop_lon": [3, 5]}),
        pd.DataFrame({"Northing": [4, 12], "Easting": [3, 5]}),
        pd.DataFrame({"Y (m)": [4, 12], "X (m)": [3, 5]}),
        pd.DataFrame({" y": [4, 12], " x": [3, 5]}),
        pd.Series([[3, 4], [5, 12]]),
        [shapely.Point(3, 4), shapely.Point(5, 12)],
        geopandas.GeoDataFrame({"x": [0, 0], "y": [0, 0]}, geometry=shapely.points([[3, 4], [5, 12]])),
    ],
)
def test_others_become_float64(points: Any) -> None:
    assert bits(abreast.point_point([0, 0], points).point) == bits(np.array([[3.0, 4], [5, 12]]))


def test_a_height_is_used_or_named_in_a_warning() -> None:
    survey = pd.DataFrame({"Northing": [4], "Easting": [3], "Elevation": [12]})
    assert abreast.PointIndex(survey).vertices.tolist() == [[3, 4, 12]]
    with pytest.warns(UserWarning, match="the column Height is ignored"):
        assert abreast.PointIndex(pd.DataFrame({"x": [3], "y": [4], "Height": [12]})).vertices.tolist() == [[3, 4]]


@pytest.mark.parametrize(
    "points",
    [
        np.ma.masked_equal([[3, 4], [9, 0]], 9),
        pd.DataFrame({"x": [3, None], "y": [4, 0]}, dtype="Int64"),
        pa.array([[3, 4], None]),
        pa.table({"x": [3, None], "y": [4, 0]}),
        [shapely.Point(3, 4), None],
        [shapely.Point(3, 4), shapely.Point()],
    ],
)
def test_what_is_missing_becomes_nan(points: Any) -> None:
    np.testing.assert_equal(abreast.dot(points, [1, 1]), [7, np.nan])


def test_float64_is_never_narrowed() -> None:
    single, fine = np.zeros(3, np.float32), np.array([0, 0, -1 - 2.0**-40])
    assert abreast.distance(single, fine) == 1 + 2.0**-40
    assert abreast.MeshIndex(CORNERS.astype(np.float32), FACES).nearest(fine).distance == 1 + 2.0**-40
    assert abreast.length(np.array([2**24 + 1, 0], np.int32)) == 2**24 + 1
    assert abreast.point_sphere(single, single, np.float64(1)).distance.dtype == np.float64
    assert abreast.point_sphere(single, single, 0.1).distance.dtype == np.float32


def test_axes_broadcast(random: np.random.Generator, tetrahedron: abreast.MeshIndex) -> None:
    a, b = random.normal(size=(4, 1, 3)), random.normal(size=(5, 3))
    np.testing.assert_allclose(abreast.distance(a, b), np.linalg.norm(a - b, axis=-1))
    assert tetrahedron.first_hit(a, b).barycentric.shape == (4, 5, 3)
    assert tetrahedron.k_nearest(a, 2).element.shape == (4, 1, 2)
    assert abreast.cross(b[:0], a).shape == (4, 0, 3)
    assert tetrahedron.nearest([]).point.shape == (0, 3)


def test_chunks_may_end_inside_a_broadcast_axis(random: np.random.Generator) -> None:
    a, b = random.normal(size=(7, 1, 1, 2)), random.normal(size=(3, 2500, 2))
    assert bits(abreast.dot(a, b)) == bits((a * b).sum(axis=-1))


@pytest.mark.parametrize("layout", ["fortran", "every other", "backwards", "some columns"])
def test_arrays_are_not_copied(layout: str) -> None:
    points = LAYOUTS[layout](np.ones((100_000, 3)))
    tracemalloc.start()
    result = abreast.dot(points, points[0])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert result.nbytes <= peak < 1.2 * result.nbytes


@pytest.mark.parametrize(
    ("starts", "error"),
    [
        (np.zeros((5, 4)), ValueError),
        (np.zeros((5, 2)), ValueError),
        (np.zeros((4, 3)), ValueError),
        (1.0, ValueError),
        ([[1, 2, 3], [1, 2]], ValueError),
        (pa.array([[1, 2, 3], [1, 2]]), ValueError),
        ([shapely.Point(1, 2, 3), shapely.Point(1, 2)], ValueError),
        (pd.DataFrame(np.zeros((5, 3)), columns=["id", "x", "y"]), ValueError),
        (pd.DataFrame(np.zeros((5, 3)), columns=["Northing", "Easting", "Count"]), ValueError),
        (pd.DataFrame(np.zeros((5, 4)), columns=["x", "y", "z", "X"]), ValueError),
        (np.zeros((5, 3), complex), TypeError),
        (np.zeros((5, 3), bool), TypeError),
        (["1", "2", "3"], TypeError),
        ([10**400, 0, 0], TypeError),
        (shapely.box(0, 0, 1, 1), TypeError),
        (None, TypeError),
        ({}, TypeError),
    ],
)
def test_an_error_names_the_argument(starts: Any, error: type[Exception]) -> None:
    with pytest.raises(error, match="starts"):
        abreast.point_segment(np.zeros((5, 3)), starts, [1, 0, 0])
