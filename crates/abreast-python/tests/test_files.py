import gzip
import warnings
from pathlib import Path
from typing import Any

import geopandas
import numpy as np
import pytest
import shapely
from conftest import ROOT, bits
from numpy.testing import assert_allclose, assert_equal

import abreast


def opened(folder: Path, name: str, text: str, **options: Any) -> Any:
    (folder / name).write_text(text)
    return abreast.open(folder / name, **options)


def test_a_mesh_and_a_scan() -> None:
    mesh, scan = abreast.open(ROOT / "samples/knot.obj"), abreast.open(ROOT / "samples/scan.xyz", read_as="points")
    assert (type(mesh), type(scan)) == (abreast.MeshIndex, abreast.PointIndex)
    assert bits(scan.vertices) == bits(np.loadtxt(ROOT / "samples/scan.xyz", usecols=range(3)))
    assert bits(mesh.nearest(scan.vertices)) == bits(
        abreast.MeshIndex(mesh.vertices, mesh.triangles).nearest(scan.vertices)
    )


def test_the_sample_scan_has_the_bits_that_the_command_gives() -> None:
    """The command's tests hold it to the same sum."""
    found = abreast.open(ROOT / "samples/knot.obj").signed_nearest(np.loadtxt(ROOT / "samples/scan.xyz")[:, :3])
    assert np.column_stack([found.distance, found.point]).view(np.uint64).sum() == 0x3DA7C041FCC20F40


def test_short_lines_keep_geodesics_as_in_the_command(tmp_path: Path) -> None:
    text = '{"type": "LineString", "coordinates": [[10, 50], [10.005, 50]]}'
    default, geodesic, straight = (
        bits(opened(tmp_path, "lane.geojson", text, edges=edges).nearest([[10.002, 50.001]]))
        for edges in (None, "geodesic", "straight")
    )
    assert default == geodesic != straight


def test_objects_are_features(tmp_path: Path) -> None:
    text = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 5\no floor\nf 1 2 3 4\no wall\nf 1 2 5\n"
    mesh = opened(tmp_path, "room.obj", text, keep=["name"])
    assert_equal(mesh.attributes["name"][mesh.features], ["floor", "floor", "wall"])
    assert_equal(mesh.faces, [0, 0, 1])


def test_lines_in_space(tmp_path: Path) -> None:
    pipes = opened(tmp_path, "pipes.csv", "line,x,y,z\na,0,0,0\na,1,0,0\na,1,1,0\nb,5,5,5\nc,0,0,7\nc,0,0,9\n")
    assert_equal(pipes.features, [0, 0, 1, 2])
    assert bits(pipes.vertices) == bits(
        abreast.SegmentIndex.from_polylines(
            [[[0, 0, 0], [1, 0, 0], [1, 1, 0]], [[5, 5, 5]], [[0, 0, 7], [0, 0, 9]]]
        ).vertices
    )


def test_tables(tmp_path: Path) -> None:
    text = "a,b\n0,0\n4,0\n4,4\n0,0\n"
    with pytest.warns(UserWarning, match="read_as"):
        ring = opened(tmp_path, "ring.csv", text, columns={"x": "a", "y": "b"})
    assert (ring.nearest([5, 1]).along, ring.containing([3, 1])) == (5, 0)
    places = opened(tmp_path, "places.csv", text, columns={"lon": "a", "lat": "b"}, read_as="points")
    assert_allclose(places.nearest([5, 0]).distance, 111_319.49)
    with pytest.warns(UserWarning, match="no position"):
        assert_equal(opened(tmp_path, "gaps.csv", "x,y\n1,1\n,\n2,2\n", read_as="points").features, [0, 2])


def test_a_map_is_the_layer_of_its_geoseries(random: np.random.Generator) -> None:
    path = ROOT / "samples/reserve.geojson"
    with pytest.warns(UserWarning, match="2 of the edges"):
        layer, same = abreast.open(path), abreast.Layer(geopandas.read_file(path))
    points = layer.vertices.mean(axis=0) + 2 * layer.vertices.std(axis=0) * random.normal(size=(50, 2))
    assert bits(layer.signed_nearest(points)) == bits(same.signed_nearest(points))
    assert layer.geographic
    assert not abreast.open(path, geographic=False).geographic


@pytest.mark.parametrize("name", ["fields.shp", "fields.parquet", "fields.geojson"])
def test_maps_keep_their_crs_and_attributes(name: str, tmp_path: Path) -> None:
    shapes = [shapely.box(5e5, 5e6, 5e5 + 9, 5e6 + 9), None, shapely.box(6e5, 5e6, 6e5 + 9, 5e6 + 9)]
    frame = geopandas.GeoDataFrame({"crop": ["rye", "none", "oats"]}, geometry=shapes, crs="EPSG:32632")
    (frame.to_parquet if name.endswith("parquet") else frame.to_file)(tmp_path / name)
    with warnings.catch_warnings(record=True):
        warnings.filterwarnings("always", ".*no position")
        fields = abreast.open(tmp_path / name, keep="crop")
    assert (fields.crs, fields.geographic) == ("EPSG:32632", False)
    found = fields.containing(frame.centroid.to_crs("EPSG:4326"))
    assert_equal((found, fields.attributes["crop"][found[::2]]), ([0, -1, 2], ["rye", "oats"]))


def test_a_compressed_file(tmp_path: Path) -> None:
    (tmp_path / "knot.obj.gz").write_bytes(gzip.compress((ROOT / "samples/knot.obj").read_bytes()))
    assert bits(abreast.open(tmp_path / "knot.obj.gz").vertices) == bits(
        abreast.open(ROOT / "samples/knot.obj").vertices
    )


def test_refusals(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError, match=r"gone\.stl"):
        abreast.open(tmp_path / "gone.stl")
    with pytest.raises(ValueError, match=r"broken\.obj"):
        opened(tmp_path, "broken.obj", "v 0 0 0\nf 1 2 3\n")
    mistakes: dict[str, Any] = {"read_as": "faces", "columns": {"east": "x"}, "geographic": True, "solid": True}
    for name, value in [*mistakes.items(), ("columns", "x=a"), ("read_as", 3), ("keep", 7), ("edges", "straight")]:
        with pytest.raises((TypeError, ValueError), match=name):
            abreast.open(ROOT / "samples/knot.obj", **{name: value})


def test_real_maps(data: Path, random: np.random.Generator) -> None:
    for name, column in [("streets.shp", "ID"), ("naturalearth_lowres.shp", "name")]:
        layer, frame = abreast.open(data / name, keep=column), geopandas.read_file(data / name)
        points = random.uniform(frame.total_bounds[:2], frame.total_bounds[2:], (200, 2))
        ours, theirs = layer.signed_nearest(points), abreast.Layer(frame).signed_nearest(points)
        assert_equal(ours.feature, theirs.feature)
        assert_allclose(ours.distance, theirs.distance, atol=1e-3)
        assert_equal(layer.attributes[column].astype(frame[column].to_numpy().dtype), frame[column].to_numpy())


def test_real_answers(data: Path) -> None:
    """Against libigl."""
    answers = np.genfromtxt(data.parent / "answers/spot.csv", delimiter=",", names=True)[:300]
    found = abreast.open(data / "spot.obj").signed_distance(answers)
    assert_allclose(found, answers["distance"] * (1 - 2 * answers["inside"]), rtol=1e-9)


def test_real_clouds_and_meshes(data: Path) -> None:
    assert (len(abreast.open(data / "simple.laz")), len(abreast.open(data / "angle_block-binary.stl"))) == (1065, 704)
