"""Lists, tables and shapely's points as arrays. No package is imported that the caller has not used."""

import sys
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._kinds import QUATERNION, VECTOR, VECTOR2, Kind

_LONGITUDES = ("lon", "lng", "long", "longitude")
_LATITUDES = ("lat", "latitude")
_HEIGHTS = ("elevation", "elev", "ele", "height", "altitude", "alt", "depth")
# Parts of names that tell two axes apart, and the plain names of those axes.
_PAIRS = [(lon, lat, "lon", "lat") for lon in _LONGITUDES for lat in _LATITUDES] + [
    ("east", "north", "x", "y"),
    ("x", "y", "x", "y"),
]


def as_array(name: str, value: Any, kind: Kind) -> NDArray[Any]:
    """`value` as an array of integers or floats. An array of those comes back as it is."""
    try:
        array = _array(value, kind)
    except (TypeError, ValueError, OverflowError) as error:
        raise (TypeError if isinstance(error, TypeError) else ValueError)(f"{name}: {error}") from error
    if array.dtype.kind not in "iuf" or array.dtype.itemsize > 8:
        raise TypeError(f"{name} must hold integers or floats of at most 64 bits, not {array.dtype}")
    return array


def _array(value: Any, kind: Kind) -> NDArray[Any]:
    if type(value) is np.ndarray and value.dtype.kind in "iuf":
        return value
    if isinstance(value, np.ma.MaskedArray) and value.dtype.kind in "iuf" and np.ma.is_masked(value):
        return np.where(np.ma.getmaskarray(value), np.nan, value.data)
    if kind.names and hasattr(value, "to_crs"):
        value = getattr(value, "geometry", value)
    if kind == QUATERNION and hasattr(value, "as_quat"):
        return np.asarray(value.as_quat())
    if type(value).__module__.startswith("pyarrow") and hasattr(value, "type"):
        return _from_arrow(value, kind)
    if kind.shape != () and (names := _column_names(value)):
        return np.stack([_array(value[column], Kind()) for column in _pick(names, kind)], axis=-1)
    array = np.asarray(value)
    if array.dtype != object:
        return array
    if array.size == 0:
        return array.astype(np.float64)
    if value is not None and kind.names[:1] == ("x",) and is_shapely(array):
        return _from_points(array, kind)
    if hasattr(value, "isna"):
        array = np.where(value.isna(), np.nan, array)
    return np.array(array.tolist())


def _column_names(value: Any) -> Sequence[Any]:
    names = getattr(value, "column_names", None) or getattr(getattr(value, "dtype", None), "names", None)
    columns: Any = names or getattr(value, "columns", ())
    return list(columns)


def _pick(columns: Sequence[Any], kind: Kind) -> Sequence[Any]:
    """The columns that are named as the numbers of `kind` are, or else all."""
    names = [str(column).strip().lower() for column in columns]
    # `qw, qx, qy, qz` count as `w, x, y, z`.
    if len({name[:-1] for name in names}) == 1:
        names = [name[-1:] for name in names]
    elif kind.names[:1] == ("x",) and len(names) <= 3:
        names = _plain(names)
    by_name = dict(zip(names, columns, strict=True))
    wanted = kind.names[:2] if kind == VECTOR and "z" not in by_name else kind.names
    missing = [name for name in wanted if name not in by_name]
    if wanted and not missing:
        if twice := [name for name in wanted if names.count(name) > 1]:
            raise ValueError(f"several columns are named {twice[0]}")
        if wanted != kind.names and (heights := [by_name[name] for name in _HEIGHTS if name in by_name]):
            warnings.warn(f"the column {heights[0]} is ignored; name it z to use it, or drop it", stacklevel=1)
        return [by_name[name] for name in wanted]
    on_earth = [[by_name[name] for name in names if name in by_name] for names in (_LONGITUDES, _LATITUDES)]
    if kind in (VECTOR, VECTOR2) and all(on_earth):
        return [found[0] for found in on_earth]
    # Taking `id, x, y` in order would be a wrong answer, but `x, y, height` is plain enough.
    if missing and any(name in wanted and wanted.index(name) != at for at, name in enumerate(names)):
        raise ValueError(f"it has no column {missing[0]}; pick the columns, and pass them as an array")
    return columns


def _plain(names: list[str]) -> list[str]:
    """Plain names for two that differ only in the axis, such as `stop_lat` and `stop_lon`, and for their z."""
    for first, second, *axes in _PAIRS:
        for name in names:
            for at in range(len(name)):
                before, after = name[:at], name[at + len(second) :]
                if name.startswith(second, at) and before + first + after in names:
                    plain = {before + first + after: axes[0], name: axes[1], f"{before}z{after}": "z"}
                    if first == "east":
                        plain["elevation"] = "z"
                    return [plain.get(other, other) for other in names]
    return names


def _from_arrow(column: Any, kind: Kind) -> NDArray[Any]:
    """A column of numbers, of lists of one length, or of structs. Null becomes NaN."""
    arrow = sys.modules["pyarrow"]
    column = column.combine_chunks() if isinstance(column, arrow.ChunkedArray) else column
    column = getattr(column, "storage", column)
    if arrow.types.is_struct(column.type):
        return _array(arrow.table(column.flatten(), names=[field.name for field in column.type]), kind)
    if not hasattr(column.type, "value_field"):
        return np.asarray(column)
    lengths = column.value_lengths().drop_null().unique().to_pylist()
    if len(lengths) > 1:
        raise ValueError("its lists differ in length")
    rows = np.asarray(column.flatten()).reshape(-1, lengths[0] if lengths else kind.axes(3)[-1])
    if column.null_count == 0:
        return rows
    filled = np.full((len(column), rows.shape[1]), np.nan, np.result_type(rows.dtype, np.float32))
    filled[np.asarray(column.is_valid())] = rows
    return filled


def is_shapely(objects: NDArray[Any]) -> bool:
    """Whether each object is a shape or None."""
    return "shapely" in sys.modules and bool(np.all(sys.modules["shapely"].is_valid_input(objects)))


def _from_points(shapes: NDArray[Any], kind: Kind) -> NDArray[Any]:
    """The coordinates of points. One that is missing or empty has NaN."""
    shapely = sys.modules["shapely"]
    is_other = np.asarray(shapely.get_type_id(shapes) > 0)
    if is_other.any():
        raise TypeError(f"shapes must be points here, and one is a {shapes[is_other][0].geom_type}")
    has_z = kind != VECTOR2 and bool(np.any(shapely.has_z(shapes)))
    found, rows = shapely.get_coordinates(shapes.ravel(), include_z=has_z, return_index=True)
    if has_z and not np.all(shapely.has_z(shapes.ravel()[rows])):
        raise ValueError("some points have a z and some have none")
    points = np.full((shapes.size, found.shape[1]), np.nan)
    points[rows] = found
    return points.reshape(*shapes.shape, -1)
