"""Gives a declared function its body."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast

from .. import _native
from .._call import Call, Outputs
from .._crs import in_one_system
from .._kinds import kind_of
from .._threads import pool

Declared = TypeVar("Declared", bound=Callable[..., Any])
Threads = int | None


def query(declared: Declared) -> Declared:
    """Runs Rust's batch of the same name. The annotations say what the arguments and the result hold."""
    signature = inspect.signature(declared)
    kinds = {name: kind_of(p.annotation) for name, p in signature.parameters.items() if name != "threads"}

    @functools.wraps(declared)
    def run(*args: Any, threads: Threads = None, **kwargs: Any) -> Any:
        given, _ = in_one_system(signature.bind(*args, **kwargs).arguments)
        call = Call({name: (given[name], kind) for name, kind in kinds.items()})
        outputs = Outputs(signature.return_annotation, call, call.size)
        with pool(threads) as workers:
            for rows, arrays in call.chunks(1 << 14):
                _native.run(declared.__name__, call.dimension, arrays, outputs.rows(rows), workers)
        return outputs.result(call.shape)

    return cast(Declared, run)
