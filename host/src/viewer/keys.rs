//! What each key does, and the help that says so.

use crossterm::event::KeyCode;
use mazehost_core::draw::{THEMES, Theme};
use mazehost_core::generate::seed;
use mazehost_core::{Direction, Solver};

use super::playback::Playback;
use super::state::{Effect, Viewer, next_in_cycle};

/// The animation runs at most this many times faster, or slower, than usual.
const FASTEST: f64 = 1024.0;

const HELP: &str = "\
a       next algorithm
g       new maze
l       perfect, or with loops
s  S    show or hide the solution; next solver
t       next theme
space   pause
.       one step
+  -    faster, slower
Enter   skip to the end
arrows  pan
z       zoom
p       play
q       quit, and write the maze to any output
Ctrl-C  quit and write nothing";

const GAME_HELP: &str = "\
arrows  move, as do WASD and hjkl
space   hint
f       fog
r  g    start again; new maze
t  z    theme; zoom
Esc     back to the viewer
q       quit, and write the maze to any output

A key such as ⌐A opens the lock #A.";

const KEYS: &str = "? help  a algorithm  g new  s solution  l loops  t theme  p play";
const GAME_KEYS: &str = "? help  arrows move  space hint  f fog  r again  g new  Esc back";
const CROPPED_KEYS: &str = "? help  cropped: arrows pan, z zooms  a algorithm  g new  p play";
const CROPPED_GAME_KEYS: &str = "? help  cropped: the view follows you, z zooms  space hint";

impl Viewer {
    /// Every key that works just now.
    pub(super) fn help(&self) -> &'static str {
        if self.game.is_some() { GAME_HELP } else { HELP }
    }

    /// The keys that matter most just now.
    pub(super) fn key_line(&self) -> String {
        let is_cropped = self.camera.is_cropped();
        if self.game.is_some() {
            return if is_cropped { CROPPED_GAME_KEYS } else { GAME_KEYS }.into();
        }
        if self.is_paused
            && let Some(caption) = self.playback.as_ref().and_then(Playback::caption)
        {
            return format!("? help  it {caption}  . step");
        }
        if is_cropped { CROPPED_KEYS } else { KEYS }.into()
    }

    pub(super) fn press(&mut self, key: KeyCode) -> Option<Effect> {
        self.message = None;
        // Any key closes the help, and these two then do nothing else.
        let showed_help = std::mem::take(&mut self.shows_help);
        if showed_help && matches!(key, KeyCode::Esc | KeyCode::Char('?')) {
            return None;
        }
        match key {
            KeyCode::Char('q') => return Some(Effect::Quit),
            KeyCode::Char('g') => return self.change_request(|request| request.seed = seed::fresh()),
            KeyCode::Char('?') => self.shows_help = true,
            KeyCode::Char('t') => self.next_theme(),
            KeyCode::Char('z') => self.camera.next_zoom(),
            _ if self.game.is_some() => self.press_in_game(key),
            KeyCode::Char('a') => return self.next_algorithm(),
            KeyCode::Char('l') => {
                return self.change_request(|request| request.has_loops = !request.has_loops);
            }
            KeyCode::Char('p') => self.start_game(),
            _ => self.press_in_animation(key),
        }
        self.follow_slime();
        None
    }

    fn press_in_animation(&mut self, key: KeyCode) {
        match (key, &mut self.playback) {
            (KeyCode::Char('s'), Some(playback)) => {
                self.shows_solution = !self.shows_solution;
                playback.show_solution(self.shows_solution);
            }
            (KeyCode::Char('S'), Some(playback)) => {
                self.solver =
                    *next_in_cycle(Solver::ALL, |&solver| solver == self.solver).unwrap_or(&self.solver);
                self.shows_solution = true;
                playback.solve_with(self.solver);
            }
            (KeyCode::Char(' '), _) => self.is_paused = !self.is_paused,
            (KeyCode::Char('.'), _) => {
                self.is_paused = true;
                self.step(1);
            }
            (KeyCode::Char('+' | '='), _) => self.speed = (self.speed * 2.0).min(FASTEST),
            (KeyCode::Char('-' | '_'), _) => self.speed = (self.speed / 2.0).max(1.0 / FASTEST),
            (KeyCode::Enter, _) => self.step(usize::MAX),
            _ => {
                if let Some(direction) = arrow_direction(key) {
                    self.camera.pan(direction);
                }
            }
        }
    }

    fn step(&mut self, steps: usize) {
        if let Some(playback) = &mut self.playback {
            playback.step(steps);
        }
        if let Some(wrong) = &mut self.wrong {
            wrong.step(steps);
        }
    }

    fn press_in_game(&mut self, key: KeyCode) {
        let Some(game) = &mut self.game else { return };
        let Some(maze) = self.playback.as_ref().and_then(|playback| playback.maze.as_square()) else {
            return;
        };
        let key = match key {
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            other => other,
        };
        if let Some(direction) = arrow_direction(key).or_else(|| letter_direction(key)) {
            self.message = game.go(maze, direction);
            return;
        }
        match key {
            KeyCode::Char(' ') => {
                let has_way_out = game.show_hint(maze);
                if !has_way_out {
                    self.message = Some("there is no way out from here".into());
                }
            }
            KeyCode::Char('f') => game.has_fog = !game.has_fog,
            KeyCode::Char('r') => self.start_game(),
            KeyCode::Esc => {
                self.game = None;
                self.camera.stays_close = false;
            }
            _ => {}
        }
    }

    fn next_theme(&mut self) {
        let for_screens: Vec<_> = THEMES.into_iter().filter(Theme::is_for_screens).collect();
        let next = *next_in_cycle(&for_screens, |theme| theme.name == self.theme.name).unwrap_or(&THEMES[0]);
        // The theme that the user started with comes back with any colours of the user's own.
        self.theme = if next.name == self.style.theme.name { self.style.theme } else { next };
    }
}

fn arrow_direction(key: KeyCode) -> Option<Direction> {
    match key {
        KeyCode::Up => Some(Direction::North),
        KeyCode::Right => Some(Direction::East),
        KeyCode::Down => Some(Direction::South),
        KeyCode::Left => Some(Direction::West),
        _ => None,
    }
}

/// The game is also steered with WASD, and with the hjkl of vi.
fn letter_direction(key: KeyCode) -> Option<Direction> {
    match key.as_char()? {
        'w' | 'k' => Some(Direction::North),
        'd' | 'l' => Some(Direction::East),
        's' | 'j' => Some(Direction::South),
        'a' | 'h' => Some(Direction::West),
        _ => None,
    }
}
