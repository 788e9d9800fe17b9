//! The job that any plugin is given, as the bytes that a module receives.

use std::ffi::{CStr, c_char};

use mazehost_plugin_api::harness::{Extras, Job, RawItem, Size};
use mazehost_plugin_api::layout;
use mazehost_plugin_api::wasm::{PART_COUNT, Part, WANTS_STEPS};

/// Where the header's table of parts starts, and where it ends.
const PARTS_AT: usize = 32;
const HEADER_LEN: usize = PARTS_AT + 8 * PART_COUNT;

/// Safe access to a job and its extras. No pointer in them ever reaches the module, nor comes from it.
pub(super) struct LentJob<'a> {
    job: &'a mut Job,
    extras: &'a mut Extras,
}

impl<'a> LentJob<'a> {
    /// # Safety
    ///
    /// `job` and `extras` must keep the promises on their fields.
    pub unsafe fn new(job: &'a mut Job, extras: &'a mut Extras) -> Self {
        Self { job, extras }
    }

    pub fn area(&self) -> usize {
        self.job.width as usize * self.job.height as usize
    }

    fn table_len(&self) -> usize {
        Size { width: self.job.width as usize, height: self.job.height as usize }.buffer_len()
    }

    fn cells_len(&self) -> usize {
        if self.job.layout == layout::LINKED { 2 * self.table_len() } else { self.table_len() }
    }

    pub fn cells_mut(&mut self) -> &mut [u8] {
        // SAFETY: the job has this many cells, which nobody else touches.
        unsafe { std::slice::from_raw_parts_mut(self.job.cells, self.cells_len()) }
    }

    /// Adds a step to the log, if there is one.
    pub fn record(&mut self, kind: u8, cell: u32, dir: u8) {
        if let Some(record) = self.job.record {
            // SAFETY: this is the job's own log, which takes any numbers.
            unsafe { record(self.job.log, kind, cell, dir) };
        }
    }

    /// Tells the host of an end or an item.
    pub fn tell(&mut self, what: u32, [cell, width, height]: [u32; 3], kind: &CStr, text: &CStr) {
        let item = RawItem { kind: kind.as_ptr(), text: text.as_ptr(), cell, width, height };
        // SAFETY: this is the extras' own listener, which takes any numbers, and the item outlives the call.
        unsafe { (self.extras.tell)(self.extras.listener, what, &raw const item) };
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { job, extras } = self;
        let table_len = self.table_len();
        // SAFETY: each list has the length that the job or the extras promise, and each string is a C string.
        unsafe {
            let mut bytes = JobBytes::new(job, extras.state);
            bytes.add(Part::Cells, list(job.cells, self.cells_len()), |bytes, cells| bytes.extend(cells));
            bytes.add_each(Part::Numbers, list(job.options, job.option_count as usize), |bytes, number| {
                bytes.extend(number.to_le_bytes());
            });
            bytes.add_each(Part::Texts, list(extras.texts, extras.text_count as usize), |bytes, &text| {
                bytes.extend(with_zero(text));
            });
            bytes.add_words(Part::Shapes, list(extras.shapes, table_len));
            bytes.add_words(Part::Offsets, list(extras.offsets.cast(), 8 * extras.offset_count as usize));
            bytes.add_words(Part::Exits, list(extras.exits, extras.exit_count as usize));
            let pictures = list(extras.pictures, extras.picture_count as usize * table_len);
            bytes.add(Part::Pictures, pictures, |bytes, tables| bytes.extend(tables));
            bytes.add_words(Part::Solution, list(extras.solution, extras.solution_len as usize));
            bytes.add_each(Part::Items, list(extras.items, extras.item_count as usize), |bytes, item| {
                bytes.extend([item.cell, item.width, item.height].map(u32::to_le_bytes).as_flattened());
                bytes.extend(with_zero(item.kind));
                bytes.extend(with_zero(item.text));
            });
            bytes.0
        }
    }
}

/// # Safety
///
/// `start` must be null, which stands for an empty list, or point to `len` of `T`.
unsafe fn list<'a, T>(start: *const T, len: usize) -> &'a [T] {
    // SAFETY: the caller's promise.
    if start.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(start, len) } }
}

/// # Safety
///
/// `text` must be a C string.
unsafe fn with_zero<'a>(text: *const c_char) -> &'a [u8] {
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(text) }.to_bytes_with_nul()
}

/// A header, and the parts that have been added so far.
struct JobBytes(Vec<u8>);

impl JobBytes {
    fn new(job: &Job, state: u32) -> Self {
        let state = if job.record.is_some() { state | WANTS_STEPS } else { state };
        let words = [job.width, job.height, job.entry, job.cell_count, job.layout, state];
        let mut bytes = [&job.random.to_le_bytes(), words.map(u32::to_le_bytes).as_flattened()].concat();
        bytes.resize(HEADER_LEN, 0);
        Self(bytes)
    }

    /// Appends a part, and notes in the header where it lies.
    fn add<T>(&mut self, part: Part, list: &[T], write: impl FnOnce(&mut Vec<u8>, &[T])) {
        let Self(bytes) = self;
        // A module may then read its numbers in place.
        let start = bytes.len().next_multiple_of(8);
        bytes.resize(start, 0);
        write(bytes, list);
        let place = [start as u32, (bytes.len() - start) as u32].map(u32::to_le_bytes);
        bytes[PARTS_AT + 8 * part as usize..][..8].copy_from_slice(place.as_flattened());
    }

    fn add_each<T>(&mut self, part: Part, list: &[T], write: impl Fn(&mut Vec<u8>, &T)) {
        self.add(part, list, |bytes, list| list.iter().for_each(|each| write(bytes, each)));
    }

    fn add_words(&mut self, part: Part, words: &[u32]) {
        self.add(part, words, |bytes, words| bytes.extend(words.iter().flat_map(|word| word.to_le_bytes())));
    }
}
