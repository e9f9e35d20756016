#!/usr/bin/env python3
"""Fails if a public function escapes the tests on hostile numbers, or a batch escapes the hash.

Both lists come from the compiler. Rustdoc names the public functions. An unoptimised program
holds a symbol for each function that it can reach, and for no other.
"""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent

# These only hand on what they hold, or move numbers in and out of a packet.
NO_ARITHMETIC = {"get", "items", "memory", "offsets", "len", "is_empty", "iter", "checked_len"}
NO_ARITHMETIC_IN = {"soa", "error", "interop", "packet", "engine"}
# These batches only pick a part of another's results, or carry them.
CARRIERS_IN = {"parts", "found", "staged", "table"}

Json = dict[str, Any]


class Function(NamedTuple):
    """A public function, under the name of its type or, if it has none, of its module."""

    owner: str
    name: str
    file: Path
    is_of_batches: bool


def cargo(*arguments: str, **variables: str) -> list[Json]:
    """Runs cargo, and gives its messages."""
    command = ["cargo", arguments[0], "--quiet", "--message-format=json-render-diagnostics", *arguments[1:]]
    output = subprocess.check_output(command, cwd=ROOT, env=os.environ | variables, text=True)
    return [json.loads(line) for line in output.splitlines()]


def public_functions(package: str) -> Iterator[Function]:
    """The free functions and inherent methods that rustdoc shows."""
    crate = package.replace("-", "_")
    cargo("rustdoc", "-p", package, "--lib", "--", "-Zunstable-options", "-wjson", RUSTC_BOOTSTRAP=crate)
    target = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
    document = json.loads((target / "doc" / f"{crate}.json").read_text())
    index: dict[str, Json] = document["index"]

    def type_name(of: Json) -> str:
        item = index[str(of["resolved_path"]["id"])]
        alias = item["inner"].get("type_alias")
        return type_name(alias["type"]) if alias else str(item["name"])

    owners = {key: entry["path"][-2] for key, entry in document["paths"].items() if entry["kind"] == "function"}
    for item in index.values():
        block = item["inner"].get("impl")
        if block and block["trait"] is None:
            owners |= {str(method): type_name(block["for"]) for method in block["items"]}
    for key, owner in owners.items():
        if (item := index.get(key, {})) and item["crate_id"] == 0 and "function" in item["inner"]:
            signature = json.dumps(item["inner"]["function"]["sig"])
            is_of_batches = bool(re.search(r'"path": "([\w$]+::)*(Lazy|Input|Batch)"', signature))
            yield Function(owner, item["name"], Path(item["span"]["filename"]), is_of_batches)


def reached(messages: list[Json], programs: set[str]) -> set[tuple[str, str]]:
    """The owner and name of each function of abreast in the programs that cargo has built."""
    paths = [m["executable"] for m in messages if m.get("executable") and m["target"]["name"] in programs]
    if len(paths) != len(programs):
        sys.exit(f"cargo built {paths}, and not all of {programs}")
    found = set()
    for line in subprocess.check_output(["nm", "--demangle", "--just-symbols", *paths], text=True).splitlines():
        if line.lstrip("<").startswith("abreast"):
            # `a::<impl b::C<T>>::f` and `<b::C<T>>::f` become `b::C::f`.
            path = re.sub(r"^.*?<impl |^<", "", line)
            while (shorter := re.sub(r"(::)?<[^<>]*>", "", path)) != path:
                path = shorter
            segments = path.replace(">", "").split("::")
            found.add((segments[-2], segments[-1]))
    return found


def main() -> None:
    """Lists what is missing, and fails if anything is."""
    core = [function for function in public_functions("abreast") if function.file.stem not in CARRIERS_IN]
    physics = list(public_functions("abreast-physics"))
    hostile = reached(cargo("test", "--no-run"), {"hostile", "queries"})
    hashed = reached(cargo("build", "-p", "abreast-bits", "--no-default-features"), {"abreast-bits"})

    def computes(function: Function) -> bool:
        modules = set(function.file.with_suffix("").parts)
        return function.name not in NO_ARITHMETIC and not modules & NO_ARITHMETIC_IN

    checks = [
        ("Register in tests/src, or call in tests/tests/hostile", list(filter(computes, core)), hostile),
        ("Call in tests/bits, and run `.ci/cross renew`", [f for f in core + physics if f.is_of_batches], hashed),
    ]
    is_complete = True
    for advice, functions, found in checks:
        if not any(function.name == "point_segment" for function in functions):
            sys.exit("rustdoc's output was misread")
        missing = sorted(f"{f.owner}::{f.name} ({f.file})" for f in functions if (f.owner, f.name) not in found)
        if missing:
            print(f"{advice}:", *missing, sep="\n  ")
            is_complete = False
        else:
            print(f"All {len(functions)} functions are reached.")
    sys.exit(not is_complete)


if __name__ == "__main__":
    main()
