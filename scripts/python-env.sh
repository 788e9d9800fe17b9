#!/usr/bin/env bash
# Makes a new Python environment with the wheel, its peers and its checkers.
# Usage: python-env.sh FOLDER
set -euo pipefail
"${PYTHON:-python3}" -m venv --clear "$1"
"$1/bin/pip" install --quiet --requirement python/requirements-test.txt
"$1/bin/pip" install --quiet --no-deps maze-dataset==1.4.2
"$1/bin/maturin" build --quiet --release --manifest-path python/Cargo.toml --out "$1/dist"
"$1/bin/pip" install --quiet "$1"/dist/mazehost-*-abi3-*.whl
