#!/usr/bin/env bash
# Rebuilds the pictures of the README and the docs.
# Usage: gallery.sh BINARY
set -euo pipefail
mazehost=("$1" --quiet --seed 42)
pictures=docs/pictures

"${mazehost[@]}" --size 31x9 --cell-size 22 -o $pictures/carving.gif
"${mazehost[@]}" --size 93x23 --mask text:HELLO --mask-invert --heatmap --solution --cell-size 8 -o $pictures/hello.png
for manifest in plugins/*/Cargo.toml; do
    algo=$(basename "$(dirname "$manifest")")
    "${mazehost[@]}" --size 28x18 --mask none --heatmap --cell-size 9 --algo "$algo" -o "$pictures/$algo.png"
done
