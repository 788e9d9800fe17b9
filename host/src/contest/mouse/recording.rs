//! What a mouse did and showed, as the events that the page of a report replays.

use std::collections::BTreeMap;

use mazehost_core::Direction;
use serde_json::{Value, json};

use super::command::Layer;
use super::course::Turn;
use super::stats::rounded;

/// The simulator shows so many characters in a cell.
const LONGEST_TEXT: usize = 10;

/// Something that a mouse did.
#[derive(Clone, Copy)]
pub(super) enum Event {
    /// It went straight to this x and y, in half cells.
    Move(i32, i32),
    Turn(Turn),
    Crash,
    Reset,
    /// It has finished its best run so far.
    Best,
}

pub(super) struct Recording {
    /// The JSON so far, in which the list of events is still open.
    json: Vec<u8>,
    room: usize,
    colours: Marks<(i32, i32)>,
    texts: Marks<(i32, i32)>,
    /// By a cell, and the letter of its side.
    walls: Marks<(i32, i32, char)>,
}

impl Recording {
    /// It stops once it has about `room` bytes.
    pub fn new(room: usize) -> Self {
        let json = br#"{"events":["#.into();
        Self { json, room, colours: Marks::default(), texts: Marks::default(), walls: Marks::default() }
    }

    /// `score` is the score after the event.
    pub fn add(&mut self, event: Event, score: f32) {
        if self.is_full() {
            return;
        }
        self.write_marks();
        self.write(&match event {
            Event::Move(x, y) => json!(["move", x, y, rounded(score)]),
            Event::Turn(turn) => json!(["turn", turn, rounded(score)]),
            Event::Crash => json!(["crash"]),
            Event::Reset => json!(["reset"]),
            Event::Best => json!(["best"]),
        });
    }

    pub fn show(&mut self, layer: Layer, (x, y): (i32, i32), shown: Option<&str>) {
        let printable = |c: char| if c == ' ' || c.is_ascii_graphic() { c } else { '?' };
        let shown = shown.map(|text| text.chars().take(LONGEST_TEXT).map(printable).collect());
        match layer {
            Layer::Colour => self.colours.set((x, y), shown),
            Layer::Text => self.texts.set((x, y), shown),
            // A wall goes by one name, from whichever side it is set.
            Layer::Wall(Direction::South) if y > 0 => self.walls.set((x, y - 1, 'n'), shown),
            Layer::Wall(Direction::West) if x > 0 => self.walls.set((x - 1, y, 'e'), shown),
            Layer::Wall(side) => self.walls.set((x, y, side.letter().to_ascii_lowercase()), shown),
        }
    }

    pub fn clear_all(&mut self, layer: Layer) {
        match layer {
            Layer::Colour => self.colours.clear(),
            Layer::Text => self.texts.clear(),
            Layer::Wall(_) => self.walls.clear(),
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.write_marks();
        let end = format!(r#"],"isCutShort":{}}}"#, self.is_full());
        self.json.pop_if(|last| *last == b',');
        self.json.extend_from_slice(end.as_bytes());
        self.json
    }

    fn is_full(&self) -> bool {
        self.json.len() >= self.room
    }

    fn write_marks(&mut self) {
        for ((x, y), colour) in self.colours.take_changes() {
            self.write(&json!(["colour", x, y, colour]));
        }
        for ((x, y), text) in self.texts.take_changes() {
            self.write(&json!(["text", x, y, text]));
        }
        for ((x, y, side), wall) in self.walls.take_changes() {
            self.write(&json!(["wall", x, y, side, wall.is_some()]));
        }
    }

    fn write(&mut self, event: &Value) {
        if !self.is_full() {
            self.json.extend_from_slice(format!("{event},").as_bytes());
        }
    }
}

/// What one layer shows. Many mice draw all of it anew after each move, so only the changes are recorded.
#[derive(Default)]
struct Marks<Place> {
    recorded: BTreeMap<Place, String>,
    /// Whether all of it has been cleared since it was recorded.
    is_cleared: bool,
    /// What has been set or cleared since then.
    newer: BTreeMap<Place, Option<String>>,
}

impl<Place: Copy + Ord> Marks<Place> {
    fn set(&mut self, place: Place, mark: Option<String>) {
        self.newer.insert(place, mark);
    }

    fn clear(&mut self) {
        self.is_cleared = true;
        self.newer.clear();
    }

    /// Each place that has changed since the last call, with what it shows now.
    fn take_changes(&mut self) -> BTreeMap<Place, Option<String>> {
        let mut changes = std::mem::take(&mut self.newer);
        if std::mem::take(&mut self.is_cleared) {
            for &place in self.recorded.keys() {
                changes.entry(place).or_insert(None);
            }
        }
        changes.retain(|&place, mark| {
            let before = match mark {
                Some(mark) => self.recorded.insert(place, mark.clone()),
                None => self.recorded.remove(&place),
            };
            before != *mark
        });
        changes
    }
}
