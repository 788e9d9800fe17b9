#!/usr/bin/env bash
# Tests the wheel in a new environment outside the checkout, and then the other two ways to install.
# Usage: test-wheel.sh DIST_FOLDER RELEASE_FOLDER
set -euo pipefail
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
dist=$(realpath "$1")
release=$(realpath "$2")
scripts/python-env.sh "$scratch/env"
tools=$scratch/env/bin
"$tools/pip" install --quiet "$dist"/mazehost-*-abi3-manylinux*.whl

cd "$scratch"
"$release/mazehost" "$root/config.toml" --quiet -o expected.txt

# Runs the main job from the package in an environment, which must have its licences.
# Usage: try ENVIRONMENT
try() {
    local licence
    for licence in LICENSE-APACHE LICENSE-MIT; do
        cmp "$1"/lib/*/site-packages/mazehost-*.dist-info/licenses/$licence "$root/$licence"
    done
    "$1/bin/mazehost" "$root/config.toml"
    cmp maze.txt expected.txt
    "$1/bin/python" -c 'import mazehost; print(mazehost.generate(seed=1).to_hex(), end="")' >maze.txt
    "$1/bin/mazehost" --seed 1 --quiet | cmp - maze.txt
}

try env
grep -qF 'Bitstream Vera' env/lib/*/site-packages/mazehost-*.dist-info/licenses/LICENSE-THIRD-PARTY
"$tools/python" -m mypy.stubtest _mazehost.native
MAZEHOST_BUILD=$release "$tools/python" -B -m pytest -q -p no:cacheprovider "$root/python/tests"

# Unoptimised builds in one folder, as only the packaging is in question.
export CARGO_TARGET_DIR=$release/../pip CARGO_PROFILE_DEV_DEBUG=false MATURIN_PEP517_ARGS="--profile dev"
# The files of an archive all have one old date, so cargo would take an earlier build of our crates for fresh.
rm -rf "$CARGO_TARGET_DIR"/debug/.fingerprint/mazehost-*
sdist=$(find "$dist" -name '*.tar.gz' ! -name '*-linux-*')
for source in "$sdist" "git+file://$root#subdirectory=python"; do
    "${PYTHON:-python3}" -m venv --clear bare
    bare/bin/pip install --quiet --no-cache-dir "$source"
    try bare
done
