import os
import signal
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import dask
import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
import shapely
from conftest import CORNERS, FACES, ROOT, bits
from distributed import Client, LocalCluster, wait

import abreast
import abreast.dask

MEMORY_LIMIT = 400 << 20


@pytest.fixture(scope="module")
def client(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Client]:
    options = {
        "dashboard_address": None,
        # Even without a dashboard, the scheduler would take a fixed port.
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
        "local_directory": tmp_path_factory.mktemp("dask"),
        "host": "127.0.0.1",
    }
    with (
        LocalCluster(n_workers=2, threads_per_worker=2, memory_limit=MEMORY_LIMIT, **options) as cluster,
        Client(cluster, set_as_default=False) as connected,
    ):
        yield connected


def test_each_query_has_the_bits_of_one_process(client: Client, random: np.random.Generator, dtype: Any) -> None:
    mesh = abreast.MeshIndex(CORNERS.astype(np.float32), FACES)
    layer = abreast.Layer([shapely.box(0, 0, 1, 1), shapely.box(-1, -1, 0, 2)])
    points = random.normal(size=(250, 3)).astype(dtype)
    lazy = da.from_array(points, chunks=((100, 0, 150), (2, 1)))
    pairs = [
        (abreast.dask.nearest(mesh, lazy, max_distance=1), mesh.nearest(points, max_distance=1)),
        (abreast.dask.k_nearest(mesh, lazy, 5), mesh.k_nearest(points, 5)),
        (abreast.dask.signed_distance(mesh, lazy), mesh.signed_distance(points)),
        (abreast.dask.containing(layer, lazy[:, :2]), layer.containing(points[:, :2])),
        (abreast.dask.k_nearest(layer, lazy[:, :2], 2), layer.k_nearest(points[:, :2], 2)),
    ]
    for found, expected in pairs:
        assert bits(dask.compute(found, scheduler=client)[0]) == bits(expected)
    promised, given = (getattr(result, "point") for result in pairs[-1])  # noqa: B009
    assert (promised.shape, promised.dtype) == (given.shape, given.dtype)


def test_the_index_may_be_a_future(client: Client, random: np.random.Generator) -> None:
    path, points = ROOT / "samples/knot.obj", random.normal(size=(20, 3))
    found = abreast.dask.nearest(client.submit(abreast.open, path), da.from_array(points, chunks=(5, 3)))
    assert bits(dask.compute(found, scheduler=client)[0]) == bits(abreast.open(path).nearest(points))


def test_the_client_builds_no_tree() -> None:
    mesh = abreast.open(ROOT / "samples/knot.obj")
    assert abreast.dask.k_nearest(mesh, da.zeros((9, 3)), 2).element.shape == (9, 2)
    assert not mesh._trees


def test_nothing_runs_early_and_a_refit_changes_no_graph(tetrahedron: abreast.MeshIndex) -> None:
    broken = da.from_delayed(dask.delayed(lambda: 1 / 0)(), (10, 3), float)
    assert abreast.dask.nearest(tetrahedron, broken).point.shape == (10, 3)
    before = abreast.dask.signed_distance(tetrahedron, [[0, 0, -1]])
    tetrahedron.refit(CORNERS + np.array([0, 0, 1]))
    assert dask.compute(before, abreast.dask.signed_distance(tetrahedron, [[0, 0, -1]])) == ([1], [2])


def test_a_data_frame_is_read_by_name(tetrahedron: abreast.MeshIndex) -> None:
    frame = dd.from_pandas(pd.DataFrame({"name": ["a", "b"], "z": [-1, -2], "x": 0, "y": 0}), npartitions=2)
    assert list(abreast.dask.nearest(tetrahedron, frame).distance.compute()) == [1, 2]


def test_mistakes_are_refused_at_once(tetrahedron: abreast.MeshIndex) -> None:
    with pytest.raises(ValueError, match="points"):
        abreast.dask.nearest(tetrahedron, da.zeros((5, 2)))
    with pytest.raises(ValueError, match="k must"):
        abreast.dask.k_nearest(tetrahedron, da.zeros((5, 3)), -1)
    with pytest.raises(TypeError, match="containing"):
        abreast.dask.containing(tetrahedron, da.zeros((5, 3)))


def test_a_worker_builds_once_and_keeps_to_its_threads(
    client: Client, random: np.random.Generator, tmp_path: Path
) -> None:
    def spy() -> None:
        build, pool = abreast.PointIndex._build, abreast._threads.Pool  # type: ignore[attr-defined]

        def note(event: str) -> None:
            with (tmp_path / "events").open("a") as events:
                print(event, file=events)

        def noted_build(*arguments: Any) -> Any:
            note(f"build in {os.getpid()}")
            return build(*arguments)

        def noted_pool(threads: int) -> Any:
            note(f"pool of {threads}")
            return pool(threads)

        abreast.PointIndex._build, abreast._threads.Pool = noted_build, noted_pool  # type: ignore[attr-defined, method-assign, assignment]

    client.run(spy)
    cloud = abreast.PointIndex(random.normal(size=(500, 3)))
    points = client.persist(da.random.default_rng(0).normal(size=(4000, 3), chunks=(100, 3)))
    with client.as_current():
        wait(points)
    client.compute(abreast.dask.nearest(cloud, points).distance).result()
    events = Counter((tmp_path / "events").read_text().splitlines())
    del events["pool of 1"]
    assert events == {f"build in {process}": 1 for process in client.run(os.getpid).values()}


def test_more_points_than_a_worker_can_hold(client: Client, random: np.random.Generator) -> None:
    layer, block = abreast.Layer([shapely.box(0, 0, 1, 1)]), random.uniform(0.5, 40, (1 << 18, 2))
    expected, copies = layer.containing(block), MEMORY_LIMIT // block.nbytes + 1

    def made(block_id: Any = None) -> Any:
        return np.random.default_rng(18).uniform(0.5, 40, (1 << 18, 2))

    points = da.map_blocks(made, chunks=((len(block),) * copies, (2,)), meta=block[:0])
    assert points.nbytes > MEMORY_LIMIT
    processes = client.run(os.getpid)
    found = abreast.dask.containing(layer, points).map_blocks(lambda ids: np.flatnonzero(ids == 0), dtype=int)
    np.testing.assert_equal(client.compute(found).result(), np.tile(np.flatnonzero(expected == 0), copies))
    assert client.run(os.getpid) == processes


def test_a_killed_worker_changes_no_bit(
    client: Client, tetrahedron: abreast.MeshIndex, random: np.random.Generator, tmp_path: Path
) -> None:
    def kill_once(chunk: Any, block_id: Any = None) -> Any:
        time.sleep(0.02)
        if block_id == (10, 0) and not (tmp_path / "killed").exists():
            (tmp_path / "killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return chunk

    points = random.normal(size=(2000, 3))
    lazy = da.from_array(points, chunks=(100, 3)).map_blocks(kill_once, meta=points[:0])
    (found,) = dask.compute(abreast.dask.nearest(tetrahedron, lazy), scheduler=client)
    assert (tmp_path / "killed").exists()
    assert bits(found) == bits(tetrahedron.nearest(points))
