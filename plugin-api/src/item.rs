//! A thing in a cell.

use std::ffi::{CStr, CString, c_char};

use crate::Cell;
use crate::job::RawItem;

/// A thing that a plugin [places](crate::Grid::place) in a cell.
///
/// A `lock` can be entered only after a `key` with the same text. A `label` is drawn as its text, and a `room`,
/// a `treasure` and a `spawn` have drawings of their own. Any other kind is passed on to the user as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Item {
    /// What it is.
    pub kind: String,
    /// Its cell, or its top left cell if it has a size.
    pub cell: Cell,
    /// One line of up to 200 characters, or nothing.
    pub text: String,
    /// The columns and the rows that it covers, as a room does.
    pub size: Option<(usize, usize)>,
}

impl Item {
    /// The kind that opens each lock with the same text.
    pub const KEY: &str = "key";
    /// The kind whose cell can be entered only after its key.
    pub const LOCK: &str = "lock";
    /// The kind that is drawn as its text.
    pub const LABEL: &str = "label";

    /// An item with no text and no size.
    pub fn new(kind: impl Into<String>, cell: Cell) -> Self {
        Self { kind: kind.into(), cell, text: String::new(), size: None }
    }

    /// The same with a text.
    #[must_use]
    pub fn with_text(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }

    /// The same with a size.
    #[must_use]
    pub fn with_size(self, width: usize, height: usize) -> Self {
        Self { size: Some((width, height)), ..self }
    }
}

impl RawItem {
    /// # Safety
    ///
    /// Each of its strings must be null or a C string.
    pub(crate) unsafe fn read(&self) -> Item {
        let read = |text: *const c_char| {
            // SAFETY: the caller's promise.
            let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) });
            text.unwrap_or_default().to_string_lossy().into_owned()
        };
        let size = (self.width as usize, self.height as usize);
        let size = (size != (0, 0)).then_some(size);
        Item { kind: read(self.kind), cell: Cell(self.cell), text: read(self.text), size }
    }
}

/// An item in the form that crosses the ABI, with the strings that it points to.
pub(crate) struct LentItem {
    pub raw: RawItem,
    _strings: [CString; 2],
}

impl LentItem {
    pub fn of(item: &Item) -> Self {
        // A C string can't hold a zero. Another control code takes its place, for the host to refuse.
        let c_string = |text: &str| CString::new(text.replace('\0', "\x01")).unwrap_or_default();
        let kind = c_string(&item.kind);
        let text = c_string(&item.text);
        let (width, height) = item.size.unwrap_or_default();
        let [width, height] = [width, height].map(|side| side.try_into().unwrap_or(u32::MAX));
        let raw = RawItem { kind: kind.as_ptr(), text: text.as_ptr(), cell: item.cell.0, width, height };
        Self { raw, _strings: [kind, text] }
    }
}
