//! Checks what a module imports and exports, before any of its code runs.

use mazehost_plugin_api::harness::PluginError;
use wasmparser::{BinaryReaderError, ExternalKind, Import, Parser, Payload, TypeRef};

/// Where a module's imports come from. The number is the version of the contract.
pub(super) const HOST: &str = "mazehost_1";
const IMPORTS: [&str; 2] = ["receive", "send"];
const EXPORTS: [(&str, ExternalKind); 3] = [
    ("mazehost_describe", ExternalKind::Func),
    ("mazehost_carve", ExternalKind::Func),
    ("memory", ExternalKind::Memory),
];
/// Validating a module can't be paused to look at a clock, so these three bound its time and its memory.
pub(super) const MOST_MIB: usize = 16;
const MOST_FUNCTIONS: u32 = 100_000;
const MOST_PARAMETERS: usize = 32;
const MOST_IMPORTS_TO_NAME: usize = 6;

/// Checks that `module` has the exports of a plugin, and asks for nothing that a plugin may not have. Its code
/// is left for the engine to validate.
///
/// # Errors
///
/// Why it is no plugin.
pub fn vet(module: &[u8]) -> Result<(), PluginError> {
    let refuse = |cause: String| Err(PluginError(cause));
    if module.len() > MOST_MIB << 20 {
        return refuse(format!("it has more than the {MOST_MIB} MiB that a .wasm plugin may have"));
    }
    if !Parser::is_core_wasm(module) {
        return refuse(why_no_module(module).into());
    }
    let Survey { foreign_imports, missing_exports, has_odd_types, is_too_large } = Survey::of(module)
        .map_err(|error| PluginError(format!("it is damaged or cut short: {}", error.message())))?;
    let is_of_other_version =
        |import: &&Import| import.module != HOST && import.module.starts_with("mazehost_");
    if let Some(import) = foreign_imports.iter().find(is_of_other_version) {
        return refuse(format!("it needs `{}`, and this host has `{HOST}`; upgrade mazehost", import.module));
    }
    if let Some(name) = missing_exports.first() {
        return refuse(format!("it is WebAssembly but no mazehost plugin, as it does not export `{name}`"));
    }
    if !foreign_imports.is_empty() {
        let names = foreign_imports.iter().map(|import| format!("`{}.{}`", import.module, import.name));
        let names: Vec<_> = names.take(MOST_IMPORTS_TO_NAME).collect();
        return refuse(format!(
            "a .wasm plugin can only print, with no file, socket, clock, environment or outside randomness, \
             and it asks for {}",
            names.join(", ")
        ));
    }
    if has_odd_types {
        return refuse(
            "it uses types other than plain functions, such as those of a garbage collector".into(),
        );
    }
    if is_too_large {
        return refuse(format!(
            "it has more than {MOST_FUNCTIONS} functions, or one with more than {MOST_PARAMETERS} parameters or results"
        ));
    }
    Ok(())
}

fn why_no_module(bytes: &[u8]) -> &'static str {
    let text = bytes.trim_ascii_start();
    if text.is_empty() {
        "it is empty"
    } else if Parser::is_component(bytes) {
        "it is a WebAssembly component, and a plugin is a plain module"
    } else if text.starts_with(b"(") || text.starts_with(b";;") {
        "it is in WebAssembly's text format, which a tool such as `wat2wasm` must assemble first"
    } else {
        "it is not WebAssembly"
    }
}

/// Where a module differs from the contract.
struct Survey<'a> {
    foreign_imports: Vec<Import<'a>>,
    missing_exports: Vec<&'static str>,
    has_odd_types: bool,
    is_too_large: bool,
}

impl<'a> Survey<'a> {
    fn of(module: &'a [u8]) -> Result<Self, BinaryReaderError> {
        let is_offered = |import: &Import| {
            import.module == HOST && IMPORTS.contains(&import.name) && matches!(import.ty, TypeRef::Func(_))
        };
        let mut foreign_imports = Vec::new();
        let mut missing = EXPORTS.to_vec();
        let mut has_odd_types = false;
        let mut is_too_large = false;
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(imports) => {
                    for import in imports {
                        foreign_imports.extend(Some(import?).filter(|import| !is_offered(import)));
                    }
                }
                Payload::ExportSection(exports) => {
                    for export in exports {
                        let export = export?;
                        missing.retain(|&wanted| wanted != (export.name, export.kind));
                    }
                }
                Payload::FunctionSection(functions) => is_too_large |= functions.count() > MOST_FUNCTIONS,
                Payload::TypeSection(types) => {
                    for function in types.into_iter_err_on_gc_types() {
                        let Ok(function) = function else {
                            has_odd_types = true;
                            break;
                        };
                        is_too_large |=
                            function.params().len().max(function.results().len()) > MOST_PARAMETERS;
                    }
                }
                _ => {}
            }
        }
        let missing_exports = missing.into_iter().map(|(name, _)| name).collect();
        Ok(Self { foreign_imports, missing_exports, has_odd_types, is_too_large })
    }
}
