#!/usr/bin/env bash
# Rebuilds the pictures of the README and the docs.
# Usage: gallery.sh BINARY
set -euo pipefail
mazehost=("$1" --quiet --seed 42)
pictures=docs/pictures

"${mazehost[@]}" --size 31x9 --cell-size 22 -o $pictures/carving.gif
"${mazehost[@]}" --size 93x23 --mask text:HELLO --mask-invert --heatmap --solution --cell-size 8 -o $pictures/hello.png
"${mazehost[@]}" --outline heart --solution --cell-size 9 --wall-width 2 -o $pictures/outline.png
blocks=("${mazehost[@]}" --size 128x80 --block 32 --cell-size 4 --wall-width 1)
"${blocks[@]}" -o $pictures/blocks.png
"${blocks[@]}" --heatmap -o $pictures/blocks-heat.png
for manifest in plugins/*/Cargo.toml; do
    algo=$(basename "$(dirname "$manifest")")
    case $algo in
    keys | treasure) settings=(--size 14x9 --cell-size 18 --add "$algo") ;;
    letters) settings=(--size 14x9 --cell-size 18 --add "$algo" --opt spell=MAZEHOST) ;;
    picture) settings=(--size 50x32 --cell-size 5 --wall-width 1 --solution --algo "$algo") ;;
    cave) settings=(--size 50x32 --cell-size 5 --heatmap --algo "$algo") ;;
    *) settings=(--size 28x18 --cell-size 9 --heatmap --algo "$algo") ;;
    esac
    "${mazehost[@]}" --mask none "${settings[@]}" -o "$pictures/$algo.png"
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

# The rest are what the manual's walk-throughs make, some of them drawn smaller.
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
program=$(realpath "$1")
run() { "$program" "$@" --quiet; }
page() { pdftoppm -png -gray -singlefile -scale-to 380 -f "$2" "$work/$1.pdf" "$pictures/$3"; }

run book --count 12 --difficulty easy..hard --grids square,hexagon,circle --title "Rainy day mazes" --seed 1 -o "$work/book.pdf"
page book 2 book-easy
page book 13 book-hard
page book 14 book-answers
run --outline star --paper a4 --title "Find the way" --seed 1 -o "$work/sheet.pdf"
page sheet 1 worksheet

run --algo dungeon --opt rooms=6 --size 24x14 --mask none --exit farthest --passage-tiles 2 --seed 3 -o "$work/level.tmx"
QT_QPA_PLATFORM=offscreen tmxrasterizer --tilesize 7 --no-smoothing "$work/level.tmx" $pictures/level.png

run batch --count 3 --size 10x10 --mask none --algos dfs,wilson,prim --entry random --exit random --min-length 15 \
    --seed 1 --solution --cell-size 18 -o "$pictures/data-{index}.png"

run --grid circle --rings 6 --mask none --seed 1 -o "$work/round.png"
run solve "$work/round.png" -o $pictures/round-solved.png >/dev/null
cp "$work/round.png" $pictures

run --size 11x7 --seed 1 --solution --cell-size 32 -o $pictures/submission.png

(cd "$work" && run plugin new spiral --lang c >/dev/null && make -s -C spiral)
spiral=(--plugins "$work/spiral" --algo spiral --opt straight=0.9 --mask none --heatmap --seed 1)
run "${spiral[@]}" --cell-size 16 -o $pictures/spiral.png
run "${spiral[@]}" --grid hexagon --cell-size 14 -o $pictures/spiral-hexagon.png
