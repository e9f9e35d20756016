"""Spells the types and bounds of rustdoc's JSON as a program outside the crates would."""

from collections import Counter
from typing import Any

Json = dict[str, Any]
Path = tuple[str, ...]


class PrivateError(Exception):
    """No program can name the item."""


def tagged(value: Json | str) -> tuple[str, Any]:
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def angled(parts: list[str]) -> str:
    return f"<{', '.join(parts)}>" if parts else ""


class Speller:
    """Spells for one crate. `public` has the path to use for each path of definition."""

    def __init__(self, crate: Json, public: dict[Path, str]) -> None:
        self.crate, self.public = crate, public
        self.namesakes = Counter(path[-1] for path in public)
        self.imports: set[str] = set()
        # What stands for `Self`, other parameters, a trait without its arguments, and a lifetime that is left out.
        self.values: dict[str, str] = {}
        self.elided = ""

    def name(self, item: int) -> str:
        entry = self.crate["paths"].get(str(item))
        path: Path = tuple(entry["path"]) if entry else ("abreast", "?")
        if path[0] in ("core", "alloc", "std"):
            full = f"std::{path[1]}::{path[-1]}"
        elif not path[0].startswith("abreast"):
            return f"{path[0].removesuffix('_core')}::{path[-1]}"
        elif path in self.public:
            full = self.public[path]
        elif path[-1] == "Has" or path[-2] == "name":
            # Hidden, but the way to say which parts a result has.
            return "abreast::batch::" + ("Has" if path[-1] == "Has" else f"name::{path[-1]}")
        else:
            raise PrivateError(path[-1])
        if self.namesakes[path[-1]] > (path in self.public):
            return full
        self.imports.add(full)
        return path[-1]

    def path(self, path: Json, more: list[str] | None = None) -> str:
        kind, args = tagged(path["args"] or "none")
        parts = []
        if kind == "parenthesized":
            inputs = ", ".join(map(self.type, args["inputs"]))
            output = f" -> {self.type(args['output'])}" if args["output"] else ""
            return f"{self.name(path['id'])}({inputs}){output}"
        if kind == "angle_bracketed":
            parts = [self.argument(arg) for arg in args["args"]] + [self.constraint(c) for c in args["constraints"]]
        return self.name(path["id"]) + angled(parts + (more or []))

    def argument(self, argument: Json) -> str:
        kind, value = tagged(argument)
        if kind == "lifetime":
            return self.lifetime(value)
        return self.type(value) if kind == "type" else str(value["expr"])

    def constraint(self, constraint: Json) -> str:
        kind, value = tagged(constraint["binding"])
        said = f" = {self.type(value['type'])}" if kind == "equality" else f": {self.bounds(value)}"
        return str(constraint["name"]) + said

    def lifetime(self, name: str) -> str:
        return self.elided or name if name == "'_" else self.values.get(name, name)

    def type(self, ty: Json) -> str:
        match tagged(ty):
            case "resolved_path", path:
                return self.path(path)
            case "generic" | "primitive", name:
                return self.values.get(name, str(name))
            case "tuple", items:
                return f"({', '.join(map(self.type, items))}{',' * (len(items) == 1)})"
            case "slice", item:
                return f"[{self.type(item)}]"
            case "array", array:
                return f"[{self.type(array['type'])}; {array['len']}]"
            case "impl_trait", bounds:
                return f"impl {self.bounds(bounds)}"
            case "borrowed_ref", ref:
                inner, life = self.type(ref["type"]), self.lifetime(ref["lifetime"] or "'_")
                inner = f"({inner})" if inner.startswith("impl ") and " + " in inner else inner
                return "&" + f"{life} " * (life != "'_") + "mut " * ref["is_mutable"] + inner
            case "qualified_path", path:
                args = path["args"]["angle_bracketed"]["args"] if path["args"] else []
                tail = path["name"] + angled([self.argument(arg) for arg in args])
                base = self.type(path["self_type"])
                if "generic" in path["self_type"] and len(base) == 1 and base != "S" and not path["trait"]["path"]:
                    return f"{base}::{tail}"
                trait = self.path(path["trait"])
                return f"<{base} as {self.values.get(trait, trait)}>::{tail}"
        raise NotImplementedError(ty)

    def bounds(self, bounds: list[Json]) -> str:
        def one(kind: str, bound: Any) -> str:
            if kind == "trait_bound":
                return "?" * (bound["modifier"] == "maybe") + self.path(bound["trait"])
            return f"use{angled([tagged(arg)[1] for arg in bound])}" if kind == "use" else self.lifetime(bound)

        return " + ".join(one(*tagged(bound)) for bound in bounds)

    def generics(self, *all_generics: Json) -> tuple[list[str], list[str]]:
        """The parameters, and the predicates of the `where` clause."""
        parameters, predicates = [], []
        for generics in all_generics:
            for parameter in generics["params"]:
                name, (kind, value) = parameter["name"], tagged(parameter["kind"])
                if kind == "const":
                    parameters.append(f"const {name}: {self.type(value['type'])}")
                elif not value.get("is_synthetic"):
                    bounds = self.bounds(value["bounds"]) if kind == "type" else " + ".join(value["outlives"])
                    parameters.append(f"{name}: {bounds}" if bounds else name)
            for predicate in generics["where_predicates"]:
                bound = predicate["bound_predicate"]
                predicates.append(f"{self.type(bound['type'])}: {self.bounds(bound['bounds'])}")
        return parameters, predicates
