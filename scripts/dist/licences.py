"""Prints the licences of all the code that is linked into some packages.

Usage: licences.py PACKAGE=TARGET...
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice|unlicense", re.IGNORECASE)
RULE = "=" * 79
INTRODUCTION = """\
mazehost is built from the Rust crates below, and from Rust's standard library,
which is under MIT OR Apache-2.0. Each crate is unchanged, and its source is
published under its name and version. The crate dejavu holds the DejaVu fonts.

The licence texts follow the list. A crate that comes with none is under the
standard text of the licence that it names.
"""


def cargo(*arguments: str) -> str:
    """Return what cargo prints."""
    done = subprocess.run(["cargo", *arguments, "--locked"], check=True, stdout=subprocess.PIPE)
    return done.stdout.decode()


def linked_into(package: str, target: str) -> set[tuple[str, str]]:
    """Return the name and the version of each crate in `package`. A macro leaves none of its own code there."""
    edges = "--edges=normal,no-proc-macro"
    tree = cargo("tree", f"--package={package}", f"--target={target}", edges, "--prefix=none")
    return set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))


def texts_of(crate: dict[str, Any]) -> set[str]:
    """Return the texts of a crate's licences, with those of the fonts and the data in it."""
    files = Path(crate["manifest_path"]).parent.rglob("*")
    named = (file for file in files if LICENCE_FILE.match(file.name) and file.suffix != ".rs")
    return {file.read_text("utf-8", "replace").strip() for file in named if file.is_file()}


def main() -> None:
    """Print the crates, and then each text once."""
    linked: set[tuple[str, str]] = set()
    for argument in sys.argv[1:]:
        linked |= linked_into(*argument.split("="))

    lines = [INTRODUCTION]
    users_of_text: dict[str, list[str]] = defaultdict(list)
    for crate in json.loads(cargo("metadata", "--format-version=1", "--all-features"))["packages"]:
        is_ours = crate["source"] is None
        if is_ours or (crate["name"], crate["version"]) not in linked:
            continue
        name = f"{crate['name']} {crate['version']}"
        if crate["license"] is None:
            sys.exit(f"{name} names no licence; find out whether it may be handed out")
        authors = ", ".join(author.partition("<")[0].strip() for author in crate["authors"])
        lines.append(f"{name}: {crate['license']}" + (f", by {authors}" if authors else ""))
        for text in sorted(texts_of(crate)):
            users_of_text[text].append(name)

    for text, users in users_of_text.items():
        lines += ["", RULE, *users, RULE, "", text]
    # As bytes, since Python on Windows would write text in a code page.
    sys.stdout.buffer.write("\n".join([*lines, ""]).encode())


if __name__ == "__main__":
    main()
