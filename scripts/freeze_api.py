"""Prints a Rust file that compiles only as long as today's public API is still there, unchanged.

A release runs `make freeze-api` once, and keeps the result in `host/tests/fixtures/`.
The arguments are rustdoc's JSON of the library and of the plugin API, with hidden items.
"""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = Any

# The tests reach the library through the crate that re-exports it.
CRATE_NAMES = {"mazehost_core": "mazehost"}
# Traits that a program can't name, or that only the compiler implements.
UNSTABLE_TRAITS = {"Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"}
# They are of a library that the plugin API keeps to itself.
PRIVATE_CRATES = ("abi_stable::", "rand_core::")


@dataclass
class Item:
    """Something that a program can name by `path`. `index` has the items of the crate that defines it."""

    path: str
    json: Json
    index: Json


def variant_of(value: Json) -> tuple[str, Json]:
    """Rustdoc writes an enum as an object with one key, or as a string if it holds nothing."""
    if isinstance(value, str):
        return value, None
    ((name, content),) = value.items()
    return name, content


def is_hidden(item: Json) -> bool:
    """Whether the docs leave it out."""
    return "doc(hidden)" in json.dumps(item["attrs"])


class Api:
    """The documented items of some crates, by the paths that programs use."""

    def __init__(self, crates: list[Json]) -> None:
        self.definitions = {
            tuple(summary["path"]): (crate, number)
            for crate in crates
            for number, summary in crate["paths"].items()
            if summary["crate_id"] == 0 and number in crate["index"]
        }
        self.items: list[tuple[Json, Item]] = []
        self.public_paths: dict[tuple[str, ...], str] = {}
        # A documented signature may name a hidden type.
        self.hidden_paths: dict[tuple[str, ...], str] = {}
        for crate in crates:
            root = crate["index"][str(crate["root"])]
            self.walk(crate, root, CRATE_NAMES.get(root["name"], root["name"]))

    def walk(self, crate: Json, module: Json, prefix: str, is_shown: bool = True) -> None:
        """Adds all that `module` exports. If the docs don't show it, only the paths are kept."""
        for number in module["inner"]["module"]["items"]:
            member = crate["index"][str(number)]
            name, home, number = member["name"], crate, str(number)
            if reexport := member["inner"].get("use"):
                name, number = reexport["name"], str(reexport["id"])
                if number not in crate["index"]:
                    defined = tuple(crate["paths"][number]["path"])
                    if defined not in self.definitions and (is_hidden(member) or not is_shown):
                        continue
                    home, number = self.definitions[defined]
            item = Item(f"{prefix}::{name}", home["index"][number], home["index"])
            is_member_shown = is_shown and not is_hidden(member)
            if "module" in item.json["inner"]:
                self.walk(home, item.json, item.path, is_member_shown)
            elif is_member_shown and not is_hidden(item.json):
                self.items.append((home, item))
                self.public_paths.setdefault(tuple(home["paths"][number]["path"]), item.path)
            elif number in home["paths"]:
                self.hidden_paths.setdefault(tuple(home["paths"][number]["path"]), item.path)

    def path_of(self, crate: Json, number: int) -> str:
        """A path by which a program can name a type or a trait."""
        defined = tuple(crate["paths"][str(number)]["path"])
        if defined in self.public_paths:
            return self.public_paths[defined]
        if defined[0] in ("alloc", "core", "std"):
            return f"std::{defined[1]}::{defined[-1]}"
        if defined[:2] == ("mazehost_plugin_api", "harness"):
            return f"mazehost_plugin_api::harness::{defined[-1]}"
        if defined in self.hidden_paths:
            return self.hidden_paths[defined]
        return f"{defined[0].replace('serde_core', 'serde')}::{defined[-1]}"


class Spelling:
    """Writes rustdoc's types as Rust. `own_type` stands for `Self`, and `elided` for a lifetime left out."""

    def __init__(self, api: Api, crate: Json, own_type: str = "", elided: str = "") -> None:
        self.api = api
        self.crate = crate
        self.own_type = own_type
        self.elided = elided

    def type(self, value: Json) -> str:
        """Any type."""
        kind, inner = variant_of(value)
        match kind:
            case "resolved_path":
                return self.path(inner)
            case "generic":
                return self.own_type if inner == "Self" else str(inner)
            case "primitive":
                return "!" if inner == "never" else str(inner)
            case "tuple":
                return "(" + "".join(f"{self.type(part)}, " for part in inner) + ")"
            case "slice":
                return f"[{self.type(inner)}]"
            case "array":
                return f"[{self.type(inner['type'])}; {inner['len']}]"
            case "borrowed_ref":
                target = self.type(inner["type"])
                lifetime = inner["lifetime"] or self.elided
                mutable = "mut " if inner["is_mutable"] else ""
                has_bounds = variant_of(inner["type"])[0] in ("dyn_trait", "impl_trait") and "+" in target
                return f"&{lifetime} {mutable}" + (f"({target})" if has_bounds else target)
            case "raw_pointer":
                return f"*{'mut' if inner['is_mutable'] else 'const'} {self.type(inner['type'])}"
            case "impl_trait":
                return "impl " + self.bounds(inner)
            case "dyn_trait":
                traits = [self.path(each["trait"]) for each in inner["traits"]]
                return "dyn " + " + ".join(traits + ([inner["lifetime"]] if inner["lifetime"] else []))
            case "function_pointer":
                inputs = [each for _, each in inner["sig"]["inputs"]]
                return "fn" + self.call(inputs, inner["sig"]["output"])
            case "qualified_path":
                return f"{self.type(inner['self_type'])}::{inner['name']}"
        raise ValueError(f"no way to write the type {value}")

    def call(self, inputs: list[Json], output: Json) -> str:
        """The arguments and the result of a closure, whose lifetimes are its own."""
        plain = Spelling(self.api, self.crate, self.own_type)
        return f"({', '.join(map(plain.type, inputs))})" + (f" -> {plain.type(output)}" if output else "")

    def path(self, path: Json) -> str:
        """A named type or trait, with its arguments."""
        name = self.api.path_of(self.crate, path["id"])
        if not path["args"]:
            return name
        kind, inner = variant_of(path["args"])
        if kind == "parenthesized":
            return name + self.call(inner["inputs"], inner["output"])
        arguments = [self.argument(each) for each in inner["args"]]
        for constraint in inner["constraints"]:
            how, value = variant_of(constraint["binding"])
            bound = f" = {self.type(value['type'])}" if how == "equality" else f": {self.bounds(value)}"
            arguments.append(constraint["name"] + bound)
        return f"{name}<{', '.join(arguments)}>" if arguments else name

    def argument(self, argument: Json) -> str:
        """A lifetime, a type or a constant between angle brackets."""
        kind, inner = variant_of(argument)
        if kind == "lifetime":
            return self.elided if inner == "'_" and self.elided else str(inner)
        return self.type(inner) if kind == "type" else str(inner["expr"])

    def bounds(self, bounds: list[Json]) -> str:
        """Such as `Clone + 'static`."""
        words = []
        for kind, inner in map(variant_of, bounds):
            if kind == "trait_bound":
                words.append(("?" if inner["modifier"] == "maybe" else "") + self.path(inner["trait"]))
            elif kind == "outlives":
                words.append(self.argument({"lifetime": inner}))
            else:
                words.append(f"use<{', '.join(variant_of(each)[1] for each in inner)}>")
        return " + ".join(words)

    def parameters(self, *generics: Json, lifetime: str = "") -> str:
        """The generic parameters of a function, with their bounds."""
        lifetimes = [lifetime] if lifetime else []
        others = []
        for each in generics:
            bounds: dict[str, list[Json]] = {}
            for predicate in each["where_predicates"]:
                bound = predicate["bound_predicate"]
                bounds.setdefault(self.type(bound["type"]), []).extend(bound["bounds"])
            for parameter in each["params"]:
                name = parameter["name"]
                kind, inner = variant_of(parameter["kind"])
                if kind == "lifetime":
                    lifetimes.append(name)
                elif kind == "const":
                    others.append(f"const {name}: {self.type(inner['type'])}")
                elif not inner["is_synthetic"]:
                    others.append(f"{name}: {self.bounds(inner['bounds'] + bounds.get(name, []))}")
        return f"<{', '.join(lifetimes + others)}>" if lifetimes or others else ""


class Checks:
    """The lines of Rust that use one item in every way that its docs allow."""

    def __init__(self, api: Api, crate: Json, item: Item) -> None:
        self.api = api
        self.crate = crate
        self.item = item
        self.spell = Spelling(api, crate)
        self.kind, self.inner = variant_of(item.json["inner"])

    def member(self, number: int) -> Json:
        """A field, a variant, an `impl` block or one of its items."""
        return self.item.index[str(number)]

    def lines(self) -> Iterator[str]:
        """Each is one Rust item."""
        path = self.item.path
        match self.kind:
            case "function":
                yield self.function(path, self.inner)
            case "constant" | "static":
                yield self.constant(path, self.inner["type"], self.spell)
            case "type_alias":
                meaning = self.spell.type(self.inner["type"])
                yield f"fn check{self.generics()}(it: {meaning}) -> {self.own_type()} {{ it }}"
            case "struct" | "enum":
                yield from self.struct() if self.kind == "struct" else self.enum()
                for number in self.inner["impls"]:
                    yield from self.implementation(self.member(number))
            case "trait":
                yield from self.trait()
            case _:
                yield f"use {path};"

    def generics(self) -> str:
        """The item's own generic parameters."""
        return self.spell.parameters(self.inner["generics"])

    def own_type(self) -> str:
        """The item as a type, with those parameters."""
        names = [parameter["name"] for parameter in self.inner["generics"]["params"]]
        return self.item.path + (f"<{', '.join(names)}>" if names else "")

    def constant(self, path: str, value_type: Json, spell: Spelling) -> str:
        """Reads it as its type."""
        return f"fn check() {{ let _: &{spell.type(value_type)} = &{path}; }}"

    def function(self, path: str, function: Json, own_type: str = "", outer: Json = None) -> str:
        """A function with the same signature, which calls it."""
        inputs = function["sig"]["inputs"]
        borrows_self = bool(inputs) and inputs[0][0] == "self" and "borrowed_ref" in inputs[0][1]
        lifetime = "'this" if borrows_self else ""
        plain = Spelling(self.api, self.crate, own_type)
        of_self = Spelling(self.api, self.crate, own_type, lifetime)
        types = [(of_self if name == "self" else plain).type(each) for name, each in inputs]
        names = [f"a{at}" for at in range(len(inputs))]
        arguments = ", ".join(f"{name}: {each}" for name, each in zip(names, types, strict=True))
        output = function["sig"]["output"]
        result = f" -> {of_self.type(output)}" if output else ""
        generics = plain.parameters(*filter(None, [outer, function["generics"]]), lifetime=lifetime)
        # A type that no argument has, as in `assert_conforms::<G>()`, must be named.
        if not inputs and (own := [each["name"] for each in function["generics"]["params"]]):
            path += f"::<{', '.join(own)}>"
        constant = "const " if function["header"]["is_const"] else ""
        return f"{constant}fn check{generics}({arguments}){result} {{ {path}({', '.join(names)}) }}"

    def fields(self, shape: Json) -> tuple[list[tuple[str, str]], bool]:
        """The name and the type of each public field, and whether those are all."""
        kind, inner = variant_of(shape)
        numbers = [] if inner is None else inner if kind == "tuple" else inner["fields"]
        fields = [self.member(number) for number in numbers if number is not None]
        is_whole = None not in numbers and not (isinstance(inner, dict) and inner["has_stripped_fields"])
        typed = [(field["name"], self.spell.type(field["inner"]["struct_field"])) for field in fields]
        return typed, is_whole

    def struct(self) -> Iterator[str]:
        """Reads each field, and makes one from them if a program may."""
        fields, is_whole = self.fields(self.inner["kind"])
        for name, field_type in fields:
            yield f"fn check{self.generics()}(it: {self.own_type()}) {{ let _: &{field_type} = &it.{name}; }}"
        if is_whole and "non_exhaustive" not in self.item.json["attrs"]:
            yield self.construction(self.item.path, fields)

    def construction(self, path: str, fields: list[tuple[str, str]]) -> str:
        """Makes a struct or a variant from values for all its fields."""
        arguments = ", ".join(f"a{at}: {field_type}" for at, (_, field_type) in enumerate(fields))
        values = ", ".join(f"{name}: a{at}" for at, (name, _) in enumerate(fields))
        return f"fn check{self.generics()}({arguments}) -> {self.own_type()} {{ {path} {{ {values} }} }}"

    def enum(self) -> Iterator[str]:
        """Makes each variant, and matches on all of them if a program may."""
        variants = [self.member(number) for number in self.inner["variants"]]
        paths = [f"{self.item.path}::{variant['name']}" for variant in variants]
        for path, variant in zip(paths, variants, strict=True):
            fields, _ = self.fields(variant["inner"]["variant"]["kind"])
            yield self.construction(path, fields)
        if "non_exhaustive" not in self.item.json["attrs"]:
            arms = " | ".join(f"{path} {{ .. }}" for path in paths)
            yield f"fn check{self.generics()}(it: {self.own_type()}) {{ let ({arms}) = it; }}"

    def trait(self) -> Iterator[str]:
        """Uses each of its items, on any type that has it."""
        self_type = {"type": {"bounds": [], "is_synthetic": False}}
        for member in map(self.member, self.inner["items"]):
            kind, inner = variant_of(member["inner"])
            if is_hidden(member):
                continue
            if kind == "function":
                outer = {"params": [{"name": "It", "kind": self_type}], "where_predicates": []}
                line = self.function(f"It::{member['name']}", inner, "It", outer)
                yield line.replace("It: ", f"It: {self.item.path}", 1)
            else:
                line = self.constant(f"It::{member['name']}", inner["type"], self.spell)
                yield line.replace("check", f"check<It: {self.item.path}>", 1)

    def implementation(self, block: Json) -> Iterator[str]:
        """Calls each method of an `impl` block, or demands its trait."""
        inner = block["inner"]["impl"]
        if inner["blanket_impl"] or inner["is_negative"] or is_hidden(block):
            return
        own_type = self.spell.type(inner["for"])
        spell = Spelling(self.api, self.crate, own_type)
        if inner["trait"]:
            trait = spell.path(inner["trait"])
            # Only the worker's pipes need serde on the plugin API's types, behind a feature that no author uses.
            if own_type.startswith("mazehost_plugin_api") and trait.startswith("serde"):
                return
            if trait.split("::")[-1] not in UNSTABLE_TRAITS and not trait.startswith(PRIVATE_CRATES):
                yield self.has_trait(inner, own_type, trait, spell)
            return
        for member in map(self.member, inner["items"]):
            kind, content = variant_of(member["inner"])
            path = f"<{own_type}>::{member['name']}"
            if is_hidden(member):
                continue
            if kind == "function":
                yield self.function(path, content, own_type, inner["generics"])
            else:
                yield self.constant(path, content["type"], spell)

    def has_trait(self, block: Json, own_type: str, trait: str, spell: Spelling) -> str:
        """Hands a value on as one that has the trait, with the trait's associated types."""
        members = [self.member(number) for number in block["items"]]
        associated = [
            f"{member['name']} = {spell.type(member['inner']['assoc_type']['type'])}"
            for member in members
            if "assoc_type" in member["inner"]
        ]
        if associated:
            start = f"{trait[:-1]}, " if trait.endswith(">") else f"{trait}<"
            trait = f"{start}{', '.join(associated)}>"
        # The bound needs a name for each lifetime.
        trait, count = re.subn(r"&(?= )|'_", lambda found: "&'any" if found[0] == "&" else "'any", trait)
        generics = spell.parameters(block["generics"], lifetime="'any" if count else "")
        return f"fn check{generics}(it: {own_type}) -> impl {trait} {{ it }}"


def tidied(line: str) -> str:
    """Without the spaces and commas that empty parts leave."""
    for loose, tight in [("& ", "&"), (", )", ",)"), (": ,", ","), (": >", ">"), ("{  }", "{}")]:
        line = line.replace(loose, tight)
    return line


def main() -> None:
    """Each check stands in a block of its own, so that all can have one name."""
    api = Api([json.loads(Path(file).read_text()) for file in sys.argv[1:]])
    print(
        "//! Every public item of one release, with its exact signature. `scripts/freeze_api.py` wrote this."
    )
    print("//! Nothing here runs: if it doesn't compile, a program of that release would not either.")
    print("#![allow(warnings, clippy::all, clippy::pedantic)]")
    for crate, item in sorted(api.items, key=lambda each: each[1].path):
        print(f"\n// {item.path}")
        for line in Checks(api, crate, item).lines():
            print(f"const _: () = {{ {tidied(line)} }};")


if __name__ == "__main__":
    main()
