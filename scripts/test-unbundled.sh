#!/usr/bin/env bash
# Proves that a host with no algorithm in it does the whole job from plugins/.
# Usage: test-unbundled.sh BUNDLED_BINARY
set -euo pipefail
bundled=$(realpath "$1")
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_DATA_HOME=$scratch

target=${CARGO_TARGET_DIR:-$root/target}/unbundled
cargo build --locked -p mazehost --no-default-features --features cli --target-dir "$target"
bare=$(realpath "$target/debug/mazehost")

cd "$scratch"
test -z "$("$bare" algos --quiet)"
for manifest in "$root"/plugins/*/Cargo.toml; do
    algo=$(basename "$(dirname "$manifest")")
    arguments=("$root/config.toml" --algo "$algo")
    # The 42 has dead ends, which no labyrinth can pass through.
    if [[ $algo == labyrinth ]]; then arguments+=(--mask none); fi
    "$bundled" "${arguments[@]}" --quiet -o expected.txt
    MAZEHOST_PLUGINS=$root/plugins "$bare" "${arguments[@]}" -o actual.txt
    cmp expected.txt actual.txt
done
