"""Threads, signals and `fork`. Each runs in a process of its own, where a hang is a failure."""

import os
import subprocess
import sys
import textwrap

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="threads are counted in /proc")

START = """
import os, pathlib, signal, threading, time
import numpy as np
import abreast

# A shell starts its background jobs with Ctrl-C ignored, and Python leaves that as it is.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])

def workers():
    return sum(name.read_text() == "abreast\\n" for name in pathlib.Path("/proc/self/task").glob("*/comm"))

points = np.random.default_rng(0).normal(size=(20_000, 3))
"""


def run(program: str) -> None:
    subprocess.run([sys.executable, "-c", START + textwrap.dedent(program)], check=True, timeout=120)


def test_threads_are_limited() -> None:
    run("""
        before = len(os.listdir("/proc/self/task"))
        cloud = abreast.PointIndex(points, threads=1)
        abreast.set_threads(1)
        cloud.nearest(points[:5000])
        abreast.dot(points, points), abreast.dot(points[:999], points[0])
        assert workers() == abreast.get_threads() == len(os.listdir("/proc/self/task")) - before == 1
        abreast.set_threads(10**6)
        assert abreast.get_threads() <= os.cpu_count()
    """)


@pytest.mark.parametrize("threads", [1, None])
def test_a_child_of_fork_has_threads(threads: int | None) -> None:
    run(f"""
        abreast.set_threads({threads})
        cloud = abreast.PointIndex(points[:2000])
        expected = cloud.nearest(points[:3000]).element
        if os.fork() == 0:
            signal.alarm(60)
            for index in (cloud, abreast.PointIndex(points[:2000])):
                assert np.all(index.nearest(points[:3000]).element == expected)
        else:
            assert os.wait()[1] == 0
    """)


def test_ctrl_c_ends_a_search_that_would_take_hours() -> None:
    run("""
        # From the middle of a sphere, every point has to be tried.
        cloud = abreast.PointIndex(abreast.normalize(points))
        threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            cloud.nearest(np.broadcast_to(np.zeros(3), (10**7, 3)))
        except KeyboardInterrupt:
            assert cloud.nearest(points[7]).element == 7
        else:
            raise AssertionError("the search ended")
    """)


def test_ctrl_c_ends_one_long_query() -> None:
    # The triangles of two like soups all tie. The search goes on behind, and must not hold up the exit.
    run("""
        corners = abreast.normalize(points[:, :2]) @ [[1, 0, 0], [0, 1, 0]]
        fan = abreast.MeshIndex(corners, np.arange(19_998).reshape(-1, 3))
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        began = time.process_time()
        try:
            fan.clearance(fan, abreast.trs_matrix(np.tile([0, 0, 1], (50, 1)), [0, 0, 0, 1], [1, 1, 1]))
        except KeyboardInterrupt:
            assert time.process_time() - began < 2
            assert fan.nearest(corners[0]).distance == 0
        else:
            raise AssertionError("the search ended")
    """)


def test_ctrl_c_ends_a_read_that_never_would(tmp_path: os.PathLike[str]) -> None:
    # The timer's thread can run only if the GIL is free.
    run(f"""
        pipe = os.path.join({os.fspath(tmp_path)!r}, "silent.xyz")
        os.mkfifo(pipe)
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            abreast.open(pipe, threads=1)
        except KeyboardInterrupt:
            assert abreast.PointIndex(points[:9], threads=1).nearest(points[7]).element == 7
        else:
            raise AssertionError("the read ended")
    """)


def test_other_threads_run_during_a_search() -> None:
    run("""
        import sys
        cloud, seen, searching = abreast.PointIndex(abreast.normalize(points)), [], threading.Event()
        # Now only a thread that lets go of the GIL gives another its turn.
        sys.setswitchinterval(1000)
        threading.Thread(target=lambda: seen.append(searching.wait())).start()
        middle = np.zeros((48, 3))
        searching.set()
        for _ in range(50):
            if not seen:
                cloud.nearest(middle)
        assert seen
    """)
