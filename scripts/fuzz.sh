#!/usr/bin/env bash
# Runs each fuzz target for some seconds, starting from the release fixtures and fuzz/seeds.
# Usage: fuzz.sh SECONDS
set -euo pipefail

for target in $(cargo fuzz list); do
    mkdir -p "fuzz/corpus/$target"
    # With no sanitizer it builds on stable Rust. Overflow checks and assertions stay on.
    cargo fuzz run --sanitizer none --debug-assertions "$target" "fuzz/corpus/$target" \
        host/tests/fixtures/release-1.0 fuzz/seeds -- -max_total_time="$1" -max_len=2048 -timeout=10
done
