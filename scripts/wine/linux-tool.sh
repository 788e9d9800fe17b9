#!/usr/bin/env bash
# The other end of `bridge.rs`. Runs a tool as its namesake on Windows would run: it builds for Windows, and
# `mazehost` is the program for Windows.
# Usage: linux-tool.sh FOLDER STREAMS TOOL [NAME=VALUE]... -- [ARGUMENT]...
set -euo pipefail
exec <"$2.in" >"$2.out" 2>"$2.err"
cd "$1"
tool=$3
shift 3
while [[ $1 != -- ]]; do
    export "${1?}"
    shift
done
shift

export PATH=$WINEPREFIX/linux-bin:$PATH OS=Windows_NT CARGO_BUILD_TARGET=x86_64-pc-windows-gnu
if [[ $tool == cc ]]; then tool=gcc; fi
exec "$tool" "$@"
