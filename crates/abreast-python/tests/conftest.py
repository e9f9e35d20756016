import os
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import abreast

ROOT = Path(__file__).parents[3]

CORNERS = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]], np.float64)
FACES = np.array([[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])


@pytest.fixture
def random() -> np.random.Generator:
    return np.random.default_rng(18)


@pytest.fixture
def tetrahedron() -> abreast.MeshIndex:
    return abreast.MeshIndex(CORNERS, FACES)


@pytest.fixture(params=[np.float32, np.float64])
def dtype(request: pytest.FixtureRequest) -> Any:
    return request.param


@pytest.fixture
def data() -> Path:
    folder = ROOT / os.environ.get("ABREAST_DATA", "../shared") / "data"
    if not folder.is_dir() and "ABREAST_DATA" not in os.environ:
        pytest.skip("set ABREAST_DATA to run the tests on real data")
    return folder


def bits(result: Any) -> Any:
    """What is equal only if the types, shapes and bits of two results are."""
    if hasattr(result, "__dataclass_fields__"):
        return {name: bits(field) for name, field in vars(result).items()}
    return result.dtype, result.shape, result.tobytes()
