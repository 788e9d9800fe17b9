//! Builds real shared libraries for the tests to load.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use super::{Run, repository};

/// One target folder for all builds, so that `abi_stable` is compiled once.
pub fn target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("plugins")
}

/// Makes `command`, and any cargo under it, build in the shared folder with no network.
pub fn sharing_target(command: &mut Command) -> &mut Command {
    command
        .env("CARGO_TARGET_DIR", target())
        .env("CARGO_NET_OFFLINE", "true")
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
}

/// The `.so` of a plugin in the workspace, a shipped one or one from `test-plugins`.
pub fn plugin(name: &str) -> PathBuf {
    static BUILT: OnceLock<()> = OnceLock::new();
    BUILT.get_or_init(|| {
        let arguments = ["build", "--locked", "--workspace", "--exclude", "mazehost", "--examples"];
        Run::of(sharing_target(&mut Command::new(env!("CARGO"))).args(arguments).current_dir(repository()))
            .exits(0);
    });
    target().join(format!("debug/examples/lib{}.so", name.replace('-', "_")))
}

/// Gives a crate outside the workspace the workspace's versions, which are already downloaded.
pub fn lend_lock_file(folder: &Path) {
    fs::copy(repository().join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
}

/// Builds a crate outside the workspace, and returns the path of `artifact`.
pub fn outside_crate(folder: &Path, artifact: &str) -> PathBuf {
    lend_lock_file(folder);
    Run::of(sharing_target(&mut Command::new(env!("CARGO"))).arg("build").current_dir(folder)).exits(0);
    target().join("debug").join(artifact)
}

/// The manifest of a plugin crate that depends on the plugin API in `api`.
pub fn plugin_manifest(name: &str, api: &Path) -> String {
    format!(
        "[package]\nname = '{name}'\nedition = '2024'\n[lib]\ncrate-type = ['cdylib']\n[dependencies]\nmazehost-plugin-api.path = '{}'\n[workspace]\n",
        api.display()
    )
}

/// Builds `fixtures/faulty.c`, on the frozen 1.0 header, with `fault` defined.
pub fn c_plugin(fault: &str, output: &Path) {
    let fixtures = repository().join("host/tests/fixtures");
    fs::create_dir_all(output.parent().unwrap()).unwrap();
    let mut compile = Command::new("cc");
    compile
        .args(["-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", &format!("-D{fault}"), "-I"])
        .arg(fixtures.join("abi-1.0"));
    Run::of(compile.arg(fixtures.join("faulty.c")).arg("-o").arg(output)).exits(0);
}
