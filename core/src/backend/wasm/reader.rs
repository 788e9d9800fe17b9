//! Takes the fields of a message, one after another.

use std::ffi::CStr;

use mazehost_plugin_api::harness::PluginError;

/// The bytes of a message that are not yet read. Each method gives `None` if they run out.
pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (field, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*field)
    }

    pub fn u32(&mut self) -> Option<u32> {
        self.take().map(u32::from_le_bytes)
    }

    pub fn f64(&mut self) -> Option<f64> {
        self.take().map(f64::from_le_bytes)
    }

    /// The bytes up to the next zero.
    pub fn c_text(&mut self) -> Option<&'a CStr> {
        let text = CStr::from_bytes_until_nul(self.0).ok()?;
        self.0 = &self.0[text.count_bytes() + 1..];
        Some(text)
    }

    pub fn text(&mut self) -> Option<String> {
        Some(self.c_text()?.to_string_lossy().into_owned())
    }
}

pub(super) fn cut_short(kind: u32) -> PluginError {
    PluginError(format!(
        "it sent a message of kind {kind} that is cut short, or whose text has no closing zero"
    ))
}

pub(super) fn out_of_place(kind: u32, export: &str) -> PluginError {
    PluginError(format!("it sent a message of kind {kind}, which `{export}` may not send"))
}
