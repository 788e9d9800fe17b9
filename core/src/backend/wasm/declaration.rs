//! Reads what a module says about itself.

use mazehost_plugin_api::harness::{Info, OptionInfo, OptionKind, PluginError};
use mazehost_plugin_api::layout::traits;
use mazehost_plugin_api::wasm::{TEXT_OPTION, message};

use super::reader::{Reader, cut_short, out_of_place};
use crate::mask::Outline;

/// The most bytes in all its messages together.
const MOST_KIB: usize = 64;
/// Every limit grows with the maze, so a module must not be free to choose a huge one.
const LONGEST_USUAL_SIDE: u32 = 512;

/// The messages of `mazehost_describe` so far.
#[derive(Default)]
pub(super) struct Declaration {
    plugin: Option<PluginMessage>,
    options: Vec<OptionInfo>,
    pictures: Vec<String>,
    bytes: usize,
}

struct PluginMessage {
    traits: u32,
    may_leave_forest: bool,
    usual_size: [u32; 2],
    summary: String,
    description: String,
}

impl Declaration {
    pub fn take(&mut self, kind: u32, bytes: &[u8]) -> Result<(), PluginError> {
        self.bytes = self.bytes.saturating_add(bytes.len());
        if self.bytes > MOST_KIB << 10 {
            return Err(PluginError(format!("its description has more than {MOST_KIB} KiB")));
        }
        let mut fields = Reader(bytes);
        let cut_short = || cut_short(kind);
        match kind {
            message::PLUGIN => self.plugin = Some(read_plugin(fields).ok_or_else(cut_short)?),
            message::OPTION => self.options.push(read_option(fields).ok_or_else(cut_short)??),
            message::PICTURE => self.pictures.push(fields.text().ok_or_else(cut_short)?),
            _ => return Err(out_of_place(kind, "mazehost_describe")),
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Info, PluginError> {
        let Self { plugin, mut options, pictures, .. } = self;
        let plugin = plugin.ok_or_else(|| {
            PluginError(format!("its `mazehost_describe` sent no message of kind {}", message::PLUGIN))
        })?;
        let [width, height] = plugin.usual_size;
        if width.max(height) > LONGEST_USUAL_SIDE || (width, height) == (1, 1) {
            return Err(PluginError(format!(
                "its usual size is {width}x{height}, and must have two cells or more, and no side over {LONGEST_USUAL_SIDE}"
            )));
        }
        // A shared library lists its text options last.
        options.sort_by_key(|option| option.kind == OptionKind::Text);
        let description =
            if plugin.description.is_empty() { plugin.summary.clone() } else { plugin.description };
        // The contract has had every grid from the start.
        let traits = plugin.traits | traits::KNOWS_GRIDS;
        let info = Info::new(plugin.summary, description, options, plugin.may_leave_forest, traits)?
            .with_usual_size((width as usize, height as usize))
            .with_pictures(pictures)?;
        vet_pictures(&info)?;
        Ok(info)
    }
}

fn read_plugin(mut fields: Reader) -> Option<PluginMessage> {
    Some(PluginMessage {
        traits: fields.u32()?,
        may_leave_forest: fields.u32()? != 0,
        usual_size: [fields.u32()?, fields.u32()?],
        summary: fields.text()?,
        description: fields.text()?,
    })
}

fn read_option(mut fields: Reader) -> Option<Result<OptionInfo, PluginError>> {
    let kind = fields.u32()?;
    let default_min_max = [fields.f64()?, fields.f64()?, fields.f64()?];
    let name = fields.text()?;
    let help = fields.text()?;
    if kind == TEXT_OPTION {
        return Some(Ok(OptionInfo::text(name, help, fields.text()?)));
    }
    let choices = std::iter::from_fn(|| fields.text()).collect();
    Some(OptionInfo::new(name, help, kind, default_min_max, choices))
}

/// The host reads and draws each picture for the module, with none of the module's limits. So a default must
/// not name a file, which would let the module see it, nor be so large that it chooses a huge maze.
fn vet_pictures(info: &Info) -> Result<(), PluginError> {
    const MOST_PICTURES: usize = 8;
    const LONGEST_WORD: usize = 12;
    if info.pictures.len() > MOST_PICTURES {
        return Err(PluginError(format!("it takes more than {MOST_PICTURES} pictures")));
    }
    let is_harmless = |default: &str| match default.strip_prefix("text:") {
        Some(word) => {
            (1..=LONGEST_WORD).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_alphanumeric())
        }
        None => default.is_empty() || default.parse::<Outline>().is_ok(),
    };
    match info.picture_texts(&info.defaults()).find(|(_, default)| !is_harmless(default)) {
        Some((name, _)) => Err(PluginError(format!(
            "the default of its picture `{name}` must be a shape, or `text:` and up to {LONGEST_WORD} letters or digits; \
             a .wasm may read no file"
        ))),
        None => Ok(()),
    }
}
