//! What the host and a plugin tell each other beside the walls: the ends, the solution and the items.

use std::ptr::null;

use crate::extras::KnownExtras;
use crate::item::LentItem;
use crate::job::RawItem;
use crate::layout::{state, told};
use crate::{Cell, Item};

/// A [`Grid`](crate::Grid) reads and changes this, and the changes go to the host when the plugin returns.
#[derive(Debug, Default)]
pub(crate) struct Exchange {
    /// The plugin's own [traits](crate::layout::traits).
    pub traits: u32,
    /// The bits of [`state`].
    pub state: u32,
    pub exits: Vec<Cell>,
    pub solution: Vec<Cell>,
    pub items: Vec<Item>,
    /// How many of the items were there before the plugin began.
    given_items: usize,
    pub chosen_entry: Option<Cell>,
    pub declined: Option<String>,
}

impl Exchange {
    /// # Safety
    ///
    /// `extras` must keep the promises on the fields of [`Extras`](crate::job::Extras).
    pub unsafe fn receive(extras: &KnownExtras, traits: u32) -> Self {
        let Some(given) = extras.since_1_2 else {
            let exits = extras.exit.into_iter().filter(|&exit| exit != 0).map(Cell).collect();
            return Self { traits, exits, ..Self::default() };
        };
        // SAFETY: the caller's promise.
        let (exits, solution, items) = unsafe { (&*given.exits, &*given.solution, &*given.items) };
        Self {
            traits,
            state: given.state,
            exits: exits.iter().copied().map(Cell).collect(),
            solution: solution.iter().copied().map(Cell).collect(),
            // SAFETY: the same.
            items: items.iter().map(|raw| unsafe { raw.read() }).collect(),
            given_items: items.len(),
            ..Self::default()
        }
    }

    /// The items that the plugin has placed.
    pub fn new_items(&self) -> &[Item] {
        &self.items[self.given_items..]
    }

    /// Tells the host what the plugin has chosen and placed, if it is a host that can be told.
    ///
    /// # Safety
    ///
    /// As for [`receive`](Self::receive).
    pub unsafe fn send(&self, extras: &KnownExtras) {
        let Some(given) = extras.since_1_2 else { return };
        // SAFETY: the caller's promise, and each item outlives the call.
        let tell = |what, item: &RawItem| unsafe { (given.tell)(given.listener, what, item) };
        let bare = |cell: Cell| RawItem { kind: null(), text: null(), cell: cell.0, width: 0, height: 0 };
        if let Some(entry) = self.chosen_entry {
            tell(told::ENTRY, &bare(entry));
        }
        if self.state & state::EXIT_IS_FREE != 0 {
            self.exits.iter().for_each(|&exit| tell(told::EXIT, &bare(exit)));
        }
        for item in self.new_items() {
            tell(told::ITEM, &LentItem::of(item).raw);
        }
    }
}
