#!/usr/bin/env bash
# Installs the committed tree with make and with cargo, and runs the result in an empty folder.
set -euo pipefail
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_DATA_HOME=$scratch
target=${CARGO_TARGET_DIR:-$root/target}/install
# Cargo might take the build of an earlier commit for fresh.
rm -rf "$target"/debug/.fingerprint/mazehost-*

# Usage: try PREFIX SOURCE_OF_DFS
try() {
    cd "$(mktemp -d -p "$scratch")"
    "$1/bin/mazehost" --seed 1 -o maze.txt
    "$1/bin/mazehost" algos | grep '^dfs ' | grep -F "$2"
    mkdir plugins
    cp "$root/plugins/libkruskal.so" plugins/mine.so
    "$1/bin/mazehost" --seed 1 --algo mine -o mine.txt
    "$1/bin/mazehost" --seed 1 --algo kruskal --quiet | cmp - mine.txt
    cd "$root"
}

make install PREFIX="$scratch/make"
try "$scratch/make" lib/mazehost/plugins/libdfs.so

cargo install --locked --debug --git "file://$root" mazehost --root "$scratch/git" --target-dir "$target"
try "$scratch/git" bundled
