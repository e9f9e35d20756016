"""Products, lengths and projections of vectors."""

from .._kinds import Numbers, NumbersLike, Vectors, Vectors2Like, Vectors3, Vectors3Like, VectorsLike
from .declare import Threads, query


@query
def dot(a: VectorsLike, b: VectorsLike, *, threads: Threads = None) -> Numbers:
    """The dot product."""


@query
def cross(a: Vectors3Like, b: Vectors3Like, *, threads: Threads = None) -> Vectors3:
    """The cross product."""


@query
def perp_dot(a: Vectors2Like, b: Vectors2Like, *, threads: Threads = None) -> Numbers:
    """The cross product in 2D: positive if `b` is anticlockwise from `a`."""


@query
def length(vectors: VectorsLike, *, threads: Threads = None) -> Numbers:
    """The length."""


@query
def length_squared(vectors: VectorsLike, *, threads: Threads = None) -> Numbers:
    """The square of the length."""


@query
def distance(a: VectorsLike, b: VectorsLike, *, threads: Threads = None) -> Numbers:
    """The distance between two points."""


@query
def distance_squared(a: VectorsLike, b: VectorsLike, *, threads: Threads = None) -> Numbers:
    """The square of the distance between two points."""


@query
def normalize(vectors: VectorsLike, *, threads: Threads = None) -> Vectors:
    """The unit vector, or zero for zero."""


@query
def fast_normalize(vectors: VectorsLike, *, threads: Threads = None) -> Vectors:
    """The vector in the same direction whose length is within 2e-3 of 1, or zero for zero."""


@query
def project(vectors: VectorsLike, onto: VectorsLike, *, threads: Threads = None) -> Vectors:
    """The part along `onto`."""


@query
def reject(vectors: VectorsLike, directions: VectorsLike, *, threads: Threads = None) -> Vectors:
    """The part perpendicular to a direction."""


@query
def scalar_projection(vectors: VectorsLike, onto: VectorsLike, *, threads: Threads = None) -> Numbers:
    """The signed length of the part along `onto`."""


@query
def reflect(vectors: VectorsLike, normals: VectorsLike, *, threads: Threads = None) -> Vectors:
    """The bounce off a surface."""


@query
def refract(vectors: VectorsLike, normals: VectorsLike, ratios: NumbersLike, *, threads: Threads = None) -> Vectors:
    """The bend through a surface, by a ratio of refractive indices, or zero for total reflection."""
