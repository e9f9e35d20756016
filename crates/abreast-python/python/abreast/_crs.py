"""Coordinate systems, for callers who have geopandas and so pyproj."""

import itertools
import math
import sys
import warnings
from collections.abc import Mapping
from traceback import walk_stack
from typing import Any


def crs_of(value: Any) -> Any:
    """The coordinate system of a GeoSeries or a GeoDataFrame, or None."""
    return getattr(value, "crs", None) if hasattr(value, "to_crs") else None


def is_geographic(name: str, crs: Any) -> bool:
    """Whether `crs` has longitudes and latitudes. It is an error if WGS84 cannot stand in for it."""
    if crs is None or not crs.is_geographic:
        return False
    is_in_degrees = math.isclose(crs.axis_info[0].unit_conversion_factor, math.pi / 180)
    if not is_in_degrees or not math.isclose(crs.ellipsoid.semi_major_metre, 6_378_137, rel_tol=2e-3):
        raise ValueError(f"{name}: {crs.name} is not in degrees on the Earth; convert it with to_crs")
    return True


def refuse_geographic(name: str, value: Any) -> Any:
    """The coordinate system of `value`, which must be a plane's."""
    crs = crs_of(value)
    if is_geographic(name, crs):
        raise ValueError(f"{name} has longitudes and latitudes: use abreast.Layer, or project it with to_crs")
    return crs


def in_one_system(values: Mapping[str, Any]) -> tuple[dict[str, Any], Any]:
    """`values` in the first coordinate system that one of them has, which must be a plane's, and that system."""
    known = [name for name, value in values.items() if crs_of(value) is not None]
    crs = refuse_geographic(known[0], values[known[0]]) if known else None
    return {name: value.to_crs(crs) if name in known else value for name, value in values.items()}, crs


def in_system(name: str, value: Any, crs: Any, geographic: bool) -> Any:
    """`value` in the coordinate system of an index, as far as both are known."""
    own = crs_of(value)
    if own is None:
        return value
    if crs is not None or geographic:
        return value.to_crs("EPSG:4326" if crs is None else crs)
    if is_geographic(name, own):
        message = (
            f"{name} has longitudes and latitudes, but the index is planar and has no crs: distances are in degrees"
        )
        warnings.warn(message, stacklevel=_caller_level())
    return value


def _caller_level() -> int:
    """The `stacklevel` of the first frame outside this package."""
    frames = itertools.takewhile(
        lambda entry: entry[0].f_globals.get("__package__") == __package__, walk_stack(sys._getframe(1))
    )
    return 1 + sum(1 for _ in frames)
