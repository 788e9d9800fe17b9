//! The flags with which `batch` and `book` keep only some of the mazes that they make.

use mazehost_core::generate::Filter;

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub(super) struct FilterFlags {
    /// Keep only mazes whose shortest path has at least this many moves
    #[arg(long, value_name = "MOVES", value_parser = amount)]
    min_length: Option<usize>,

    /// Keep only mazes whose shortest path has at most this many moves
    #[arg(long, value_name = "MOVES", value_parser = amount)]
    max_length: Option<usize>,

    /// Keep only mazes of at least this difficulty, as `mazehost stats` gives it
    #[arg(long, value_name = "N", value_parser = amount)]
    min_difficulty: Option<usize>,
}

impl FilterFlags {
    pub fn filter(&self) -> Filter {
        let mut filter = Filter::default();
        filter.min_length = self.min_length;
        filter.max_length = self.max_length;
        filter.min_difficulty = self.min_difficulty;
        filter
    }
}

fn amount(text: &str) -> Result<usize, &'static str> {
    text.parse().map_err(|_| "use a whole number, such as 100")
}
