#!/usr/bin/env bash
# Unpacks the archive, the zip and the crates outside the checkout, and runs the main job from each.
# `test-wheel.sh` does that for the wheel and the sdist.
# Usage: test.sh FOLDER BUILT_PROGRAM
set -Eeuo pipefail
trap 'echo "$0 failed at line $LINENO: $BASH_COMMAND" >&2' ERR
root=$PWD
dist=$(realpath "$1")
built=$(realpath "$2")
target=$(realpath "${CARGO_TARGET_DIR:-target}")
source scripts/wine/prefix.sh
scratch="$WINEPREFIX/Zoë's downloads"
mkdir "$scratch"
export XDG_DATA_HOME=$scratch

cd "$dist"
sha256sum --check --quiet SHA256SUMS
test "$(wc -l <SHA256SUMS)" = "$(find . -type f ! -name SHA256SUMS | wc -l)"

cd "$scratch"
"$built" "$root/config.toml" --quiet -o expected.txt
"$built" --algo kruskal --seed 1 --quiet -o kruskal.txt
"$built" batch --count 50 --seed 1 --quiet -o set.npz

# Usage: try_download FOLDER KRUSKALS_FILE COMMAND...
try_download() {
    local folder=$1 kruskal=$2
    shift 2
    cd "$folder"
    cmp LICENSE-MIT "$root/LICENSE-MIT"
    cmp LICENSE-APACHE "$root/LICENSE-APACHE"
    grep -qF 'Bitstream Vera' LICENSE-THIRD-PARTY
    grep -qF '"engine":"' mazehost.html
    "$@" config.toml 2>&1 | cat
    cmp maze.txt "$scratch/expected.txt"

    cp "plugins/$kruskal" "plugins/mine.${kruskal##*.}"
    cd "$(mktemp -d -p "$scratch")"
    "$@" --algo mine --seed 1 -o mine.txt 2>&1 | cat
    cmp mine.txt "$scratch/kruskal.txt"
    "$@" batch --count 50 --seed 1 --quiet -o set.npz 2>&1 | cat
    cmp set.npz "$scratch/set.npz"
    # Each shipped plugin is there as a file, and loads.
    "$@" algos --json | cat >algos.json
    test "$(grep -v '"error"' algos.json | grep -c '"source":"[^"]*plugins')" = $((shipped + 1))
}
shipped=$(find "$root/plugins" -name Cargo.toml | wc -l)

tar -xzf "$dist"/*-linux-x86_64.tar.gz -C "$scratch"
linux=$(echo "$scratch"/*-linux-x86_64)
newest_glibc=$(objdump --private-headers "$linux/mazehost" "$linux"/plugins/* | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -n 1)
printf '%s\n' "$newest_glibc" GLIBC_2.17 | sort -V --check
try_download "$linux" libkruskal.so "$linux/mazehost"

unzip -q "$dist"/*-windows-x86_64.zip -d "$scratch"
windows=$(echo "$scratch"/*-windows-x86_64)
try_download "$windows" kruskal.dll wine "$windows/mazehost.exe"

# The crates are in no registry, so each is patched in from its own package.
patches=()
for crate in "$dist"/*.crate; do
    tar -xzf "$crate" -C "$scratch"
    name=$(basename "$crate" .crate)
    cmp "$scratch/$name/LICENSE-MIT" "$root/LICENSE-MIT"
    cmp "$scratch/$name/LICENSE-APACHE" "$root/LICENSE-APACHE"
    case ${name%-*} in
    mazehost) host=$scratch/$name ;;
    *) patches+=(--config "patch.crates-io.${name%-*}.path=\"$scratch/$name\"") ;;
    esac
done
# The files of a package all have one old date, so cargo would take an earlier build of our crates for fresh.
rm -rf "$target"/crates/debug/.fingerprint/mazehost-*
cargo install --debug --path "$host" "${patches[@]}" --root "$scratch/installed" --target-dir "$target/crates"
cd "$(mktemp -d -p "$scratch")"
"$scratch/installed/bin/mazehost" "$root/config.toml"
cmp maze.txt "$scratch/expected.txt"
mkdir plugins
cp "$linux/plugins/mine.so" plugins
"$scratch/installed/bin/mazehost" --algo mine --seed 1 | cmp - "$scratch/kruskal.txt"
