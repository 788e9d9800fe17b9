#!/usr/bin/env bash
# Lints and tests the Python package, on the library that the other tests have built.
# `test-wheel.sh` runs the same tests on a real wheel, which takes a build of its own.
# Usage: test-python.sh ENVIRONMENT BUILD_FOLDER
set -euo pipefail
root=$PWD
tools=$(realpath "$1")/bin
build=$(realpath "$2")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cd "$root/python"
"$tools/ruff" format --check --no-cache . ../bench ../scripts --config pyproject.toml
"$tools/ruff" check --no-cache . ../bench ../scripts --config pyproject.toml
"$tools/mypy" --cache-dir "$scratch/mypy" src ../bench/*.py ../scripts/*.py ../scripts/*/*.py
# The programs of this guide are copied by its readers, so they are held to the same rules.
awk -v folder="$scratch" '/^```/ { file = /python/ ? folder "/guide_" ++count ".py" : ""; next } file { print >file }' \
    ../docs/contests.md
"$tools/ruff" format --check --no-cache "$scratch"/guide_*.py --config pyproject.toml
"$tools/ruff" check --no-cache --ignore D "$scratch"/guide_*.py --config pyproject.toml
"$tools/mypy" --cache-dir "$scratch/mypy" "$scratch"/guide_*.py

# Lay the package and its command out as the wheel does.
packages=$("$tools/python" -c 'import sysconfig; print(sysconfig.get_path("platlib"))')
rm -rf "$packages/mazehost" "$packages/_mazehost"
cp -r src/mazehost src/_mazehost "$packages/"
cp "$build/libnative.so" "$packages/_mazehost/native.abi3.so"
printf '#!%s\nfrom _mazehost.command import main\nraise SystemExit(main())\n' "$tools/python" >"$tools/mazehost"
chmod +x "$tools/mazehost"

cd "$scratch"
"$tools/python" -m mypy.stubtest _mazehost.native
MAZEHOST_BUILD=$build "$tools/python" -B -m pytest -q -p no:cacheprovider "$root/python/tests"
