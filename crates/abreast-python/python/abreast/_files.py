"""Indexes of files."""

import os
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._index import Index
from ._layer import Edges, Layer
from ._mesh import MeshIndex
from ._outline import HOLE, LINE, SHELL
from ._points import PointIndex
from ._segments import SegmentIndex
from ._threads import pool

Opened = TypeVar("Opened", bound=Index[Any, Any])


def open(
    path: str | os.PathLike[str],
    *,
    read_as: Literal["points", "lines", "tracks", "routes"] | None = None,
    columns: Mapping[str, str] | None = None,
    keep: Sequence[str] = (),
    geographic: bool | None = None,
    edges: Edges = None,
    solid: bool = False,
    threads: int | None = None,
) -> Any:
    """Reads any file that the `abreast` command reads, as a float64 index.

    A mesh gives a `MeshIndex`. A map, anything in longitudes and latitudes, and lines in 2D give a `Layer`, for
    which see `edges` and `solid`. Other lines give a `SegmentIndex`, and other points a `PointIndex`.

    `read_as` takes a table's rows as points or as lines, any other file's vertices as points, or a part of a GPX.
    `columns` names a table's columns by their roles: x, y, z, lon, lat, line, order and geometry.
    `keep` names the attributes to read, for the index's `attributes`.
    `geographic=False` takes degrees as plain x and y. True takes x and y as degrees, in a map that does not say.
    """
    if not isinstance(path, str | bytes | os.PathLike):
        raise TypeError(f"path must be a file's name, not {type(path).__name__}")
    if not isinstance(columns, Mapping | None):
        raise TypeError(f"columns must be a dict such as {{'x': 'east', 'y': 'north'}}, not {type(columns).__name__}")
    name, columns = os.fsdecode(path), {str(role): str(column) for role, column in (columns or {}).items()}
    geographic = None if geographic is None else bool(geographic)
    keep = [str(column) for column in np.atleast_1d(keep)]
    reading = {"read_as": read_as and str(read_as), "columns": columns, "keep": keep, "geographic": geographic}
    with pool(threads) as workers:
        file = _native.read(name, reading, workers)
    for warning in file["warnings"]:
        warnings.warn(warning, stacklevel=2)
    if geographic and not file["is_geographic"]:
        raise ValueError(f"geographic is true, but {name} has plain coordinates; columns= can name lon and lat")

    vertices = file["vertices"].reshape(-1, file["dimension"])
    attributes = {key: np.array(file["attributes"][at :: len(keep)], object) for at, key in enumerate(keep)}
    about = {"crs": file["crs"], "attributes": attributes}
    # A map's heights are an extra, but not to one who asks for its vertices.
    is_flat_map = file["is_map"] and not (read_as == "points" and file["dimension"] == 3)
    if (
        file["is_geographic"]
        or ("triangles" not in file and is_flat_map)
        or ("parts" in file and file["dimension"] == 2)
    ):
        if edges is None and file["is_geographic"] and not file["has_straight_edges"]:
            edges = "geodesic"
        about |= {"count": file["count"], "geographic": file["is_geographic"], "edges": edges, "solid": bool(solid)}
        layer = _holding(Layer, np.ascontiguousarray(vertices[:, :2]), _parts(file), **about)
        layer._start(name, threads)
        return layer
    if solid or edges is not None:
        raise ValueError(f"solid and edges are for a Layer, and {name} gives none")
    if "triangles" in file:
        about |= {"features": file["features"], "faces": file["faces"]}
        return _holding(MeshIndex, vertices, file["triangles"].reshape(-1, 3), **about)
    if "parts" in file:
        features, ends = _segments(_parts(file))
        return _holding(SegmentIndex, vertices[ends], (), features=features, **about)
    return _holding(PointIndex, vertices, (), features=file["features"], **about)


def _holding(kind: type[Opened], vertices: NDArray[Any], indices: Any, **about: Any) -> Opened:
    """An index whose tree waits for the first query, since a file may be read for its vertices alone."""
    index = object.__new__(kind)
    index._hold(vertices, indices, **about)
    return index


def _parts(file: dict[str, Any]) -> NDArray[np.int64]:
    """The feature, role, start and end of each line or point."""
    if "parts" not in file:
        rows = np.arange(len(file["features"]))
        return np.stack([file["features"], np.full_like(rows, LINE), rows, rows + 1], axis=1)
    parts: NDArray[np.int64] = file["parts"].reshape(-1, 4).astype(np.int64)
    # Where a file declares no polygons, closed lines serve.
    if file["is_closed"]:
        parts[:, 1] = np.where(np.diff(parts[:, 0], prepend=-1) != 0, SHELL, HOLE)
    return parts


def _segments(parts: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The feature of each segment of some lines, and the vertices that each starts and ends at."""
    features, _, first, end = parts.T
    counts = np.maximum(end - first - 1, 1)
    starts = np.arange(counts.sum()) + np.repeat(first - np.cumsum(counts) + counts, counts)
    ends = np.minimum(starts + 1, np.repeat(end - 1, counts))
    return np.repeat(features, counts), np.stack([starts, ends], axis=1).ravel()
