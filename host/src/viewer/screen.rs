//! The whole screen: the maze, the status lines, and the boxes that open over them.

use mazehost_core::text::{counted, printable};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget, Wrap};

use super::canvas::{self, Palette};
use super::game::Game;
use super::playback::Playback;
use super::state::Viewer;
use crate::colours::Colours;

pub(super) fn draw(viewer: &Viewer, colours: Colours, buffer: &mut Buffer) {
    let palette = Palette { theme: viewer.theme, colours, keeps_walls: viewer.camera.prefers_dots };
    let theme = &viewer.theme;
    let plain = palette.style(theme.wall, theme.background);
    let loud = palette.style(theme.background, theme.wall);
    let footnotes = viewer.footnotes(buffer.area.width.into(), buffer.area.height.into());
    let heights = [footnotes.len() as u16, 1, 1].map(Constraint::Length);
    let [maze_area, footnote_area, status_area, keys_area] =
        Layout::vertical([Constraint::Fill(1)].into_iter().chain(heights)).areas(buffer.area);
    buffer.set_style(buffer.area, plain);
    match (&viewer.game, &viewer.shown, &viewer.wrong) {
        (Some(game), ..) => canvas::draw(buffer, &viewer.camera, palette, |x, y| game.tile(x, y)),
        (_, Some((playback, _)), _) => {
            let hints = playback.hints();
            let tile = |x, y| hints.get(&(x, y)).copied().unwrap_or_else(|| playback.tiles.at(x, y));
            canvas::draw(buffer, &viewer.camera, palette, tile);
        }
        (.., Some((wrong, _))) => canvas::draw(buffer, &viewer.camera, palette, |x, y| wrong.tile(x, y)),
        _ => {}
    }
    let footnotes: Vec<_> = footnotes.iter().map(|line| Line::raw(format!(" {}", printable(line)))).collect();
    Paragraph::new(footnotes).render(footnote_area, buffer);
    let status_style = if colours == Colours::None { loud.reversed() } else { loud };
    Line::styled(format!(" {}", printable(&status(viewer))), status_style).render(status_area, buffer);

    let keys = viewer.key_line();
    let help = viewer.help();
    let waiting = viewer
        .order
        .as_ref()
        .filter(|_| viewer.is_waiting)
        .map(|order| format!("running {}...", order.algorithm));
    let (short, long) = match viewer.message.as_ref().or(waiting.as_ref()) {
        Some(message)
            if message.chars().count() >= usize::from(keys_area.width) || message.contains('\n') =>
        {
            (None, Some(message))
        }
        message => (message, None),
    };
    let bottom = short.map_or_else(
        || {
            Line::raw(format!(
                "{keys}  q {}",
                if viewer.writes && viewer.wrong.is_none() { "write, quit" } else { "quit" }
            ))
        },
        |message| Line::styled(printable(message), plain.bold()),
    );
    bottom.render(Rect { x: 1, width: keys_area.width.saturating_sub(1), ..keys_area }, buffer);

    let result = viewer
        .game
        .as_ref()
        .zip(viewer.shown.as_ref())
        .and_then(|(game, (playback, _))| result(game, playback));
    match (long, result) {
        _ if viewer.shows_help => dialog("Keys", help, plain, maze_area, buffer),
        (Some(message), _) => dialog("Note", message, plain, maze_area, buffer),
        (_, Some(result)) => dialog("You made it!", &result, plain, maze_area, buffer),
        _ => {}
    }
}

/// What makes the maze again comes first, as a narrow window cuts the end off.
fn status(viewer: &Viewer) -> String {
    let Some((playback, name)) = &viewer.shown else {
        return viewer.wrong.as_ref().map_or("no maze yet".into(), |(wrong, _)| wrong.status());
    };
    let maze = &playback.maze;
    let mut parts = vec![name.clone()];
    parts.extend(maze.seed().map(|seed| format!("seed {seed}")));
    parts.push(maze.tiling().to_string());
    parts.push(maze.solution().map_or("no path".into(), |path| format!("path {}", path.len())));
    if let Some(game) = &viewer.game {
        parts.extend([counted(game.moves, "move"), clock(game.seconds)]);
        return parts.join("  ");
    }
    parts.extend(maze.history().map(|history| {
        if history.loops.is_empty() && !maze.may_have_rooms() { "perfect" } else { "loops" }.into()
    }));
    parts.extend(playback.phase().map(|phase| {
        let span = playback.timeline.span(phase);
        let doing = if viewer.is_paused {
            "paused"
        } else {
            ["carving", "opening", "searching", "tracing"][phase as usize]
        };
        format!("{doing} {}%", 100 * (playback.position - span.start) / span.len())
    }));
    parts.extend(match viewer.speed {
        speed if speed > 1.0 => Some(format!("x{speed}")),
        speed if speed < 1.0 => Some(format!("x1/{}", speed.recip())),
        _ => None,
    });
    let gave_up = if maze.solution().is_some() && playback.timeline.path.is_none() { " gave up" } else { "" };
    let (initial, rest) = viewer.theme.name.split_at(1);
    parts.extend([format!("{}{gave_up}", viewer.solver.name()), initial.to_uppercase() + rest]);
    parts.join("  ")
}

fn clock(seconds: f64) -> String {
    let tenths = (seconds * 10.0) as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

fn result(game: &Game, playback: &Playback) -> Option<String> {
    let shortest = playback.maze.solution().filter(|_| game.is_won)?.len();
    let verdict = if game.moves == shortest {
        "a perfect run".into()
    } else {
        format!("{} extra", game.moves - shortest)
    };
    Some(format!(
        "Time   {}\nMoves  {}, shortest {shortest}: {verdict}\n\nr again   g new maze   Esc back",
        clock(game.seconds),
        game.moves
    ))
}

fn dialog(title: &str, text: &str, style: Style, within: Rect, buffer: &mut Buffer) {
    const FRAME: usize = 4;
    let lines: Vec<_> = text.lines().map(printable).map(Line::raw).collect();
    let room = usize::from(within.width).saturating_sub(FRAME).clamp(1, 70);
    let width = lines.iter().map(Line::width).max().unwrap_or(0).min(room);
    // Wrapping at words leaves the end of each line unused.
    let filled = room - room / 8;
    let height: usize =
        lines.iter().map(|line| if line.width() > room { line.width().div_ceil(filled) } else { 1 }).sum();
    let area =
        within.centered(Constraint::Length((width + FRAME) as u16), Constraint::Length(height as u16 + 2));
    let frame = Block::bordered()
        .border_type(BorderType::Rounded)
        .title(format!(" {title} "))
        .padding(Padding::horizontal(1));
    Clear.render(area, buffer);
    Paragraph::new(lines).wrap(Wrap { trim: false }).block(frame).style(style).render(area, buffer);
}
