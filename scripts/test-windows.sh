#!/usr/bin/env bash
# Builds the program, the plugins and the tests for Windows, and runs the tests under Wine.
# Each test that can't run there is listed as ignored, with its reason.
# Usage: test-windows.sh [ARGUMENT OF THE TESTS]...
set -euo pipefail
source scripts/wine/prefix.sh
system=x86_64-pc-windows-gnu
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
build=$target/$system/debug
cargo=${WINDOWS_CARGO:-cargo}
export CARGO_BUILD_TARGET=$system CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine

# The tests find the tools that a developer on Windows would have. Each is a bridge to its namesake of Linux.
tools=$WINEPREFIX/windows-bin
mkdir "$tools" "$WINEPREFIX/linux-bin" "$WINEPREFIX/temp"
"$cargo" build --locked --manifest-path scripts/wine/Cargo.toml --target-dir "$target"
for tool in bash cargo cc echo make printf sh tar true; do
    cp "$build/bridge.exe" "$tools/$tool.exe"
done
export WINEPATH=Z:$tools MAZEHOST_LINUX_TOOL=$PWD/scripts/wine/linux-tool.sh

# Usage: on_linux NAME COMMAND
on_linux() {
    printf '#!/bin/sh\nexec %s "$@"\n' "$2" >"$WINEPREFIX/linux-bin/$1"
    chmod +x "$WINEPREFIX/linux-bin/$1"
}
on_linux mazehost "wine '$build/mazehost.exe'"
on_linux gcc x86_64-w64-mingw32-gcc
on_linux cargo "'$(command -v "$cargo")'"

# The paths that were compiled into the tests have no drive, so their sandboxes must lie on the same one.
for variable in TEMP TMP; do
    wine reg add 'HKCU\Environment' /f /v $variable /d "Z:${WINEPREFIX//\//\\}\\temp" >/dev/null
done

packages=(--locked --workspace --exclude mazehost-engine --exclude mazehost-python)
"$cargo" build "${packages[@]}" --profile test --bins --examples
# With a pipe between them, Wine leaves the terminal alone.
"$cargo" test "${packages[@]}" --no-fail-fast --tests -- "$@" </dev/null 2>&1 | cat
