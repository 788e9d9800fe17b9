# shellcheck shell=bash
# What `run` and `release` share. They source it in the root of the project.

# Each build here is cold and is never debugged.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_TEST_DEBUG=false
# Debian's NumPy and ezdxf belong to Debian's Python.
export PYTHON=/usr/bin/python3

# Usage: install_packages DEBIAN_PACKAGE...
install_packages() {
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}

# Prints a folder whose cargo and rustc can build for these targets.
# Usage: toolchain_for TARGET...
toolchain_for() {
    if timeout 120 rustup target add "$@" >/dev/null 2>&1; then
        dirname "$(rustup which cargo)"
    else
        # Where rustup can fetch nothing, conda-forge has a toolchain with these targets.
        local prefix=$PWD/target/toolchain
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge rust=1.96 "${@/#/rust-std-}" >&2 &&
            echo "$prefix/bin"
    fi
}

# Prints the path of a cargo that can build for Windows with MinGW.
cargo_for_windows() {
    if timeout 120 rustup target add x86_64-pc-windows-gnu >/dev/null 2>&1; then
        command -v cargo
    else
        # conda-forge lacks this target, but has the source from which cargo can build its standard library.
        local prefix=$PWD/target/toolchain-windows
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge rust=1.96 rust-src=1.96 >&2 || return
        cat >"$prefix/cargo" <<END
#!/bin/sh
RUSTC='$prefix/bin/rustc' RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind exec '$prefix/bin/cargo' "\$@"
END
        chmod +x "$prefix/cargo"
        echo "$prefix/cargo"
    fi
}
