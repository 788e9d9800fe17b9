//! What each character of a map means.

use std::collections::HashMap;

/// The usual walls. Of those that a map holds, the commonest is its wall.
const WALLS: &str = "#█%@Xx1";
/// These are walls only if they far outnumber the usual ones, as they are often floor.
const RARER_WALLS: &str = "*■▓▒0";
const FLOORS: &str = " .-Oo0*·•_";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    Wall,
    Floor,
    Start,
    Goal,
    /// Taken for floor, with a notice.
    Unknown,
}

pub(super) struct Legend {
    pub walls: String,
    floors: &'static str,
    starts: &'static str,
    goals: &'static str,
    /// The marks of another convention, which are floor in this map.
    other_marks: &'static str,
}

/// How often each character stands in a map.
pub(super) struct Counts {
    ascii: [usize; 128],
    others: HashMap<char, usize>,
}

impl FromIterator<char> for Counts {
    fn from_iter<I: IntoIterator<Item = char>>(glyphs: I) -> Self {
        let mut counts = Self { ascii: [0; 128], others: HashMap::new() };
        for glyph in glyphs {
            *counts
                .ascii
                .get_mut(glyph as usize)
                .unwrap_or_else(|| counts.others.entry(glyph).or_default()) += 1;
        }
        counts
    }
}

impl Counts {
    fn of(&self, glyph: char) -> usize {
        self.ascii.get(glyph as usize).or_else(|| self.others.get(&glyph)).copied().unwrap_or(0)
    }

    fn has_any(&self, glyphs: &str) -> bool {
        glyphs.chars().any(|glyph| self.of(glyph) > 0)
    }

    /// The characters that are most likely the walls.
    pub fn likely_walls(&self) -> String {
        let weight = |glyph: char| match glyph {
            // Zeros are walls only where spaces are the floor.
            '0' if 10 * self.of(' ') < self.of('0') => 0,
            _ => self.of(glyph) * if WALLS.contains(glyph) { 4 } else { 1 },
        };
        match WALLS.chars().chain(RARER_WALLS.chars()).rev().max_by_key(|&glyph| weight(glyph)) {
            Some('X' | 'x') => "Xx".into(),
            wall => wall.into_iter().collect(),
        }
    }
}

impl Legend {
    /// That of a `MovingAI` map, whose letters are kinds of ground.
    pub fn of_movingai(walls: Option<&str>) -> Self {
        Self {
            walls: walls.unwrap_or("@OTW").into(),
            floors: ".GS@OTW",
            starts: "",
            goals: "",
            other_marks: "",
        }
    }

    /// With every kind of mark as floor, until the rows are known.
    pub fn of_walls(walls: String) -> Self {
        let other_marks = if walls.contains(['0', '1']) { "SEGFABPsegfab123" } else { "SEGFABPsegfab" };
        Self { walls, floors: FLOORS, starts: "", goals: "", other_marks }
    }

    /// Takes the first convention whose marks are all there, or else the first that has any.
    pub fn choose_marks(&mut self, counts: &Counts) {
        let pacman = self.walls.contains('%').then_some(("P", "."));
        let digits = self.walls.contains(['0', '1']).then_some(("2", "3"));
        let pairs =
            [pacman.filter(|_| counts.has_any("P")), Some(("Ss", "EGFegf")), Some(("Aa", "Bb")), digits];
        let marks_of =
            |pair: &(&str, &str)| usize::from(counts.has_any(pair.0)) + usize::from(counts.has_any(pair.1));
        (self.starts, self.goals) =
            pairs.into_iter().flatten().rev().max_by_key(marks_of).unwrap_or_default();
    }

    #[inline]
    pub fn meaning(&self, glyph: char) -> Meaning {
        let is_in = |glyphs: &str| glyphs.chars().any(|other| other == glyph);
        match glyph {
            _ if is_in(&self.walls) => Meaning::Wall,
            _ if is_in(self.starts) => Meaning::Start,
            _ if is_in(self.goals) => Meaning::Goal,
            _ if is_in(self.floors) => Meaning::Floor,
            _ => Meaning::Unknown,
        }
    }

    /// Whether `glyph` belongs in some map, even if it means nothing in this one.
    pub fn is_mark(&self, glyph: char) -> bool {
        self.other_marks.contains(glyph)
    }
}
