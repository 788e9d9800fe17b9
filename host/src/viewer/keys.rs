//! What each key does, and the help that says so.

use crossterm::event::KeyCode;
use mazehost_core::draw::{THEMES, Theme};
use mazehost_core::generate::seed;
use mazehost_core::{Direction, Solver};

use super::playback::Playback;
use super::state::{Effect, Viewer, after};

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
q       quit, and write the maze to any output";

const KEYS: &str = "? help  a algorithm  g new  s solution  l loops  t theme  p play";
const GAME_KEYS: &str = "? help  arrows move  space hint  f fog  r again  g new  Esc back";

impl Viewer {
    /// Every key that works just now.
    pub(super) fn help(&self) -> &'static str {
        if self.game.is_some() { GAME_HELP } else { HELP }
    }

    /// The keys that matter most just now.
    pub(super) fn key_line(&self) -> String {
        let caption =
            self.shown.as_ref().filter(|_| self.is_paused).and_then(|(playback, _)| playback.caption());
        match (self.game.is_some(), self.camera.is_cropped(), caption) {
            (true, false, _) => GAME_KEYS.into(),
            (true, true, _) => "? help  cropped: the view follows you, z zooms  space hint".into(),
            (false, _, Some(caption)) => format!("? help  it {caption}  . step"),
            (false, true, _) => "? help  cropped: arrows pan, z zooms  a algorithm  g new  p play".into(),
            (false, false, _) => KEYS.into(),
        }
    }

    pub(super) fn press(&mut self, key: KeyCode) -> Option<Effect> {
        self.message = None;
        if std::mem::take(&mut self.shows_help) && matches!(key, KeyCode::Esc | KeyCode::Char('?')) {
            return None;
        }
        match key {
            KeyCode::Char('q') => return Some(Effect::Quit),
            KeyCode::Char('g') => return self.reorder(|order| order.seed = seed::fresh()),
            KeyCode::Char('?') => self.shows_help = true,
            KeyCode::Char('t') => self.next_theme(),
            KeyCode::Char('z') => self.camera.next_zoom(),
            _ if self.game.is_some() => self.press_in_game(key),
            KeyCode::Char('a') => return self.next_algorithm(),
            KeyCode::Char('l') => return self.reorder(|order| order.has_loops = !order.has_loops),
            KeyCode::Char('p') => self.start_game(),
            _ => self.press_in_animation(key),
        }
        self.game.iter().for_each(|game| self.camera.follow(game.slime_tile()));
        None
    }

    fn press_in_animation(&mut self, key: KeyCode) {
        match (key, &mut self.shown) {
            (KeyCode::Char('s'), Some((playback, _))) => {
                self.shows_solution = !self.shows_solution;
                playback.show_solution(self.shows_solution);
            }
            (KeyCode::Char('S'), Some((playback, _))) => {
                self.solver = *after(Solver::ALL, |&solver| solver == self.solver).unwrap_or(&self.solver);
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
            _ => arrow(key).into_iter().for_each(|direction| self.camera.pan(direction)),
        }
    }

    fn step(&mut self, steps: usize) {
        self.shown.iter_mut().for_each(|(playback, _)| playback.step(steps));
        self.wrong.iter_mut().for_each(|(wrong, _)| wrong.step(steps));
    }

    fn press_in_game(&mut self, key: KeyCode) {
        let (Some(game), Some((Playback { maze, .. }, _))) = (&mut self.game, &self.shown) else { return };
        let Some(maze) = maze.as_square() else { return };
        let letter = key.as_char().map(|letter| letter.to_ascii_lowercase());
        let steered = ["wk", "dl", "sj", "ah"]
            .iter()
            .position(|keys| letter.is_some_and(|letter| keys.contains(letter)));
        match (arrow(key).or(steered.map(|at| Direction::ALL[at])), letter) {
            (Some(direction), _) => game.go(maze, direction),
            (_, Some(' ')) => {
                self.message = (!game.show_hint(maze)).then(|| "there is no way out from here".into());
            }
            (_, Some('f')) => game.has_fog = !game.has_fog,
            (_, Some('r')) => self.start_game(),
            _ if key == KeyCode::Esc => (self.game, self.camera.stays_close) = (None, false),
            _ => {}
        }
    }

    fn next_theme(&mut self) {
        let for_screens: Vec<_> = THEMES.into_iter().filter(Theme::is_for_screens).collect();
        let next = *after(&for_screens, |theme| theme.name == self.theme.name).unwrap_or(&THEMES[0]);
        self.theme = if next.name == self.style.theme.name { self.style.theme } else { next };
    }
}

fn arrow(key: KeyCode) -> Option<Direction> {
    [KeyCode::Up, KeyCode::Right, KeyCode::Down, KeyCode::Left]
        .iter()
        .position(|&arrow| arrow == key)
        .map(|at| Direction::ALL[at])
}
