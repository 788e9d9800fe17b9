//! The entry of plugins written in Rust, whose types `abi_stable` checks.

use abi_stable::StableAbi;
use abi_stable::abi_stability::abi_checking::check_layout_compatibility;
use abi_stable::library::{AbiHeaderRef, ROOT_MODULE_LOADER_NAME_WITH_NUL, RootModule};
use libloading::Library;
use mazehost_plugin_api::abi::{BoxedAlgorithm, ModuleRef};
use mazehost_plugin_api::harness::{CarveError, Info, OptionInfo, Plugin, PluginError};

use super::refusals::{other_layout, other_version, unusable};
use crate::problem::{Problem, Result};

/// The plugin that `library` exports, or `None` if it has no Rust entry.
pub(super) fn find(library: &'static Library) -> Option<Result<Plugin, Problem>> {
    // SAFETY: abi_stable gives the symbol of this name this type.
    let header = unsafe { library.get::<AbiHeaderRef>(ROOT_MODULE_LOADER_NAME_WITH_NUL) }.ok()?;
    Some(instantiate(*header).and_then(|algorithm| {
        let info = describe(&algorithm).map_err(|PluginError(cause)| unusable(cause))?;
        Ok(Plugin::new(info, move |job, extras| {
            // SAFETY: a plugin is only given jobs and extras that keep their promises.
            let carved = unsafe { algorithm.carve_with(job, std::ptr::from_mut(extras).cast()) };
            carved.into_result().map_err(|message| match extras.declined {
                0 => CarveError::Failed(PluginError(message.into())),
                _ => CarveError::Declined(message.into()),
            })
        }))
    }))
}

fn describe(algorithm: &BoxedAlgorithm) -> Result<Info, PluginError> {
    let options = algorithm.options().into_iter().map(|option| {
        let choices = option.choices.iter().map(ToString::to_string).collect();
        OptionInfo::new(
            option.name.into(),
            option.help.into(),
            option.kind,
            [option.default, option.min, option.max],
            choices,
        )
    });
    let texts = algorithm.text_options().into_iter();
    let texts =
        texts.map(|text| Ok(OptionInfo::text(text.name.into(), text.help.into(), text.default.into())));
    let summary = algorithm.summary().into();
    let description = algorithm.description().into();
    let (width, height) = algorithm.usual_size().into_tuple();
    Info::new(
        summary,
        description,
        options.chain(texts).collect::<Result<_, _>>()?,
        algorithm.may_leave_forest(),
        algorithm.traits(),
    )?
    .with_usual_size((width as usize, height as usize))
    .with_pictures(algorithm.picture_options().iter().map(ToString::to_string).collect())
}

/// Does by hand what `RootModule::load_from_file` would, which remembers only its first library
/// and refuses an old plugin once a method has been appended.
fn instantiate(header: AbiHeaderRef) -> Result<BoxedAlgorithm, Problem> {
    let header = header.upgrade().map_err(|_| other_layout("it uses another version of abi_stable"))?;
    let version = header.version_strings();
    let (theirs, ours) = match (version.parsed(), ModuleRef::VERSION_STRINGS.parsed()) {
        (Ok(theirs), Ok(ours)) if theirs.major == ours.major => (theirs, ours),
        _ => return Err(other_version(version)),
    };
    let layout = header.layout().ok_or_else(|| other_layout("it carries no layout to check"))?;
    // The check lets only its second argument have methods that the first lacks.
    let (older, newer) =
        if theirs.minor < ours.minor { (layout, ModuleRef::LAYOUT) } else { (ModuleRef::LAYOUT, layout) };
    check_layout_compatibility(older, newer).map_err(|report| {
        // The full report runs to thousands of lines.
        let deepest = report.errors.iter().max_by_key(|error| error.stack_trace.len());
        let Some(field) = deepest.and_then(|error| error.stack_trace.last()) else {
            return other_layout("its root module is another type");
        };
        let expected = field.expected.to_string();
        let first_line = expected.lines().next().unwrap_or("").trim();
        other_layout(format!("it differs at {first_line}"))
    })?;
    // SAFETY: the layouts were just found to agree.
    let module = unsafe { header.unchecked_layout::<ModuleRef>() };
    let module = module.map_err(|_| unusable("it panicked while loading"))?;
    let new_algorithm = module.algorithm();
    Ok(new_algorithm())
}
