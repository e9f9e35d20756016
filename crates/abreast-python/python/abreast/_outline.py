"""Shapely's shapes as two arrays, with no loop over shapes or coordinates."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._convert import is_shapely

# The roles of parts, as in `layer.rs`.
LINE, SHELL, HOLE = range(3)

_POLYGON = 3
_FIRST_COLLECTION = 4


def outline(shapes: Any) -> tuple[NDArray[np.float64], NDArray[np.int64], int]:
    """All vertices; the feature, role, start and end of each point, line and ring; and the number of features."""
    shapes = getattr(shapes, "geometry", shapes)
    shapes = np.atleast_1d(np.asarray(shapes, dtype=object))
    if shapes.size == 0:
        return np.empty((0, 2)), np.empty((0, 4), np.int64), 0
    if shapes.ndim != 1 or not is_shapely(shapes):
        raise TypeError("shapes must be a GeoSeries, or a list of shapely's shapes and None")
    shapely, count = sys.modules["shapely"], len(shapes)

    features = np.arange(count)
    while np.any(shapely.get_type_id(shapes) >= _FIRST_COLLECTION):
        shapes, owners = shapely.get_parts(shapes, return_index=True)
        features = features[owners]

    # Taking rings apart copies them, so it is left to the polygons that have holes.
    is_polygon = shapely.get_type_id(shapes) == _POLYGON
    rings = 1 + np.maximum(shapely.get_num_interior_rings(shapes), 0)
    owners = np.repeat(np.arange(len(shapes)), rings)
    lengths = shapely.get_num_coordinates(shapes)[owners]
    lengths[rings[owners] > 1] = shapely.get_num_coordinates(shapely.get_rings(shapes[rings > 1]))

    is_first = np.diff(owners, prepend=-1) > 0
    roles = np.where(is_polygon[owners], np.where(is_first, SHELL, HOLE), LINE)
    ends = np.cumsum(lengths, dtype=np.int64)
    return (
        shapely.get_coordinates(shapes),
        np.stack([features[owners], roles, ends - lengths, ends], axis=1),
        count,
    )
