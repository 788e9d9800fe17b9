//! Puts markup, styles, data and scripts together as one HTML file. Every kind of page has the same shell.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::draw::{Style, THEMES, Theme};

/// The texts of files in `core/page`.
macro_rules! sources {
    ($($file:literal),+) => { [$(include_str!(concat!("../../../page/", $file))),+] };
}
pub(super) use sources;

/// The scripts of every page, each after those that it imports.
const SHARED_MODULES: &[&str] = &sources![
    "dom.js",
    "keys.js",
    "grid.js",
    "ways.js",
    "data.js",
    "colour.js",
    "themes.js",
    "header.js",
    "handing.js",
    "replay.js",
    "survey.js",
    "clock.js",
    "transport.js",
    "board.js",
    "marks.js",
    "emblems.js",
    "spots.js",
    "items.js",
    "corridors.js",
    "paint.js",
    "legend.js",
    "locks.js",
    "address.js",
    "frames.js"
];

/// The source of one kind of page.
pub(super) struct Document {
    /// What stands under the header. The controls of the player take the place of its `{{transport}}`.
    pub body: &'static str,
    /// Rules that follow those of every page.
    pub own_css: &'static str,
    /// Scripts that follow those of every page. All are joined into one, so the names that they declare must
    /// not clash.
    pub own_modules: &'static [&'static str],
}

/// What every page is told of its style.
#[derive(Serialize)]
pub(super) struct Looks<'a> {
    title: &'a str,
    themes: Vec<Theme>,
    /// With none, the page follows the system's choice of light or dark.
    theme: Option<&'static str>,
}

impl<'a> Looks<'a> {
    pub fn new(style: &'a Style, usual_title: &'a str) -> Self {
        let own = style.theme;
        let offered = THEMES.iter().filter(|theme| theme.is_for_screens() || theme.name == own.name);
        Self {
            title: style.title.as_deref().unwrap_or(usual_title),
            // The style's own theme may have colours that the user has changed.
            themes: offered.map(|&built_in| if built_in.name == own.name { own } else { built_in }).collect(),
            theme: (style.is_theme_chosen || own != THEMES[0]).then_some(own.name),
        }
    }
}

/// The one object that a page's script reads.
#[derive(Serialize)]
struct PageData<'a, Contents> {
    #[serde(flatten)]
    looks: &'a Looks<'a>,
    #[serde(flatten)]
    contents: &'a Contents,
}

impl Document {
    /// Writes the page. Its script finds the keys of `contents` beside those of `looks`.
    pub fn write(&self, looks: &Looks, contents: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
        let [shell, transport, css] = sources!["shell.html", "transport.html", "page.css"];
        let template = shell.replace("{{body}}", self.body).replace("{{transport}}", transport);
        let mut out = BufWriter::new(out);
        // The blanks are filled in one pass, so that text that was filled in is never taken for a blank.
        let rest = write_up_to("{{title}}", &template, &mut out)?;
        write!(out, "{}", quick_xml::escape::escape(looks.title))?;
        let rest = write_up_to("{{style}}", rest, &mut out)?;
        write!(out, "{css}{}", self.own_css)?;
        let rest = write_up_to("{{data}}", rest, &mut out)?;
        PageData { looks, contents }.serialize(&mut Serializer::with_formatter(&mut out, TaglessJson))?;
        let rest = write_up_to("{{script}}", rest, &mut out)?;
        let modules = SHARED_MODULES.iter().chain(self.own_modules);
        let lines = modules.flat_map(|module| module.split_inclusive('\n'));
        for line in lines.filter(|line| !line.starts_with("import ")) {
            out.write_all(line.as_bytes())?;
        }
        out.write_all(rest.as_bytes())?;
        out.flush()
    }
}

/// Writes what `template` has before `blank`, and returns what it has after.
fn write_up_to<'a>(blank: &str, template: &'a str, out: &mut dyn Write) -> io::Result<&'a str> {
    let (before, after) = template.split_once(blank).expect("the shell has its blanks in this order");
    out.write_all(before.as_bytes())?;
    Ok(after)
}

/// JSON with no `<`, so that nothing in it can end the element that it stands in.
struct TaglessJson;

impl Formatter for TaglessJson {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        out.write_all(fragment.replace('<', r"\u003c").as_bytes())
    }
}
