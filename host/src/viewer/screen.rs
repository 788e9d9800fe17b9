//! The whole screen: the maze, the status lines, and the boxes that open over them.

use mazehost_core::Action;
use mazehost_core::draw::Phase;
use mazehost_core::text::{counted, printable};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget, Wrap};

use super::canvas::{self, TerminalPalette};
use super::signposts;
use super::signs::width;
use super::state::Viewer;
use super::wrong_maze::WrongMaze;
use crate::colours::ColourSupport;

pub(super) fn draw(viewer: &Viewer, colours: ColourSupport, buffer: &mut Buffer) {
    let theme = viewer.theme;
    let palette = TerminalPalette { theme, colours, keeps_walls: viewer.camera.has_large_cells };
    let plain = palette.style(theme.wall, theme.background);
    let inverted = palette.style(theme.background, theme.wall);
    let footnotes = viewer.footnotes(buffer.area.width.into(), buffer.area.height.into());
    let [maze_area, footnote_area, status_area, keys_area] = Layout::vertical([
        Constraint::Fill(1),
        Constraint::Length(footnotes.len() as u16),
        Constraint::Length(1),
        Constraint::Length(1),
    ])
    .areas(buffer.area);
    buffer.set_style(buffer.area, plain);
    draw_maze(viewer, palette, buffer);

    let footnotes: Vec<_> = footnotes.iter().map(|line| Line::raw(format!(" {}", printable(line)))).collect();
    Paragraph::new(footnotes).render(footnote_area, buffer);
    let status_style = if colours == ColourSupport::None { inverted.reversed() } else { inverted };
    Line::styled(format!(" {}", printable(&status(viewer))), status_style).render(status_area, buffer);

    // A message takes the place of the keys if it fits on their line, and opens a box if it doesn't.
    let message = message(viewer);
    let fits_line = |text: &str| width(text) < usize::from(keys_area.width) && !text.contains('\n');
    let bottom_line = match &message {
        Some(message) if fits_line(message) => Line::styled(printable(message), plain.bold()),
        _ => Line::raw(keys_with_quit(viewer)),
    };
    bottom_line.render(Rect { x: 1, width: keys_area.width.saturating_sub(1), ..keys_area }, buffer);

    if viewer.shows_help {
        dialog("Keys", viewer.help(), plain, maze_area, buffer);
    } else if let Some(message) = message.filter(|message| !fits_line(message)) {
        dialog("Note", &message, plain, maze_area, buffer);
    } else if let Some(score) = final_score(viewer) {
        dialog("You made it!", &score, plain, maze_area, buffer);
    }
}

fn draw_maze(viewer: &Viewer, palette: TerminalPalette, buffer: &mut Buffer) {
    let camera = &viewer.camera;
    if let Some((game, playback)) = viewer.game.as_ref().zip(viewer.playback.as_ref()) {
        let tile = |x, y| game.tile(x, y);
        let area = canvas::draw(buffer, camera, palette, tile);
        signposts::draw(buffer, (camera, area), palette, &playback.signs, tile, |sign| game.shows(sign));
    } else if let Some(playback) = &viewer.playback {
        let hints = playback.hints();
        let tile = |x, y| hints.get(&(x, y)).copied().unwrap_or_else(|| playback.tiles.at(x, y));
        let area = canvas::draw(buffer, camera, palette, tile);
        signposts::draw(buffer, (camera, area), palette, &playback.signs, tile, |_| {
            playback.tiles.shows_items()
        });
    } else if let Some(wrong) = &viewer.wrong {
        canvas::draw(buffer, camera, palette, |x, y| wrong.tile(x, y));
    }
}

/// The viewer's own message, or else which algorithm it is waiting for.
fn message(viewer: &Viewer) -> Option<String> {
    if viewer.message.is_some() {
        return viewer.message.clone();
    }
    let request = viewer.request.as_ref()?;
    viewer.is_waiting.then(|| format!("running {}...", request.algorithm))
}

fn keys_with_quit(viewer: &Viewer) -> String {
    let quit = if viewer.writes_on_quit && viewer.wrong.is_none() { "write, quit" } else { "quit" };
    format!("{}  q {quit}", viewer.key_line())
}

/// The status line. A narrow window cuts its end off, so what is needed to make the maze again comes first.
fn status(viewer: &Viewer) -> String {
    let Some(playback) = &viewer.playback else {
        return viewer.wrong.as_ref().map_or("no maze yet".into(), WrongMaze::status);
    };
    let maze = &playback.maze;
    let mut parts = vec![playback.name.clone()];
    if let Some(seed) = maze.seed() {
        parts.push(format!("seed {seed}"));
    }
    parts.push(maze.tiling().to_string());
    parts.push(maze.solution().map_or("no path".into(), |path| format!("path {}", path.len())));
    if let Some(game) = &viewer.game {
        parts.extend([counted(game.moves, "move"), clock(game.seconds)]);
        return parts.join("  ");
    }
    if maze.history().is_some() {
        parts.push(if playback.has_loops { "loops" } else { "perfect" }.into());
    }
    if let Some(phase) = playback.phase() {
        let span = playback.timeline.span(phase);
        let activity = if viewer.is_paused {
            "paused"
        } else {
            activity_of(phase, playback.timeline.steps[playback.position].action)
        };
        let percent = 100 * (playback.position - span.start) / span.len();
        parts.push(format!("{activity} {percent}%"));
    }
    if viewer.speed > 1.0 {
        parts.push(format!("x{}", viewer.speed));
    } else if viewer.speed < 1.0 {
        parts.push(format!("x1/{}", viewer.speed.recip()));
    }
    let gave_up = if maze.solution().is_some() && playback.timeline.path.is_none() { " gave up" } else { "" };
    parts.push(format!("{}{gave_up}", viewer.solver.name()));
    let (initial, rest) = viewer.theme.name.split_at(1);
    parts.push(initial.to_uppercase() + rest);
    parts.join("  ")
}

fn activity_of(phase: Phase, next: Action) -> &'static str {
    match phase {
        Phase::Carving => "carving",
        Phase::Loops if matches!(next, Action::Build(_) | Action::Fill) => "building",
        Phase::Loops => "opening",
        Phase::Search => "searching",
        Phase::Path => "tracing",
    }
}

fn clock(seconds: f64) -> String {
    let tenths = (seconds * 10.0) as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

/// How the player did, once the game is won.
fn final_score(viewer: &Viewer) -> Option<String> {
    let game = viewer.game.as_ref().filter(|game| game.is_won)?;
    let shortest = viewer.playback.as_ref()?.maze.solution()?.len();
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

/// Draws a box with `text` in the middle of `within`.
fn dialog(title: &str, text: &str, style: Style, within: Rect, buffer: &mut Buffer) {
    /// The border and the padding take a column each, on both sides.
    const FRAME_COLUMNS: usize = 4;
    let lines: Vec<_> = text.lines().map(printable).map(Line::raw).collect();
    let room = usize::from(within.width).saturating_sub(FRAME_COLUMNS).clamp(1, 70);
    let width = lines.iter().map(Line::width).max().unwrap_or(0).min(room);
    // Wrapping at words leaves the end of each line unused, so the height is guessed from shorter lines.
    let filled = room - room / 8;
    let height: usize =
        lines.iter().map(|line| if line.width() > room { line.width().div_ceil(filled) } else { 1 }).sum();
    let area = within
        .centered(Constraint::Length((width + FRAME_COLUMNS) as u16), Constraint::Length(height as u16 + 2));
    let frame = Block::bordered()
        .border_type(BorderType::Rounded)
        .title(format!(" {title} "))
        .padding(Padding::horizontal(1));
    Clear.render(area, buffer);
    Paragraph::new(lines).wrap(Wrap { trim: false }).block(frame).style(style).render(area, buffer);
}
