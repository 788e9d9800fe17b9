#!/usr/bin/env bash
# Builds all that can be handed out from this system. macOS runs it too, so it keeps to bash 3.
# Usage: build.sh FOLDER ENGINE
set -euo pipefail
root=$PWD
target=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
engine=$(cd "$(dirname "$2")" && pwd)/$(basename "$2")
rm -rf "$1" && mkdir -p "$1"
dist=$(cd "$1" && pwd)
python=${PYTHON:-python3}
version=$(cargo pkgid --package mazehost | sed 's/.*[@#]//')
scratch=$(mktemp -d)
trap 'rm -rf "$scratch" "$root/python/LICENSE-THIRD-PARTY"' EXIT
export CARGO_PROFILE_RELEASE_STRIP=true

# Usage: need PROGRAM HOW_TO_GET_IT
need() {
    command -v "$1" >/dev/null || {
        echo "$1 is missing; $2" >&2
        exit 1
    }
}

# A program runs on no older C library than the one that it was linked with. This is that of CentOS 7.
link_with_old_glibc() {
    local prefix=$target/glibc-2.17
    local sysroot=$prefix/x86_64-conda-linux-gnu/sysroot
    if [[ ! -d $sysroot ]]; then
        need micromamba "it fetches an old C library to link with, so install it and put it on the PATH"
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge sysroot_linux-64=2.17
    fi
    # The last flag is for this machine's libgcc, which needs a newer C library. Each user has a libgcc of their own.
    local flags="" flag
    for flag in "--sysroot=$sysroot" {-B,-L}"$sysroot/usr/lib64" "-L$sysroot/lib64" -Wl,--allow-shlib-undefined; do
        flags+="'-Clink-arg=$flag',"
    done
    cargo_settings+=(--config "target.x86_64-unknown-linux-gnu.rustflags=[$flags]")
}

# Usage: build_program CARGO TARGET
build_program() {
    local packages=(--package mazehost) plugin
    for plugin in plugins/*/Cargo.toml; do
        packages+=(--package "mazehost-$(basename "$(dirname "$plugin")")")
    done
    $1 build "${cargo_settings[@]}" --release --target "$2" "${packages[@]}" --bins --examples
}

# The page is made where no plugin of the builder's own can get into it.
# Usage: make_page TARGET
make_page() {
    (cd "$scratch" && HOME=$scratch XDG_DATA_HOME=$scratch MAZEHOST_PLUGINS='' \
        "$target/$1/release/mazehost" web --quiet --engine "$engine" -o mazehost.html)
}

# Lays a download out as a folder of the scratch folder. LIBRARY is the name of a plugin's file, with % for its own.
# Usage: lay_out FOLDER TARGET PROGRAM LIBRARY
lay_out() {
    local folder=$scratch/$1 built=$target/$2/release plugin name
    mkdir -p "$folder/plugins"
    cp "$built/$3" config.toml LICENSE-APACHE LICENSE-MIT README.md "$scratch/mazehost.html" "$folder"
    cp -R docs examples "$folder"
    sed "s/{{version}}/$version/" scripts/dist/START.txt >"$folder/START.txt"
    for plugin in plugins/*/Cargo.toml; do
        name=$(basename "$(dirname "$plugin")" | tr - _)
        cp "$built/examples/${4/\%/$name}" "$folder/plugins"
    done
    "$python" scripts/dist/licences.py mazehost="$2" mazehost-engine=wasm32-unknown-unknown >"$folder/LICENSE-THIRD-PARTY"
    chmod -R u=rwX,go=rX "$folder"
}

# Usage: pack_archive SYSTEM TARGET LIBRARY [FLAG OF TAR]...
pack_archive() {
    local name=mazehost-$version-$1-${2%%-*}
    build_program cargo "$2"
    make_page "$2"
    lay_out "$name" "$2" mazehost "$3"
    tar "${@:4}" -czf "$dist/$name.tar.gz" -C "$scratch" "$name"
}

pack_zip_for_windows() {
    local name=mazehost-$version-windows-x86_64
    build_program "${WINDOWS_CARGO:-cargo}" x86_64-pc-windows-gnu
    lay_out "$name" x86_64-pc-windows-gnu mazehost.exe %.dll
    {
        printf '\n\nThe files for Windows also hold the runtime of MinGW-w64, whose notices follow.\n\n'
        cat /usr/share/doc/mingw-w64-common/copyright
    } >>"$scratch/$name/LICENSE-THIRD-PARTY"
    (cd "$scratch" && "$python" -m zipfile --create "$dist/$name.zip" "$name")
}

maturin() {
    if [[ ! -d $scratch/tools ]]; then
        "$python" -m venv "$scratch/tools"
        PATH=$scratch/tools/bin:$scratch/tools/Scripts:$PATH python -m pip install --quiet 'maturin>=1.9,<2'
    fi
    PATH=$scratch/tools/bin:$scratch/tools/Scripts:$PATH command maturin "$@" --manifest-path python/Cargo.toml --out "$dist"
}

# Usage: pack_wheel TARGET [FLAG OF MATURIN]...
pack_wheel() {
    cmp -s LICENSE-MIT python/LICENSE-MIT || {
        echo "the licences in python/ must be links; clone with \`git -c core.symlinks=true clone\`" >&2
        exit 1
    }
    "$python" scripts/dist/licences.py mazehost-python="$1" >python/LICENSE-THIRD-PARTY
    maturin build "${cargo_settings[@]}" --release --target "$@"
    # The sdist has no code of other people in it.
    rm python/LICENSE-THIRD-PARTY
}

# Cargo builds each crate from its package, against the packages of the others, as if they were published.
pack_crates() {
    local build=$target/crates
    # The files of a package all have one old date, so cargo would take an earlier build of our crates for fresh.
    rm -rf "$build/package" "$build"/debug/.fingerprint/mazehost-*
    # It would also build against the packages of an earlier run, which it keeps by their version alone.
    rm -rf "${CARGO_HOME:-$HOME/.cargo}"/registry/{cache,src}/-*/mazehost-*
    CARGO_PROFILE_DEV_DEBUG=false cargo package --locked --allow-dirty --target-dir "$build" \
        --workspace --exclude mazehost-python --exclude mazehost-engine --exclude mazehost-test-plugins
    cp "$build"/package/*.crate "$dist"
}

cargo_settings=(--locked)
own_target=$(rustc --print host-tuple)
case $own_target in
x86_64-unknown-linux-gnu)
    need x86_64-w64-mingw32-gcc "on Debian, install gcc-mingw-w64-x86-64-win32"
    link_with_old_glibc
    pack_archive linux "$own_target" lib%.so --owner=0 --group=0 --numeric-owner
    pack_zip_for_windows
    pack_wheel "$own_target" --compatibility manylinux2014
    maturin sdist
    pack_crates
    ;;
*-apple-darwin)
    pack_archive macos "$own_target" lib%.dylib --no-mac-metadata
    pack_wheel "$own_target"
    ;;
# Its zip is built on Linux, where it is also tested.
*-windows-*) pack_wheel "$own_target" ;;
*)
    echo "no download is made for $own_target; use \`make install\`" >&2
    exit 1
    ;;
esac
