//! The files in a plugin's folder that are mazehost's: the copy of the API crate, or the C header and the
//! file that makes a `.wasm` of it.
//!
//! Each ends with a stamp that holds its path and a checksum, so that an update can tell whether its
//! author has edited it.

use std::path::Path;

use mazehost_plugin_api::source;

pub(super) const CRATE_FOLDER: &str = "mazehost-plugin-api";
pub(super) const HEADER: &str = "mazehost_plugin.h";
pub(super) const C_WASM: &str = "mazehost_wasm.c";

/// Release 1.0 put no stamps in its files, so their checksums are kept here: a checksum and a path on each
/// line.
const CHECKSUMS_1_0: &str = include_str!("../../templates/checksums-1.0.txt");

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Language {
    Rust,
    C,
}

/// Who wrote a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Authorship {
    Mazehost,
    /// mazehost wrote it, and it has been changed since.
    Edited,
    /// It is the plugin author's own.
    Author,
}

impl Language {
    /// The files of this language's copy of the API: the path of each from the plugin's folder, and its
    /// contents.
    pub fn api_files(self) -> Vec<(String, String)> {
        let stamped = |path: String, text: &str| {
            let text = format!("{text}\n");
            let whole = format!("{text}{}{}\n", stamp(&path), checksum(&text));
            (path, whole)
        };
        match self {
            Self::Rust => source::crate_files()
                .map(|(path, text)| stamped(format!("{CRATE_FOLDER}/{path}"), &text))
                .collect(),
            Self::C => vec![stamped(HEADER.into(), source::C_HEADER), stamped(C_WASM.into(), source::C_WASM)],
        }
    }

    /// The path of the file that says which version a copy is.
    pub fn version_file(self) -> String {
        match self {
            Self::Rust => format!("{CRATE_FOLDER}/Cargo.toml"),
            Self::C => HEADER.into(),
        }
    }

    /// The major, minor and patch numbers in the text of the [version file](Self::version_file).
    pub fn version_in(self, text: &str) -> Option<[u32; 3]> {
        let version = match self {
            Self::Rust => text.lines().find_map(|line| line.strip_prefix("version"))?.split('"').nth(1)?,
            Self::C => {
                let (_, rest) = text.split_once("mazehost plugin ABI ")?;
                let (version, _) = rest.split_once(',')?;
                version
            }
        };
        let mut numbers = version.split('.').map(|number| number.parse().ok());
        let major = numbers.next()??;
        let minor = numbers.next()??;
        // The patch number may be left out.
        let patch = numbers.next().unwrap_or(Some(0))?;
        Some([major, minor, patch])
    }
}

pub(super) fn authorship(path: &str, text: &str) -> Authorship {
    let (body, expected) = if let Some(stamped) = text.rsplit_once(&stamp(path)) {
        stamped
    } else if let Some(expected) = checksum_in_1_0(path) {
        (text, expected)
    } else {
        return Authorship::Author;
    };
    if checksum(body) == expected.trim_end() { Authorship::Mazehost } else { Authorship::Edited }
}

fn checksum_in_1_0(path: &str) -> Option<&'static str> {
    CHECKSUMS_1_0.lines().find_map(|line| line.strip_suffix(path)?.strip_suffix(' '))
}

/// The last line of a file, up to its checksum. Later releases look for these very words.
fn stamp(path: &str) -> String {
    let comment = if Path::new(path).extension().is_some_and(|end| end == "toml") { "#" } else { "//" };
    format!("{comment} `mazehost plugin update` replaces {path}. Checksum: ")
}

/// The FNV-1a hash of `text`, in hex. It skips carriage returns, which Git may add on Windows.
fn checksum(text: &str) -> String {
    let bytes = text.bytes().filter(|&byte| byte != b'\r');
    let sum = bytes
        .fold(0xCBF2_9CE4_8422_2325, |sum: u64, byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3));
    format!("{sum:016x}")
}
