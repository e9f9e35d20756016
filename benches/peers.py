"""Times the Python package against its peers, array to array, and checks that the answers agree.

    pip install ./crates/abreast-python --group crates/abreast-python/pyproject.toml:peers
    python benches/peers.py [JOB...] [--json] [--smoke]

Open3D needs the system's libusb (Debian: libusb-1.0-0). Each side runs on one processor, and keeps its least
processor time. The Dask job is in wall time.
"""

import argparse
import fnmatch
import json
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

# Thread pools take their size from this when their libraries load, and a spinning thread would count as work.
PROCESSORS = os.sched_getaffinity(0)
if __name__ == "__main__":
    os.sched_setaffinity(0, {min(PROCESSORS)})

import abreast  # noqa: E402
import numpy as np  # noqa: E402
from numpy.testing import assert_allclose, assert_equal  # noqa: E402

DATA = Path(__file__).parents[1] / os.environ.get("ABREAST_DATA", "../shared") / "data"


@dataclass
class Race:
    """Two ways to answer `count` queries, and a check that takes both answers."""

    peer: str
    target: float
    count: int
    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    agree: Callable[[Any, Any], None]
    clock: Callable[[], float] = time.process_time


def close(tolerance: float) -> Callable[[Any, Any], None]:
    return partial(assert_allclose, rtol=0, atol=tolerance)


def bunny(count: int, is_near: bool) -> tuple[Any, Any, Any]:
    """Vertices, triangles, and points within 1% of the diagonal from a vertex, or anywhere in 1.2 times the box."""
    mesh, random = abreast.open(DATA / "stanford-bunny.obj"), np.random.default_rng(1)
    vertices, size, offsets = mesh.vertices, np.ptp(mesh.vertices, axis=0), random.uniform(-1, 1, (count, 3))
    if is_near:
        points = vertices[random.integers(len(vertices), size=count)] + offsets * 0.01 * np.linalg.norm(size)
    else:
        points = vertices.min(axis=0) + size * (0.5 + 0.6 * offsets)
    return vertices.astype(np.float32), mesh.triangles, points.astype(np.float32)


def mesh_nearest(is_near: bool, count: int) -> Iterator[Race]:
    """The nearest triangle and point, with the trees built beforehand, in the float type that the peer is best at."""
    import igl
    import open3d
    import trueform

    vertices, triangles, points = bunny(count, is_near)
    single, double = (abreast.MeshIndex(vertices.astype(dtype), triangles) for dtype in (np.float32, np.float64))

    v, f, p, tree = vertices.astype(np.float64), triangles.astype(np.int64), points.astype(np.float64), igl.AABB()
    tree.init(v, f)
    yield Race(
        "libigl",
        8,
        count,
        lambda: double.nearest(p).distance,
        lambda: np.sqrt(tree.squared_distance(v, f, p)[0]),
        close(1e-12),
    )

    def ours() -> Any:
        return single.nearest(points).distance

    scene, tensor = open3d.t.geometry.RaycastingScene(), open3d.core.Tensor.from_numpy(points)
    scene.add_triangles(open3d.core.Tensor(vertices), open3d.core.Tensor(triangles.copy()))
    scene.compute_distance(tensor[:1])
    yield Race("open3d", 8, count, ours, lambda: scene.compute_distance(tensor).numpy(), close(1e-5))

    form, batch = trueform.Mesh(triangles.astype(np.int32), vertices), trueform.Point(points)
    form.build_tree()
    yield Race("trueform", 5, count, ours, lambda: np.sqrt(trueform.neighbor_search(form, batch)[1]), close(1e-5))


def cloud_neighbors(count: int) -> Iterator[Race]:
    """The 16 neighbours of each point of a survey, with the build, in float64."""
    from pykdtree.kdtree import KDTree
    from scipy.spatial import cKDTree

    cloud = abreast.open(DATA / "lone-star.copc.laz").vertices[:count].copy()

    def ours() -> Any:
        return abreast.PointIndex(cloud).k_nearest(cloud, 16).distance

    def scipy() -> Any:
        return cKDTree(cloud, balanced_tree=False, compact_nodes=False).query(cloud, 16)[0]

    yield Race("scipy", 3, len(cloud), ours, scipy, close(1e-9))
    yield Race("pykdtree", 3, len(cloud), ours, lambda: KDTree(cloud).query(cloud, 16)[0], close(1e-9))


def nearest_street(count: int) -> Iterator[Race]:
    """The nearest street, the distance, and the place along it. The peer's points are made beforehand."""
    import geopandas
    import shapely

    streets = geopandas.read_file(DATA / "streets.shp")
    lines, bounds = streets.geometry.to_numpy(), streets.total_bounds
    points = np.random.default_rng(1).uniform(bounds[:2], bounds[2:], (count // 5, 2))
    layer, tree, shapes = abreast.Layer(streets), shapely.STRtree(lines), shapely.points(points)

    def theirs() -> Any:
        (_, features), distances = tree.query_nearest(shapes, return_distance=True, all_matches=False)
        return features, distances, shapely.line_locate_point(lines[features], shapes)

    def agree(found: Any, theirs: Any) -> None:
        # Streets that meet tie at their corner.
        is_same = found.feature == theirs[0]
        assert is_same.mean() > 0.8
        close(1e-6)(found.distance, theirs[1])
        close(1e-6)(found.along[is_same], theirs[2][is_same])

    yield Race("shapely", 10, len(points), lambda: layer.nearest(points), theirs, agree)


def which_country(count: int) -> Iterator[Race]:
    """The country of points anywhere on the map, with the build. The peers' points are made beforehand."""
    import geopandas
    import shapely

    countries = geopandas.read_file(DATA / "ne_110m_admin_0_countries.geojson")[["geometry"]]
    points = np.random.default_rng(1).uniform([-180, -90], [180, 90], (count, 2))
    shapes = shapely.points(points)
    frame = geopandas.GeoDataFrame(geometry=shapes, crs=countries.crs)

    def ours() -> Any:
        return abreast.Layer(countries).containing(points)

    def each(rows: Any, features: Any) -> Any:
        found = np.full(count, -1)
        found[rows] = features
        return found

    def tree() -> Any:
        # With the points in the tree, each polygon is prepared once. The other way round is far slower.
        features, rows = shapely.STRtree(shapes).query(countries.geometry.to_numpy(), predicate="intersects")
        return each(rows, features)

    def join() -> Any:
        joined = geopandas.sjoin(frame.copy(), countries, predicate="within")
        return each(joined.index, joined["index_right"])

    yield Race("shapely", 5, count, ours, tree, assert_equal)
    yield Race("sjoin", 5, count, ours, join, assert_equal)


def point_segment(dtype: Any, count: int) -> Iterator[Race]:
    """The distance, the closest point and its `t`, each point against a segment of its own."""
    points, starts, ends = np.random.default_rng(1).normal(size=(3, count, 3)).astype(dtype)

    def theirs() -> Any:
        ways = ends - starts
        t = np.clip(np.einsum("ij,ij->i", points - starts, ways) / np.einsum("ij,ij->i", ways, ways), 0, 1)
        gaps = points - (starts + t[:, None] * ways)
        return np.sqrt(np.einsum("ij,ij->i", gaps, gaps))

    tolerance = 100 * float(np.finfo(dtype).eps)
    yield Race(
        "numpy", 10, count, lambda: abreast.point_segment(points, starts, ends).distance, theirs, close(tolerance)
    )


def slerp(count: int) -> Iterator[Race]:
    """Pairs of rotations, each with its own `t`, in float64. SciPy's rotations are made beforehand."""
    from scipy.spatial.transform import Rotation

    random = np.random.default_rng(1)
    (a, b), t = abreast.quat_normalize(random.normal(size=(2, count, 4))), random.random(count)
    first, second = Rotation.from_quat(a), Rotation.from_quat(b)

    def ours() -> Any:
        return abreast.slerp(a, b, t)

    def numpy() -> Any:
        cos = np.einsum("ij,ij->i", a, b)
        angle = np.arccos(np.abs(cos))
        weights = np.sin((1 - t) * angle), np.copysign(np.sin(t * angle), cos)
        sin = np.sin(angle)
        return a * (weights[0] / sin)[:, None] + b * (weights[1] / sin)[:, None]

    def scipy() -> Any:
        return (first * Rotation.from_rotvec((first.inv() * second).as_rotvec() * t[:, None])).as_quat()

    def agree(ours: Any, theirs: Any) -> None:
        close(1e-9)(ours, theirs * np.sign(np.sum(ours * theirs, axis=1, keepdims=True)))

    yield Race("numpy", 10, count, ours, numpy, agree)
    yield Race("scipy", 10, count, ours, scipy, agree)


def dask_workers(count: int) -> Iterator[Race]:
    """The greatest distance to the bunny in each of 20 chunks, whose points the workers make."""
    import abreast.dask
    import dask.array as da
    from distributed import Client

    vertices, triangles, _ = bunny(0, is_near=False)
    low, size = vertices.min(axis=0), np.ptp(vertices, axis=0)
    points = low + size * da.random.default_rng(1).random((20 * count, 3), np.float32, chunks=(count, 3))
    distances = abreast.dask.nearest(abreast.MeshIndex(vertices, triangles), points).distance
    greatest = distances.map_blocks(np.max, keepdims=True, chunks=(1,))

    os.sched_setaffinity(0, PROCESSORS)
    ports = {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    start = partial(Client, threads_per_worker=1, set_as_default=False, **ports)
    with start(n_workers=2) as two, start(n_workers=1) as one:
        ours, theirs = (partial(greatest.compute, scheduler=client) for client in (two, one))
        yield Race("one_worker", 1.6, len(points), ours, theirs, assert_equal, time.perf_counter)


JOBS: dict[str, Callable[[int], Iterator[Race]]] = {
    "mesh_near": partial(mesh_nearest, True),
    "mesh_far": partial(mesh_nearest, False),
    "cloud_neighbors": cloud_neighbors,
    "nearest_street": nearest_street,
    "which_country": which_country,
    "point_segment": partial(point_segment, np.float64),
    "point_segment_f32": partial(point_segment, np.float32),
    "slerp": slerp,
    "dask_workers": dask_workers,
}


def timed(race: Race, seconds: float) -> list[float]:
    """Each side's best nanoseconds for one query. They take turns until both have had their time."""
    sides, answers = (race.ours, race.theirs), [None, None]
    spent: list[list[float]] = [[], []]
    while due := [side for side in (0, 1) if not spent[side] or sum(spent[side]) < seconds]:
        for side in due:
            answers[side], began = None, race.clock()
            answers[side] = sides[side]()
            spent[side].append(race.clock() - began)
    race.agree(*answers)
    return [min(times) * 1e9 / race.count for times in spent]


def main() -> None:
    """Runs the jobs that the command line names, or all."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"of {', '.join(JOBS)}; 'mesh*' picks by prefix")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each pair")
    parser.add_argument("--smoke", action="store_true", help="run each side once, on little input")
    args = parser.parse_args()
    for pattern in args.jobs or ["*"]:
        for job in fnmatch.filter(JOBS, pattern) or parser.error(f"there is no job {pattern}"):
            for race in JOBS[job](1000 if args.smoke else 1_000_000):
                ours, theirs = timed(race, 0 if args.smoke else 1.5)
                if args.json:
                    print(json.dumps({"job": job, "peer": race.peer, "ours_ns": ours, "peer_ns": theirs}), flush=True)
                else:
                    times = f"{ours:>9.1f} ns {theirs:>9.1f} ns {theirs / ours:>7.2f}x"
                    print(f"{job:<18} {race.peer:<11} {times}  target {race.target}x", flush=True)
            os.sched_setaffinity(0, {min(PROCESSORS)})


if __name__ == "__main__":
    main()
