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
    case $algo in
    keys | letters | treasure) arguments=("$root/config.toml" --add "$algo" --format json) ;;
    # These don't suit the config's size or its 42.
    labyrinth | micromouse | picture) arguments=(--seed 1 --algo "$algo") ;;
    *) arguments=("$root/config.toml" --algo "$algo") ;;
    esac
    "$bundled" "${arguments[@]}" --quiet -o expected.txt
    MAZEHOST_PLUGINS=$root/plugins "$bare" "${arguments[@]}" -o actual.txt
    cmp expected.txt actual.txt
done
