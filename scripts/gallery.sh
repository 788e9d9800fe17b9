#!/usr/bin/env bash
# Rebuilds the pictures of the README and the docs.
# Usage: gallery.sh BINARY
set -euo pipefail
mazehost=("$1" --quiet --seed 42)
pictures=docs/pictures

"${mazehost[@]}" --size 31x9 --cell-size 22 -o $pictures/carving.gif
"${mazehost[@]}" --size 93x23 --mask text:HELLO --mask-invert --heatmap --solution --cell-size 8 -o $pictures/hello.png
"${mazehost[@]}" --outline heart --solution --cell-size 9 --wall-width 2 -o $pictures/outline.png
for manifest in plugins/*/Cargo.toml; do
    algo=$(basename "$(dirname "$manifest")")
    "${mazehost[@]}" --size 28x18 --mask none --heatmap --cell-size 9 --algo "$algo" -o "$pictures/$algo.png"
done

grid() {
    "${mazehost[@]}" --mask none --solution --wall-width 2 -o "$pictures/grid-$1.png" --grid "$@"
}
grid hexagon --size 17x19 --cell-size 16 --heatmap
grid triangle --size 25x15 --cell-size 14 --heatmap
grid octagon --size 15x15 --cell-size 14 --heatmap
grid circle --rings 9 --cell-size 14 --heatmap --algo wilson
grid weave --size 11x11 --cell-size 24 --heatmap --crossings 0.25
grid floors --size 7x14 --floors 2 --cell-size 18 --heatmap --algo kruskal
python3 scripts/addresses.py "$1" >$pictures/addresses.svg
