"""Writes a program that uses every public item of a release. See README.md."""

import json
import pathlib
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from spell import Json, Path, PrivateError, Speller, angled, tagged

CRATES = ["abreast_lanes", "abreast", "abreast_physics", "abreast_io"]
UNSTABLE = {"Freeze", "StructuralPartialEq", "UnsafeUnpin"}
# Derived and automatic traits depend on the parameters, so they are checked for these.
EXAMPLES = {"T": "f32", "F": "f32", "V": "Vec3", "R": "Vec3", "E": "Vec3", "B": "Vec3", "K": "Triangles<f32>"}
NO_GENERICS: Json = {"params": [], "where_predicates": []}


def exports(crates: dict[str, Json], name: str, module: int) -> Iterator[tuple[Path, Path]]:
    """Each way to an item from the module, and where that item is defined."""
    crate = crates[name]
    for member in crate["index"][str(module)]["inner"]["module"]["items"]:
        item = crate["index"][str(member)]
        use = item["inner"].get("use", {"id": member, "name": item["name"], "is_glob": False})
        if not (entry := crate["paths"].get(str(use["id"]))):
            entry = {"path": [name, str(use["id"])], "kind": "module" if use["is_glob"] else "unknown"}
        home, here = tuple(entry["path"]), () if use["is_glob"] else (use["name"],)
        if here:
            yield here, home
        if entry["kind"] == "module" and (use["is_glob"] or "module" in item["inner"]):
            inner = use["id"]
            if home[0] != name:
                inner = next(at for at, other in crates[home[0]]["paths"].items() if other["path"] == entry["path"])
            yield from ((here + way, end) for way, end in exports(crates, home[0], inner))


def names(generics: Json, lifetimes: bool = True) -> list[str]:
    named = [p["name"] for p in generics["params"] if not p["kind"].get("type", {}).get("is_synthetic")]
    return [name for name in named if lifetimes or name[0] != "'"]


def example(name: str, item: Json) -> str:
    return name + angled([EXAMPLES.get(parameter, "'static") for parameter in names(item["generics"])])


class Program(Speller):
    """The uses of one crate's items: mostly functions, which have the item's signature and call it."""

    def __init__(self, crate: Json, public: dict[Path, str]) -> None:
        super().__init__(crate, public)
        self.lines: list[str] = []

    def get(self, items: list[int]) -> list[Json]:
        return [self.crate["index"][str(item)] for item in items]

    def attempt(self, what: str, write: Callable[[], None]) -> None:
        try:
            write()
        except PrivateError as private:
            print(f"left out: {what}, which names {private}", file=sys.stderr)

    def add(self, generics: tuple[list[str], list[str]], signature: str, body: str, const: bool = False) -> None:
        parameters = angled(sorted(generics[0], key=lambda parameter: parameter[0] != "'"))
        where = f" where {', '.join(generics[1])}" if generics[1] else ""
        self.lines.append(f"{'const ' * const}fn f{len(self.lines)}{parameters}{signature}{where} {{ {body} }}")

    def implies(self, generics: tuple[list[str], list[str]], ty: str, bounds: list[str]) -> None:
        self.add(generics, f"(a: Is<{ty}>) -> Is<impl ?Sized + {' + '.join(bounds)}>", "a")

    def member(self, item: Json, path: str, outer: Json, more: list[str]) -> None:
        kind, inner = tagged(item["inner"])
        parameters, predicates = self.generics(outer, inner.get("generics", NO_GENERICS))
        generics = (more + parameters, predicates)
        if kind in ("constant", "assoc_const"):
            self.add(generics, f"() -> {self.type(inner['type'])}", path, const=True)
        elif kind == "assoc_type":
            bounds = [self.bounds(inner["bounds"])] if inner["bounds"] else []
            self.implies(generics, path + angled(names(inner["generics"])), bounds)
        else:
            inputs, output = inner["sig"]["inputs"], inner["sig"]["output"]
            types, letters = [self.type(ty) for _, ty in inputs], "abcdefghijkl"[: len(inputs)]
            if inputs and inputs[0][0] == "self" and types[0][0] == "&" and types[0][1] != "'":
                self.elided = "'s"
            result = f" -> {self.type(output)}" if output else ""
            if self.elided and "'s" in result.replace("'static", ""):
                types[0], generics = f"&'s {types[0][1:]}", (["'s", *generics[0]], predicates)
            self.elided = ""
            given = angled(names(inner["generics"], lifetimes=False))
            arguments = ", ".join(f"{letter}: {ty}" for letter, ty in zip(letters, types, strict=True))
            call = f"{path}{'::' * bool(given)}{given}({', '.join(letters)})"
            self.add(generics, f"({arguments}){result}", call, inner["header"]["is_const"])

    def fields(self, item: Json) -> tuple[str, dict[str, str], bool]:
        """The pattern of a struct or variant, its fields' types, and whether a program can build it."""
        kind, inner = tagged(tagged(item["inner"])[1]["kind"])
        listed = inner["fields"] if isinstance(inner, dict) else inner or []
        hidden = inner["has_stripped_fields"] if isinstance(inner, dict) else None in listed
        whole = not hidden and "non_exhaustive" not in item["attrs"]
        shown = self.get([field for field in listed if field is not None])
        types = {"_" * (kind == "tuple") + field["name"]: self.type(field["inner"]["struct_field"]) for field in shown}
        pattern = ", ".join([*types] + [".."] * (not whole))
        if kind == "tuple" and whole:
            return f"({pattern})", types, whole
        return "" if inner is None and whole else f" {{ {pattern} }}", types, whole

    def data(self, item: Json, name: str, ty: str) -> None:
        kind, inner = tagged(item["inner"])
        generics, arms = self.generics(inner["generics"]), []
        for case in self.get(inner["variants"]) if kind == "enum" else [item]:
            pattern, types, whole = self.fields(case)
            path = f"{name}::{case['name']}" if kind == "enum" else name
            checks = "".join(f" let _: &{field_type} = {field};" for field, field_type in types.items())
            if types or whole or kind == "enum":
                made = f" let _: {ty} = {path}{pattern};" * (whole and not types)
                arms.append(f"{path}{pattern} => {{{checks}{made} }}")
        if arms:
            rest = " _ => {}" * (kind == "enum" and "non_exhaustive" in item["attrs"])
            self.add(generics, f"(a: &{ty})", f"match a {{ {' '.join(arms)}{rest} }}")

    def derived(self, item: Json, name: str) -> None:
        inner = tagged(item["inner"])[1]
        impls = [impl for impl in self.get(inner["impls"]) if self.is_derived(impl)]
        held = [impl["inner"]["impl"] for impl in impls if not impl["inner"]["impl"]["is_negative"]]
        traits = sorted(self.name(impl["trait"]["id"]) for impl in held if impl["trait"]["path"] not in UNSTABLE)
        ty = example(name, inner)
        lacking = ["Eq", "Hash"] * (ty != name) + ["UnwindSafe"] * name.endswith("Mut")
        traits = [name for name in traits if name not in lacking]
        traits = [name.replace("serde::Deserialize", "serde::de::DeserializeOwned") for name in traits]
        self.add(([], [f"{ty}: {' + '.join(traits)}"]), "()", "")

    @staticmethod
    def is_derived(impl: Json) -> bool:
        return bool(impl["inner"]["impl"]["is_synthetic"]) or "automatically_derived" in impl["attrs"]

    def defaults(self, name: str, generics: Json) -> None:
        given = [p["kind"].get("type", {}).get("default") for p in generics["params"]]
        if given and all(given):
            self.add(([], []), f"(a: {name}) -> {name}{angled([self.type(ty) for ty in given])}", "a")

    def item(self, at: int) -> None:
        item, name, self.values = self.get([at])[0], self.name(at), {}
        kind, inner = tagged(item["inner"])
        if kind in ("function", "constant"):
            return self.member(item, name, NO_GENERICS, [])
        ty = name + angled(names(inner["generics"]))
        if kind == "trait":
            self.values = {"Self": "S", name: ty}
            bounds = []
            for bound in inner["bounds"]:
                self.attempt(f"a bound of {name}", lambda bound=bound: bounds.append(self.bounds([bound])))
            parameters, predicates = self.generics(inner["generics"])
            self.implies(([f"S: {ty}", *parameters], predicates), "S", bounds)
            for member in self.get(inner["items"]):
                path = f"<S as {ty}>::{member['name']}"
                self.attempt(path, partial(self.member, member, path, inner["generics"], [f"S: {ty}"]))
            return None
        self.defaults(name, inner["generics"])
        if kind == "type_alias":
            self.values = EXAMPLES
            return self.add(([], []), f"(a: Is<{example(name, inner)}>) -> Is<{self.type(inner['type'])}>", "a")
        self.data(item, name, ty)
        return self.derived(item, name)

    def impl(self, impl: Json, traits: dict[str, list[str]]) -> None:
        self.values, self.elided = {}, "'any"
        try:
            ty = self.type(impl["for"])
        finally:
            self.elided = ""
        self.values, more = {"Self": ty}, ["'any"] * ("'any" in ty)
        members = self.get(impl["items"])
        if not impl["trait"]:
            for member in members:
                path = f"<{ty}>::{member['name']}"
                self.attempt(path, partial(self.member, member, path, impl["generics"], more))
            return
        types = [(member["name"], member["inner"].get("assoc_type")) for member in members]
        self.elided = "'any"
        plain = [f"{name} = {self.type(it['type'])}" for name, it in types if it and not it["generics"]["params"]]
        bound, self.elided = self.path(impl["trait"], plain), ""
        parameters, predicates = self.generics(impl["generics"])
        traits[json.dumps([["'any"] * ("'any" in ty + bound) + parameters, predicates, ty])].append(bound)

    def write(self, name: str, ways: list[Path]) -> str:
        for at, entry in sorted(self.crate["paths"].items(), key=lambda pair: pair[1]["path"]):
            is_ours = entry["crate_id"] == 0 and tuple(entry["path"]) in self.public
            if is_ours and entry["kind"] not in ("module", "macro"):
                self.attempt(entry["path"][-1], partial(self.item, int(at)))
        traits: dict[str, list[str]] = defaultdict(list)
        for _, item in sorted(self.crate["index"].items(), key=lambda pair: int(pair[0])):
            impl = item["inner"].get("impl")
            if impl and not impl["blanket_impl"] and not self.is_derived(item):
                self.attempt(f"an impl of {(impl['trait'] or {}).get('path')}", partial(self.impl, impl, traits))
        for key, bounds in traits.items():
            parameters, predicates, ty = json.loads(key)
            self.implies((parameters, predicates), ty, bounds)
        if name == "abreast_physics":
            self.imports.add("abreast::math::Vec3")
        imports = uses([tuple(path.split("::")) for path in self.imports], "")
        paths = ["mod paths {", *uses([(name, *way) for way in ways], " as _"), "}"]
        head = ["// @generated by generate.py", "use std::marker::PhantomData as Is;"]
        return "\n".join(head + imports + paths + self.lines) + "\n"


def uses(paths: list[Path], suffix: str) -> list[str]:
    modules = defaultdict(list)
    for path in sorted(set(paths)):
        modules["::".join(path[:-1])].append(path[-1] + suffix)
    return [f"use {module}::{{{', '.join(items)}}};" for module, items in modules.items()]


def main(docs: pathlib.Path, out: pathlib.Path) -> None:
    crates = {name: json.loads((docs / f"{name}.json").read_text()) for name in CRATES}
    found = {name: list(exports(crates, name, crate["root"])) for name, crate in crates.items()}
    public: dict[Path, str] = {}
    for name in CRATES:
        for way, home in sorted(found[name], key=lambda pair: "prelude" in pair[0]):
            public.setdefault(home, "::".join((name, *way)))
    for name, crate in crates.items():
        (out / f"{name}.rs").write_text(Program(crate, public).write(name, [way for way, _ in found[name]]))


if __name__ == "__main__":
    main(pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2]))
