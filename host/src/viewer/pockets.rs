//! The keys that a player holds, and what the game says of the items that it meets.

use std::collections::HashMap;

use mazehost_core::{AnyMaze, Item, Keyring, Point, Side};

pub(super) struct Pockets {
    keyring: Keyring,
    /// The texts of the keys that are held, in the order in which they were found.
    held: Vec<String>,
    has_locks: bool,
    /// The items of each cell that has any, but for those that cover an area.
    items: HashMap<Point, Vec<Item>>,
}

impl Pockets {
    /// Those of a player at the entry of `maze`.
    pub fn new(maze: &AnyMaze) -> Self {
        let mut items: HashMap<_, Vec<_>> = HashMap::new();
        for item in maze.items().iter().filter(|item| item.size.is_none() || is_key_or_lock(item)) {
            items.entry(item.at).or_default().push(item.clone());
        }
        let has_locks = maze.has_locks();
        let mut pockets = Self { keyring: maze.keyring(maze.entry()), held: Vec::new(), has_locks, items };
        pockets.take_keys_in(maze.entry());
        pockets
    }

    /// Enters `cell`, and says what is found there, if anything is.
    ///
    /// # Errors
    ///
    /// What to say of the lock that is in the way.
    pub fn enter(&mut self, cell: Point) -> Result<Option<String>, String> {
        if !self.keyring.enter(cell) {
            let shut =
                self.items_in(cell).filter(|item| item.kind == Item::LOCK && !self.holds(text_of(item)));
            let needed: Vec<_> = shut.map(|lock| named(Item::KEY, text_of(lock))).collect();
            return Err(format!("locked: fetch the {} first", needed.join(" and the ")));
        }
        let news: Vec<_> = self.items_in(cell).filter_map(|item| self.news_of(item)).collect();
        self.take_keys_in(cell);
        Ok((!news.is_empty()).then(|| news.join("; ")))
    }

    pub fn holds(&self, text: &str) -> bool {
        self.held.iter().any(|held| held == text)
    }

    /// Whether `cell` has keys, and all of them have been taken.
    pub fn has_emptied(&self, cell: Point) -> bool {
        let mut keys = self.items_in(cell).filter(|item| item.kind == Item::KEY).peekable();
        keys.peek().is_some() && keys.all(|key| self.holds(text_of(key)))
    }

    /// A shortest walk from `cell` to an exit, which fetches the keys that are still needed.
    pub fn way_out(&self, maze: &AnyMaze, cell: Point) -> Option<Vec<Side>> {
        self.keyring.way_out(maze, cell)
    }

    /// The line that lists the keys, if the maze has locks.
    pub fn summary(&self) -> Option<String> {
        let names: Vec<_> =
            self.held.iter().map(|text| if text.is_empty() { "plain" } else { text }).collect();
        self.has_locks
            .then(|| format!("keys: {}", if names.is_empty() { "none yet".into() } else { names.join(" ") }))
    }

    fn items_in(&self, cell: Point) -> impl Iterator<Item = &Item> {
        self.items.get(&cell).into_iter().flatten()
    }

    fn take_keys_in(&mut self, cell: Point) {
        for key in self.items.get(&cell).into_iter().flatten().filter(|item| item.kind == Item::KEY) {
            if !self.holds(text_of(key)) {
                self.held.push(text_of(key).into());
            }
        }
    }

    /// What to say on meeting `item`. A sign may have no room for all of its text, and this has.
    fn news_of(&self, item: &Item) -> Option<String> {
        let name = named(&item.kind, text_of(item));
        match item.kind.as_str() {
            Item::KEY => (!self.holds(text_of(item))).then(|| format!("you take the {name}")),
            Item::LOCK => Some(format!("your key opens the {name}")),
            _ => Some(format!("here: {name}")),
        }
    }
}

fn is_key_or_lock(item: &Item) -> bool {
    [Item::KEY, Item::LOCK].contains(&item.kind.as_str())
}

fn text_of(item: &Item) -> &str {
    item.text.as_deref().unwrap_or_default()
}

/// Such as "key A".
fn named(kind: &str, text: &str) -> String {
    format!("{kind} {text}").trim_end().into()
}
