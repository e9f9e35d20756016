import pickle
from typing import Any

import geopandas
import numpy as np
import pyproj
import pytest
import shapely
from conftest import bits
from numpy.testing import assert_allclose, assert_equal

import abreast

SHAPES = shapely.from_wkt(
    [
        "LINESTRING Z (0 0 5, 4 0 5, 4 4 9)",
        None,
        "MULTIPOLYGON (((5 5, 9 5, 9 9, 5 9, 5 5), (6 6, 8 6, 8 8, 6 8, 6 6)), ((6.5 6.5, 7.5 6.5, 7 7.5, 6.5 6.5)))",
        "POLYGON EMPTY",
        "GEOMETRYCOLLECTION (POINT (1 9), "
        "GEOMETRYCOLLECTION (MULTILINESTRING ((0 5, 1 6)), POLYGON ((6 0, 9 0, 9 3, 6 0))))",
        "LINEARRING (2 6, 4 6, 4 8, 2 6)",
        "POINT EMPTY",
        "MULTIPOINT (2 2, 7 4)",
    ]
)


def test_every_kind_of_shape_agrees_with_shapely(random: np.random.Generator) -> None:
    points = random.uniform(-1, 10, (300, 2))
    layer = abreast.Layer(list(SHAPES), solid=True)
    distances = np.nan_to_num(shapely.distance(shapely.points(points)[:, None], SHAPES), nan=np.inf)
    found = layer.nearest(points)
    assert len(layer) == len(SHAPES)
    assert_equal(found.feature, distances.argmin(axis=1))
    assert_allclose(found.distance, distances.min(axis=1), atol=1e-14)
    assert_equal(layer.containing(points), np.where(found.distance == 0, found.feature, -1))
    assert_equal(layer.k_nearest(points, 3).feature, distances.argsort()[:, :3])
    assert_equal(layer.within_radius(points, 2).counts, np.sum(distances <= 2, axis=1))
    on_line = found.feature == 0
    assert_allclose(found.along[on_line], shapely.line_locate_point(SHAPES[0], shapely.points(points[on_line])))
    assert bits(pickle.loads(pickle.dumps(layer)).nearest(points)) == bits(found)


def test_a_polygon_is_its_rings_unless_solid() -> None:
    layer = abreast.Layer([shapely.box(0, 0, 4, 4)])
    assert_equal((layer.nearest([1, 2]).distance, layer.signed_distance(shapely.Point(1, 2, 3))), (1, -1))
    assert_equal(layer.k_nearest([1, 2], 2).feature, [0, -1])
    assert abreast.Layer([]).containing([0, 0]) == -1


def test_a_geographic_crs_gives_metres() -> None:
    roads = geopandas.GeoDataFrame(geometry=[shapely.LineString([(10, 50), (10, 51)])], crs="EPSG:4326")
    layer, ellipsoid = abreast.Layer(roads), pyproj.Geod(ellps="WGS84")
    found = layer.nearest([10, 52])
    assert_allclose([found.distance, found.along], [ellipsoid.inv(10, y, 10, y + 1)[2] for y in (51, 50)], atol=1e-3)
    assert bits(pickle.loads(pickle.dumps(layer)).nearest([10, 52])) == bits(found)
    assert bits(abreast.Layer(list(roads.geometry), geographic=True).nearest([10, 52])) == bits(found)
    assert abreast.Layer(roads, geographic=False).nearest([10, 52]).distance == 1


def test_points_are_brought_into_the_crs_of_the_index() -> None:
    wells = geopandas.GeoSeries(shapely.points([[10, 50], [11, 51]]), crs="EPSG:4326")
    projected = wells.to_crs("EPSG:32632")
    for index in (abreast.Layer(wells), abreast.Layer(projected), abreast.PointIndex(projected)):
        for points in (wells, projected):
            assert_allclose(index.nearest(points).distance, 0, atol=1e-3)
    with pytest.warns(UserWarning, match="distances are in degrees") as warnings:
        abreast.Layer(list(wells)).signed_distance(wells)
    assert warnings[0].filename == __file__
    with pytest.raises(ValueError, match="points has longitudes"):
        abreast.PointIndex(wells)
    with pytest.raises(ValueError, match="a has longitudes"):
        abreast.distance(wells, wells)
    assert_allclose(abreast.distance(projected, wells), 0, atol=1e-3)
    assert_allclose(abreast.SegmentIndex(projected, wells[::-1]).nearest(wells).distance, 0, atol=1e-3)


def test_edges() -> None:
    parallel, across = (
        [shapely.LineString([(-40, 60), (40, 60)])],
        [shapely.LineString([(179, 0), (-179, 0)])],
    )
    assert abreast.Layer(parallel, geographic=True).nearest([0, 60]).distance < 0.01
    assert abreast.Layer(parallel, geographic=True, edges="geodesic").nearest([0, 60]).distance > 600e3
    assert abreast.Layer(across, geographic=True, edges="straight").nearest([0, 0]).distance < 0.01
    with pytest.warns(UserWarning, match="1 of the edges"):
        assert abreast.Layer(across, geographic=True).nearest([180, 0]).distance < 0.01


@pytest.mark.parametrize(
    ("message", "shapes", "options"),
    [
        ("shapes must be", [[0, 0], [1, 1]], {}),
        ("shapes must be", "roads.shp", {}),
        ("shapes: feature 1", [None, shapely.Point(np.inf, 0)], {}),
        ("shapes: feature 0", [shapely.Point(0, 91)], {"geographic": True}),
        ("not in degrees", geopandas.GeoSeries([shapely.Point(0, 0)], crs="EPSG:4807"), {}),
        ("to_crs", geopandas.GeoSeries([shapely.Point(0, 0)], crs="EPSG:3857"), {"geographic": True}),
        ("edges", [], {"edges": "curved"}),
        ("edges", [], {"edges": "geodesic"}),
    ],
)
def test_refusals(message: str, shapes: Any, options: dict[str, Any]) -> None:
    with pytest.raises((TypeError, ValueError), match=message):
        abreast.Layer(shapes, **options)
