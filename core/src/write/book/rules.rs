//! How to play, in words that suit the puzzles.

use crate::backend::rules_of_plugins;
use crate::draw::Style;
use crate::maze::{AnyMaze, Point};
use crate::text::{distinct, listed};

const LOCKS: &str = "You may pass a lock only after you have fetched its key, which is marked like it.";

/// Says where to start and where to go, and names only such marks as the puzzles have.
pub(super) fn basic_rule<'a>(puzzles: impl Iterator<Item = (&'a AnyMaze, &'a Style)>) -> String {
    let mut starts = Vec::new();
    let mut goals = Vec::new();
    for (maze, style) in puzzles {
        let doors = if style.doors == Some(false) { Vec::new() } else { maze.doors() };
        let has_door = |end: Point| doors.iter().any(|&(cell, _)| cell == end);
        starts.push(match (has_door(maze.entry()), &style.start_picture) {
            (true, _) => "at the arrow that points in",
            (false, Some(_)) => "at the first picture",
            (false, None) => "at the dot",
        });
        goals.extend(maze.exits().iter().map(|&exit| match (has_door(exit), &style.goal_picture) {
            (true, _) => "to the arrow that points out",
            (false, Some(_)) => "to the picture in the maze",
            (false, None) => "to the diamond",
        }));
    }
    let [starts, goals] = [starts, goals].map(|mut marks| {
        marks.sort_unstable();
        marks.dedup();
        listed(marks, "or")
    });
    format!("Start {starts}. Without crossing a wall, find your way {goals}.")
}

/// The rule of the bridges or the stairs of `maze`, if its grid has any.
fn rule_of_grid(maze: &AnyMaze) -> Option<&'static str> {
    maze.tiling().overpasses().map(|overpasses| overpasses.words().rule)
}

/// The rules that come of its items and of the plugins that made it.
pub(super) fn rules_of_contents(maze: &AnyMaze) -> impl Iterator<Item = &'static str> {
    let origin = maze.annotations.origin.as_ref();
    let of_plugins = origin.map(|(origin, _)| rules_of_plugins(&origin.keys)).unwrap_or_default();
    maze.has_locks().then_some(LOCKS).into_iter().chain(of_plugins)
}

/// All that must be said of `mazes` beyond the basic rule, each thing once.
pub(super) fn special_rules(mazes: &[AnyMaze]) -> Vec<String> {
    let rules = mazes.iter().filter_map(rule_of_grid).chain(mazes.iter().flat_map(rules_of_contents));
    distinct(rules.map(String::from))
}

/// The heading among a user's own `rules`, which is a first paragraph that starts with `#`, and the others.
pub(super) fn split_heading(rules: &[String]) -> (Option<&str>, &[String]) {
    match rules.first().and_then(|first| first.strip_prefix('#')) {
        Some(heading) => (Some(heading.trim()), &rules[1..]),
        None => (None, rules),
    }
}

/// A user's own `rules`, with the page on which the answers begin. With no answers, the paragraphs that tell
/// of them are left out.
pub(super) fn with_answers_page(rules: &[String], page: Option<usize>) -> Vec<String> {
    const BLANK: &str = "{answers}";
    match page {
        Some(page) => rules.iter().map(|rule| rule.replace(BLANK, &page.to_string())).collect(),
        None => rules.iter().filter(|rule| !rule.contains(BLANK)).cloned().collect(),
    }
}
