//! Rewrites a module so that it can't take more memory than it may. A browser has no limit of its own but the
//! end of the tab.

use std::error::Error;

use mazehost_core::backend::wasm::{MOST_TABLE_ELEMENTS, MOST_TABLES};
use wasmparser::{MemorySectionReader, MemoryType, Parser, Payload, RefType, TableInit, TableSectionReader};

/// The magic number and the version.
const HEADER_LEN: usize = 8;
const CUSTOM_SECTION: u8 = 0;
const IMPORT_SECTION: u8 = 2;
const TABLE_SECTION: u8 = 4;
/// The names of the import that the memory becomes, and then a memory of any size.
const MEMORY_IMPORT: &[u8] = b"\x04page\x06memory\x02\x00\x00";
/// The flag of limits that have a maximum.
const HAS_MAXIMUM: u8 = 1;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub struct Confined {
    /// The module, whose tables have a maximum and whose memory is imported as `page.memory`. So each call can
    /// be given a memory with a limit of its own, though the module is compiled once.
    pub bytes: Vec<u8>,
    /// The memory that it had.
    pub memory: MemoryType,
}

/// Confines a module that has passed `vet`. Its code is left for the browser to validate.
pub fn confine(module: &[u8]) -> Result<Confined> {
    let mut memory = None;
    let mut imports = (0, &[][..]);
    let mut types = Vec::new();
    let mut after_imports = Vec::new();
    for payload in Parser::new(0).parse_all(module) {
        let payload = payload?;
        let Some((id, range)) = payload.as_section().filter(|&(id, _)| id != CUSTOM_SECTION) else {
            continue;
        };
        let content = module.get(range.clone()).ok_or("it is cut short")?;
        match payload {
            // One that comes out of order is passed on as it is, for the browser to refuse.
            Payload::TypeSection(_) if after_imports.is_empty() => push_section(&mut types, id, content),
            Payload::ImportSection(section) if after_imports.is_empty() => {
                imports = (section.count(), &module[section.original_position()..range.end]);
            }
            Payload::MemorySection(section) => memory = Some(only_memory(section)?),
            Payload::TableSection(section) => {
                push_section(&mut after_imports, TABLE_SECTION, &bounded(section)?);
            }
            Payload::TagSection(_) => return Err(unsupported("exceptions")),
            _ => push_section(&mut after_imports, id, content),
        }
    }
    let (count, entries) = imports;
    let mut bytes = [&module[..HEADER_LEN], &types].concat();
    push_section(
        &mut bytes,
        IMPORT_SECTION,
        &[&number(u64::from(count) + 1), entries, MEMORY_IMPORT].concat(),
    );
    bytes.extend(after_imports);
    Ok(Confined { bytes, memory: memory.ok_or("it has no memory")? })
}

/// What would let a module fill the browser's own heap, or escape the limit on its memory.
fn unsupported(feature: &str) -> Box<dyn Error> {
    format!("it uses {feature}, which a plugin may not").into()
}

fn only_memory(memories: MemorySectionReader) -> Result<MemoryType> {
    match memories.into_iter().collect::<std::result::Result<Vec<_>, _>>()?[..] {
        [memory @ MemoryType { memory64: false, shared: false, page_size_log2: None, .. }] => Ok(memory),
        _ => Err(unsupported("several memories, a shared one or one of 64 bits")),
    }
}

/// The content of the section, with a maximum for each table.
fn bounded(tables: TableSectionReader) -> Result<Vec<u8>> {
    if tables.count() > MOST_TABLES {
        return Err(unsupported(&format!("more than {MOST_TABLES} tables")));
    }
    let mut content = number(tables.count().into());
    for table in tables {
        let table = table?;
        let is_plain = matches!(table.init, TableInit::RefNull) && !table.ty.table64 && !table.ty.shared;
        let element = match table.ty.element_type {
            RefType::FUNCREF if is_plain => 0x70,
            RefType::EXTERNREF if is_plain => 0x6F,
            _ => return Err(unsupported("a table of an unusual kind")),
        };
        if table.ty.initial > MOST_TABLE_ELEMENTS {
            return Err(format!("it asked for a table of more than {MOST_TABLE_ELEMENTS} elements").into());
        }
        content.extend([element, HAS_MAXIMUM]);
        content.extend(number(table.ty.initial));
        content.extend(number(table.ty.maximum.unwrap_or(u64::MAX).min(MOST_TABLE_ELEMENTS)));
    }
    Ok(content)
}

fn push_section(module: &mut Vec<u8>, id: u8, content: &[u8]) {
    module.push(id);
    module.extend(number(content.len() as u64));
    module.extend(content);
}

/// A number as WebAssembly writes it: seven bits to a byte, with the top bit set in all but the last.
fn number(mut value: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8);
    bytes
}
