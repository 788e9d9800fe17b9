#!/usr/bin/env bash
# Installs the committed tree in each documented way, and runs the result in an empty folder.
set -euo pipefail
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_DATA_HOME=$scratch
target=${CARGO_TARGET_DIR:-$root/target}/install
# The files of an archive all have one old date, so cargo would take an earlier build of our crates for fresh.
rm -rf "$target"/debug/.fingerprint/mazehost-*

# Usage: try PREFIX SOURCE_OF_DFS
try() {
    cd "$(mktemp -d -p "$scratch")"
    "$1/bin/mazehost" --seed 1 -o maze.txt 2>said
    grep -F "$2" said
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

# The crates are in no registry, so each is patched in from its own package.
cargo package --locked --workspace --exclude mazehost-python --exclude mazehost-engine \
    --no-verify --allow-dirty --target-dir "$target"
patches=()
for crate in "$target"/package/*.crate; do
    tar -xzf "$crate" -C "$scratch"
    folder=$(basename "$crate" .crate)
    case ${folder%-*} in
    mazehost) host=$scratch/$folder ;;
    mazehost-test-plugins) ;;
    *) patches+=(--config "patch.crates-io.${folder%-*}.path='$scratch/$folder'") ;;
    esac
done
cargo install --debug --path "$host" "${patches[@]}" --root "$scratch/crate" --target-dir "$target"
try "$scratch/crate" bundled
