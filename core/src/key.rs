//! The keys by which code names a setting, as in a problem and its remedies.
//!
//! A misspelt constant doesn't compile, and a test checks that the program has a flag for each. So no
//! remedy can advise a setting that doesn't exist. A setting that no code names needs no constant.

macro_rules! keys {
    ($($constant:ident = $key:literal,)+) => {
        $(pub const $constant: &str = $key;)+

        pub const ALL: &[&str] = &[$($constant),+];
    };
}

keys! {
    // Keys of a config.
    ADD = "add",
    ALGO = "algo",
    AUTHOR = "author",
    BALL_MM = "ball_mm",
    BASE_MM = "base_mm",
    BLOCK = "block",
    BRAID = "braid",
    CELL_MM = "cell_mm",
    CELL_SIZE = "cell_size",
    CROSSINGS = "crossings",
    CUT = "cut",
    DOORS = "doors",
    ENTRY = "entry",
    EXIT = "exit",
    FLOORS = "floors",
    FONT = "font",
    FORMAT = "format",
    GOAL_PICTURE = "goal_picture",
    GRID = "grid",
    HANDOUT = "handout",
    HEATMAP = "heatmap",
    HEIGHT = "height",
    HEIGHT_MM = "height_mm",
    LOOPS = "loops",
    MASK = "mask",
    MASK_AT = "mask_at",
    MASK_INVERT = "mask_invert",
    MASK_SCALE = "mask_scale",
    OUTLINE = "outline",
    OUTPUT_FILE = "output_file",
    PAPER = "paper",
    PASSAGE_TILES = "passage_tiles",
    PERFECT = "perfect",
    PLUGINS = "plugins",
    POSTER = "poster",
    RINGS = "rings",
    RULES = "rules",
    SANDBOX = "sandbox",
    SEED = "seed",
    SOLUTION = "solution",
    START_PICTURE = "start_picture",
    THEME = "theme",
    TILESET = "tileset",
    TIMEOUT = "timeout",
    WALL_MM = "wall_mm",
    WALL_TILES = "wall_tiles",
    WALL_WIDTH = "wall_width",
    WIDTH = "width",
    WINDOW = "window",

    // Settings that only a command or a front end has.
    CONFIG = "config",
    COUNT = "count",
    FROM = "from",
    GUTTER = "gutter",
    MARGIN = "margin",
    MAX_DRAWS = "max_draws",
    MAX_LENGTH = "max_length",
    MIN_DIFFICULTY = "min_difficulty",
    MIN_LENGTH = "min_length",
    OPT = "opt",
    PER_PAGE = "per_page",
    SHARD = "shard",
    SIZE = "size",
    SIZES = "sizes",
    SPLIT = "split",
    UNIQUE = "unique",
    WALL = "wall",
}

// Settings of a book, which only the library's own remedies name.
#[cfg(feature = "formats")]
pub(crate) const DIFFICULTY: &str = "difficulty";
pub(crate) const RAMP: &str = "ramp";
