"""Shapes to test against an index. The arrays of each are broadcast against one another."""

from dataclasses import dataclass, fields
from typing import Any

from ._kinds import Kind, NumbersLike, VectorsLike, kind_of


@dataclass(frozen=True, eq=False)
class Spheres:
    """Balls, or in 2D discs."""

    centers: VectorsLike
    radii: NumbersLike


@dataclass(frozen=True, eq=False)
class Capsules:
    """Segments with a radius."""

    starts: VectorsLike
    ends: VectorsLike
    radii: NumbersLike


@dataclass(frozen=True, eq=False)
class Segments:
    """Straight lines between two points."""

    starts: VectorsLike
    ends: VectorsLike


@dataclass(frozen=True, eq=False)
class Triangles:
    """Triangles, by their corners."""

    a: VectorsLike
    b: VectorsLike
    c: VectorsLike


@dataclass(frozen=True, eq=False)
class Boxes:
    """Boxes along the axes, by their least and greatest corners."""

    mins: VectorsLike
    maxs: VectorsLike


def unpack(shapes: Any, *allowed: type) -> tuple[str, dict[str, tuple[Any, Kind]]]:
    """The name of the kind of `shapes`, and their arrays as arguments."""
    for kind in allowed:
        if isinstance(shapes, kind):
            parts = {part.name: (getattr(shapes, part.name), kind_of(part.type)) for part in fields(kind)}
            return kind.__name__.lower(), parts
    names = " or ".join(f"abreast.{kind.__name__}" for kind in allowed)
    raise TypeError(f"shapes must be {names}, not {type(shapes).__name__}")
