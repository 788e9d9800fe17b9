//! The plugins that the page has: the shipped ones, and the `.wasm` files that its visitor has opened.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;

use mazehost_core::backend::{Algorithm, Catalog, Function, Launch, PluginError, declarations_json};
use mazehost_core::config::{RawSetting, Settings};
use mazehost_core::key;
use mazehost_core::text::quoted;
use mazehost_core::write::WebPage;
use serde_json::{Value, json};

use crate::browser::BrowserModule;

thread_local! {
    static OPENED: RefCell<BTreeMap<String, Function>> = const { RefCell::new(BTreeMap::new()) };
}

/// As in the program, a file wins over a shipped plugin of the same name.
pub fn catalog() -> Catalog {
    let mut catalog = Catalog::default();
    OPENED.with_borrow(|opened| {
        for (name, function) in opened {
            catalog.register(name, function.clone());
        }
    });
    catalog
}

/// What the page is told of a plugin.
pub fn describe(plugin: &Algorithm) -> mazehost_core::Result<Value> {
    let info = plugin.info(&Launch::default())?;
    Ok(json!({
        "name": plugin.name,
        "summary": info.summary,
        "description": info.description,
        "options": declarations_json(&info),
        "isAddOn": info.is_add_on,
        "hasNoDefaultMask": info.has_no_default_mask,
        "hasOwnSize": WebPage::has_own_size(&info),
    }))
}

/// Adds a module to the catalog, in place of any of the same name, and describes it.
pub fn open(file_name: &str, module: &[u8]) -> Result<Value, Box<dyn Error>> {
    let name = Algorithm::name_in(&Path::new(file_name).with_extension("wasm"));
    let function = BrowserModule::compile(&name, module)
        .and_then(Function::of_wasm)
        .map_err(|PluginError(cause)| cause)?;
    OPENED.with_borrow_mut(|opened| opened.insert(name.clone(), function));
    let unfit = || format!("a setting can't name a plugin {}; rename the file", quoted(&name));
    let plugin = catalog().find(&name, &mut Vec::new()).map_err(|_| unfit())?;
    let description = describe(&plugin)?;
    if name.trim() != name || (description["isAddOn"] == true && !can_name_add_on(&name)) {
        return Err(unfit().into());
    }
    Ok(description)
}

/// A list of add-ons is parted by commas or spaces, and can't be a number or a word such as `yes`.
fn can_name_add_on(name: &str) -> bool {
    let settings = Settings::default().merge(None, vec![RawSetting::new(key::ADD, name)]).finish();
    !name.contains(char::is_whitespace) && settings.is_ok_and(|settings| settings.maze.spec.add_ons == [name])
}
