//! The output of a command that writes only some formats.

use std::path::Path;

use mazehost_core::write::files::{Claims, is_stream, refuse_terminal};
use mazehost_core::{Format, Result};

use crate::wording::usage;

/// Adds `path` to `claims`, and returns which of `formats` its name calls for. A stream, or a name with no
/// extension, gets the first.
pub(super) fn claim_as(path: &Path, formats: &[&str], claims: &mut Claims) -> Result<Format> {
    let format = match Format::for_path(path) {
        Ok(format) if formats.contains(&format.to_string().as_str()) => format,
        _ if is_stream(path) || path.extension().is_none() => formats[0].parse()?,
        _ => {
            let extensions = formats.join(" or .");
            let formats = formats.join(" or ");
            return Err(usage(format!(
                "this command writes {formats}; name a file that ends in .{extensions}"
            )));
        }
    };
    refuse_terminal(path, format)?;
    claims.add(path)?;
    Ok(format)
}
