#!/usr/bin/env bash
# Makes a new Python environment with the package's peers and its checkers, and if asked with its wheel.
# Usage: python-env.sh FOLDER [--with-wheel]
set -euo pipefail
"${PYTHON:-python3}" -m venv --clear "$1"
# Compiling every module of the peers would take longer than the tests spend on the few that they load.
"$1/bin/pip" install --quiet --no-compile --requirement python/requirements-test.txt
"$1/bin/pip" install --quiet --no-compile --no-deps maze-dataset==1.4.2
if [[ ${2:-} == --with-wheel ]]; then
    "$1/bin/maturin" build --quiet --release --manifest-path python/Cargo.toml --out "$1/dist"
    "$1/bin/pip" install --quiet "$1"/dist/mazehost-*-abi3-*.whl
fi
