"""Searches for the rows of a Dask array, lazily, with the bits of the search in one process.

The index is one task of the graph. It travels as its geometry, and each worker builds its tree once. A chunk is
searched on one thread, so a worker uses no more threads than it was given. The index must fit in one worker.

`index` may also be a future of one, as from `client.submit(abreast.open, path)`. The workers then keep it, and
its trees, from one computation to the next.

`points` has the shape (n, 2) or (n, 3), and may be a Dask data frame. Results have its chunks, and the fields
of one result share a search if they are computed together, as in `dask.compute(found)`.
"""

import copy
from dataclasses import fields, is_dataclass
from typing import Any

import dask
import dask.array as da
import numpy as np
from dask.base import tokenize

from ._call import shaped
from ._index import Index
from ._kinds import VECTOR

__all__ = ["containing", "k_nearest", "nearest", "signed_distance"]


def nearest(index: Any, points: Any, *, max_distance: float = np.inf) -> Any:
    """`index.nearest`, with a Dask array in each field."""
    return _lazy(index, "nearest", points, max_distance=max_distance)


def k_nearest(index: Any, points: Any, k: int, *, max_distance: float = np.inf) -> Any:
    """`index.k_nearest`, with a Dask array in each field."""
    return _lazy(index, "k_nearest", points, k=k, max_distance=max_distance)


def signed_distance(index: Any, points: Any) -> Any:
    """`index.signed_distance`, as a Dask array."""
    return _lazy(index, "signed_distance", points)


def containing(index: Any, points: Any) -> Any:
    """`Layer.containing`, as a Dask array."""
    return _lazy(index, "containing", points)


def _lazy(index: Any, query: str, points: Any, **options: Any) -> Any:
    if np.ndim(options.get("max_distance", 0)) > 0:
        raise ValueError("max_distance must be one number")
    if hasattr(index, "client"):
        target, space = index, index.client.submit(_space, index, query).result()
    else:
        space = _space(index, query)
        # The copy shares the geometry and the trees, and stays as it is if the index is refitted.
        name = f"abreast-index-{tokenize(type(index).__name__, index.__getstate__())}"
        target = dask.delayed(copy.copy(index), name=name, traverse=False)
    points = _rows(points, space)
    # No points at all check the arguments now, and show the types and shapes of the results.
    sample = _search(np.empty((0, space.dimension), points.dtype), space, query, options)

    found = da.blockwise(
        _search, "i", points, "ij", target, None, query=query, options=options, concatenate=True,
        token=f"abreast-{query}", meta=np.empty(0, object if is_dataclass(sample) else sample.dtype),
    )  # fmt: skip
    if not is_dataclass(sample):
        return found
    result: Any = type(sample)
    return result(*(_field(found, field.name, getattr(sample, field.name)) for field in fields(sample)))


def _space(index: Any, query: str) -> Index[Any, Any]:
    """An index of the same kind, float type and coordinates that holds nothing, and so is cheap to send."""
    if not isinstance(index, Index) or not hasattr(index, query):
        raise TypeError(f"index must be an index that has `{query}`, not {type(index).__name__}")
    space = object.__new__(type(index))
    space._hold(index.vertices[:0].copy(), crs=index.crs, geographic=getattr(index, "geographic", False), count=0)
    return space


def _rows(points: Any, space: Index[Any, Any]) -> Any:
    if hasattr(points, "to_dask_array"):
        meta = np.empty((0, space.dimension), _coordinates(points._meta, space).dtype)
        return points.map_partitions(_coordinates, space, meta=meta, enforce_metadata=False)
    points = da.asarray(points)
    if points.ndim != 2 or points.shape[1] != space.dimension:
        raise ValueError(f"points must have the shape (n, {space.dimension}), not {points.shape}")
    return points


def _coordinates(frame: Any, space: Index[Any, Any]) -> Any:
    return shaped("points", space._placed("points", frame), VECTOR, space.dimension)


def _search(points: Any, index: Index[Any, Any], query: str, options: dict[str, Any]) -> Any:
    return getattr(index, query)(points, threads=1, **options)


def _field(found: Any, name: str, sample: Any) -> Any:
    new_axes = dict(zip("jk", sample.shape[1:], strict=False))
    return da.blockwise(
        getattr, "i" + "".join(new_axes), found, "i", name, None, new_axes=new_axes, token=name, meta=sample
    )
