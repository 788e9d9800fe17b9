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
