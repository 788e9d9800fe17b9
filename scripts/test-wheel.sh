#!/usr/bin/env bash
# Tests the wheel in a new environment outside the checkout, and then the other two ways to install.
# Usage: test-wheel.sh RELEASE_FOLDER
set -euo pipefail
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
release=$(realpath "$1")
scripts/python-env.sh "$scratch/env" --with-wheel
tools=$scratch/env/bin

cd "$scratch"
"$tools/python" -m mypy.stubtest _mazehost.native
MAZEHOST_BUILD=$release "$tools/python" -B -m pytest -q -p no:cacheprovider "$root/python/tests"

# Unoptimised builds in one folder, as only the packaging is in question.
"$tools/maturin" sdist --manifest-path "$root/python/Cargo.toml" --out sdist 2>/dev/null
export CARGO_TARGET_DIR=$release/../pip CARGO_PROFILE_DEV_DEBUG=false MATURIN_PEP517_ARGS="--profile dev"
# The files of an archive all have one old date, so cargo would take an earlier build of our crates for fresh.
rm -rf "$CARGO_TARGET_DIR"/debug/.fingerprint/mazehost-*
for source in sdist/*.tar.gz "git+file://$root#subdirectory=python"; do
    "${PYTHON:-python3}" -m venv --clear bare
    bare/bin/pip install --quiet --no-cache-dir "$source"
    bare/bin/python -c 'import mazehost; print(mazehost.generate(seed=1).to_hex(), end="")' >maze.txt
    bare/bin/mazehost --seed 1 --quiet | cmp - maze.txt
done
