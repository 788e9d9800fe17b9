/* mazehost plugin ABI 1.2, for C and C++. MIT OR Apache-2.0.
 *
 * A plugin is a shared library that exports one data symbol, `mazehost_plugin`. Compiled beside
 * mazehost_wasm.c, the same source is a .wasm. The helpers below
 * draw the same random numbers as their Rust namesakes, so one algorithm gives one maze in both.
 * They need no library, and all work in a host of ABI 1.0. Only MH_CARVE_1_1 and MH_CARVE_1_2,
 * and the helpers that take extras, need a later host.
 *
 * The cells may be squares, hexagons or any other shape. An algorithm that takes its directions from
 * the helpers works on them all. One that names a direction is declined on any but squares. */
#ifndef MAZEHOST_PLUGIN_H
#define MAZEHOST_PLUGIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MH_ABI_MAJOR 1
#define MH_ABI_MINOR 2
#define MH_LAYOUT 1
#define MH_LINKED_LAYOUT 2 /* A job has this on every grid but the square one. */

/* A field that is left out is zero, and a plugin must not start to warn when one is appended. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

/* MH_ONCE lets every file of a plugin define the same variable. */
#ifdef _WIN32
#define MH_EXPORT __declspec(dllexport)
#define MH_ONCE __declspec(selectany)
#else
#define MH_EXPORT __attribute__((visibility("default")))
#define MH_ONCE __attribute__((weak))
#endif

/* The grid has one byte for each cell, row by row. Cell (x, y) is byte (y + 1) * (width + 1) + x + 1,
 * and solid bytes surround the cells, so each square has four neighbours in the buffer. The low four
 * bits are its open passages, one for each direction. The two top bits are the plugin's own.
 * On other grids the low bits say only whether it has any passage, and mh_passages says which. */
typedef uint32_t mh_cell;
enum { MH_PASSAGES = 0x0F, MH_SOLID = 0x10, MH_VISITED = 0x20 };

/* A direction. In a set of directions, each is the bit 1 << direction. */
enum { MH_NORTH, MH_EAST, MH_SOUTH, MH_WEST };

/* Other grids have no compass. Their directions are eight slots, numbered apart from it so that the
 * helpers can tell when an algorithm names a direction. Every direction is below MH_DIR_LIMIT. */
enum { MH_MOST_NEIGHBOURS = 8, MH_FIRST_SLOT = 8, MH_DIR_LIMIT = 16 };

/* The kinds of step in the log. From 16 up they are hints, which change no wall. */
enum {
    MH_CARVE = 1,
    MH_BUILD = 2,
    MH_OPEN_ALL = 3,
    MH_CURSOR = 16,   /* The walker is now at the cell. */
    MH_FRONTIER = 17, /* The cell is waiting for its turn. */
    MH_REJECTED = 18, /* The cell's wall in that direction was tried, and stays. */
    MH_SCAN = 19,     /* A scan looks at the cell. */
    MH_TRAIL = 20,    /* The walker's trail grows to the cell. */
    MH_ERASED = 21,   /* The cell was part of a loop in the trail, and is as if never reached. */
    MH_POPPED = 22,   /* The cell leaves the trail, as the algorithm is done with it. */
    MH_REACHED = 23,  /* The cell is part of the maze, though no passage leads to it yet. */
    MH_GROUP = 24,    /* The cell takes the colour of a group, from 1 to 7 in place of a direction. 0 is none. */
    MH_LETTERS = 25,  /* This and the next two are for mh_explain and mh_name_groups. */
    MH_CAPTION = 26,
    MH_GROUPS_NAME = 27
};

/* One maze to carve. The host owns it, and its pointers live until `carve` returns. */
typedef struct mh_job {
    uint32_t layout;
    uint32_t width, height;
    mh_cell entry;
    uint32_t cell_count; /* Open cells, which are all connected. */
    uint32_t option_count;
    uint8_t *cells;        /* (height + 2) * (width + 1) + 1 bytes. */
    const double *options; /* In declared order. A flag is 0 or 1, and a choice its position. */
    uint64_t random;       /* The state of the random stream. */
    /* NULL unless the host is animating. Call it on the calling thread only. */
    void (*record)(void *log, uint8_t kind, mh_cell cell, uint8_t dir);
    void *log;
} mh_job;

/* For the helpers alone. On a linked grid the job's `log` points to this, so a copy of a job has it too. */
typedef struct mh_links {
    const uint32_t *shapes;                       /* Each cell's place in `offsets`. */
    const int32_t (*offsets)[MH_MOST_NEIGHBOURS]; /* From a cell to the neighbour in each slot, or 0. */
    uint8_t *passages;                            /* For each cell, a bit for each slot. */
    void (*demand_squares)(void);                 /* Declines the grid. It unwinds, out of `carve`. */
    uint64_t idle_draws;                          /* Draws below 4 since the last step. */
} mh_links;

/* A thing in a cell. A "lock" can be entered only after a "key" with the same text, and a "label" is
 * drawn as its text. Any other kind is passed on to the user as it is. */
typedef struct mh_item {
    const char *kind, *text; /* In UTF-8. The text is one line, and yours may be NULL for none. */
    mh_cell cell;            /* Its top left cell, if it has a size. */
    uint32_t width, height;  /* The cells that it covers, as a room does, or 0 and 0. */
} mh_item;

/* The bits of `state` in the extras. An end is free if the user has not named it. */
enum { MH_ENTRY_IS_FREE = 1, MH_EXIT_IS_FREE = 2, MH_IS_TILE_MAP = 4 };

/* For the helpers alone: what they tell the host. */
enum { MH_TOLD_ENTRY = 1, MH_TOLD_EXIT = 2, MH_TOLD_ITEM = 3 };

/* What ABI 1.1 and 1.2 add to a job. The host owns it, and its pointers live as long as the job's. */
typedef struct mh_extras {
    uint32_t size;     /* Later versions append fields. Read only those that this covers. */
    mh_cell exit;      /* 0 if it is to be the farthest cell, which is found after carving. */
    uint32_t declined; /* Set by mh_decline. */
    uint32_t text_count;
    const char *const *texts; /* The text options in declared order, in UTF-8. None is NULL. */
    const void *reserved[2];
    uint32_t reserved_count;

    /* Since 1.2, for a function that is set with MH_CARVE_1_2. No pointer is NULL. */
    void (*tell)(void *listener, uint32_t what, const mh_item *item); /* For the helpers alone. */
    void *listener;
    const mh_cell *exits;    /* Those that were named. For an add-on, those of its maze. */
    const uint8_t *pictures; /* See mh_picture. */
    const mh_cell *solution; /* For an add-on, from the entry to an exit. It fetches any keys. */
    const mh_item *items;    /* For an add-on, those that were placed before it began. */
    uint32_t exit_count, picture_count, solution_len, item_count;
    uint32_t state;
} mh_extras;

enum { MH_FLAG, MH_INTEGER, MH_NUMBER, MH_CHOICE };

/* What users can set with --opt NAME=VALUE. The host checks values against it. */
typedef struct mh_option {
    const char *name, *help;
    uint32_t kind;
    double default_value, min, max; /* The range is for MH_INTEGER and MH_NUMBER. */
    const char *const *choices;     /* For MH_CHOICE: words, ending with NULL. */
} mh_option;

/* An option whose value is any one line. */
typedef struct mh_text_option {
    const char *name, *help;
    const char *default_value; /* NULL stands for "". */
} mh_text_option;

/* What a plugin may declare about itself, as bits. */
enum {
    /* Its maze may have loops, rooms and cells that stay solid. The entry must still reach the
     * exit, and every cell that has a passage. */
    MH_MAY_MAKE_LOOPS = 1,
    /* Its exit is the cell farthest from the entry, unless the user names one. */
    MH_EXIT_IS_FARTHEST = 2,
    /* It counts on four neighbours, or works out their places itself, so it is offered only squares. */
    MH_NEEDS_SQUARES = 0x20000,
    /* It calls mh_choose_entry or mh_choose_exit. If it chooses no exit, that is the farthest cell. */
    MH_CHOOSES_ENDS = 0x40000,
    /* It makes a tile map of squares, with mh_set_floor. Only the exits need be in reach of the entry. */
    MH_MAKES_TILE_MAP = 0x80000,
    /* It is an add-on: its cells hold a finished maze. With MH_MAY_MAKE_LOOPS, it may open loops in a
     * perfect one or make cells solid. */
    MH_ADD_ON = 0x100000,
    /* The default mask, a solid 42, doesn't suit it. It gets a mask only if the user asks for one. */
    MH_NO_DEFAULT_MASK = 0x200000,
    /* The host would spoil its maze by opening loops, or the crossings of a weave, and so opens neither. */
    MH_WALLS_ARE_FINAL = 0x400000
};

/* Its strings are UTF-8. They, and all it points to, live as long as the library is loaded. */
typedef struct mh_plugin {
    uint32_t size; /* Later versions append fields, and read only those that this covers. */
    uint32_t abi_major, layout;
    uint32_t may_leave_forest; /* 1 asks the host to join the trees that a mask cuts apart. */
    const char *summary;       /* One line. */
    const char *description;   /* A few sentences, or NULL. */
    const mh_option *options;  /* Ending with one whose name is NULL; or NULL for none. */
    /* Carves a spanning tree of the open cells, with no randomness but the job's. Returns NULL, or
     * a static message if it could not. The host may call it from several threads at once. */
    const char *(*carve)(mh_job *job);

    /* Since 1.1. A host that knows `carve_1_1` calls it in place of `carve`, on the same terms.
     * The fields after it may be set only together with it, but for the usual size and the traits
     * MH_NEEDS_SQUARES and MH_NO_DEFAULT_MASK. */
    const char *(*carve_1_1)(mh_job *job, mh_extras *extras);
    uint32_t traits;                    /* The bits above, or 0. */
    const mh_text_option *text_options; /* Ending with one whose name is NULL; or NULL for none. */

    /* Since 1.2. It is called in place of both functions above. A plugin needs it for items, for
     * `pictures`, and for MH_CHOOSES_ENDS, MH_MAKES_TILE_MAP, MH_ADD_ON and MH_WALLS_ARE_FINAL. */
    const char *(*carve_1_2)(mh_job *job, mh_extras *extras);
    const char *const *pictures;        /* The names of the text options that are pictures, and NULL. */
    uint32_t usual_width, usual_height; /* Its size if the user gives none, or 0 and 0. */
} mh_plugin;

/* Starts the initialiser of `mazehost_plugin`. */
#define MH_PLUGIN_HEADER .size = sizeof(mh_plugin), .abi_major = MH_ABI_MAJOR, .layout = MH_LAYOUT

/* Takes the place of `.carve = ...`, for a function that takes extras too. */
#define MH_CARVE_1_1(function) .carve = mh_refuse_old_host, .carve_1_1 = function

/* The same, for a function that uses what ABI 1.2 adds. C++ wants the fields in order, so there `.traits`
 * must stand between the two halves of this. */
#define MH_CARVE_1_2(function) MH_REFUSE_OLD_HOSTS, .carve_1_2 = function
#define MH_REFUSE_OLD_HOSTS .carve = mh_refuse_host_1_0, .carve_1_1 = mh_refuse_host_1_1

MH_EXPORT extern const mh_plugin mazehost_plugin;

/* For mh_check_slot alone. A host of ABI 1.1 sets it when it loads the plugin. It never returns: it
 * unwinds the stack, out of `carve`. */
typedef void (*mh_bad_dir_fn)(const char *helper, int dir, uint32_t x, uint32_t y);
MH_EXPORT MH_ONCE extern mh_bad_dir_fn mazehost_bad_dir;
MH_EXPORT MH_ONCE mh_bad_dir_fn mazehost_bad_dir = NULL;

/* Tells the host that these helpers can read a linked grid. */
MH_EXPORT MH_ONCE extern int mazehost_knows_grids;
MH_EXPORT MH_ONCE int mazehost_knows_grids = 1;

static inline const char *mh_refuse_old_host(mh_job *job) {
    (void)job;
    return "it needs plugin ABI 1.1, and this host has 1.0; upgrade mazehost";
}

/* For MH_CARVE_1_2 alone: tells a host of this version what it lacks. */
#define MH_LACK(purpose, version) "it needs plugin ABI 1.2 " purpose ", and this host has " version "; upgrade mazehost"
#define MH_REFUSAL(version)                                                                              \
    (mazehost_plugin.traits & MH_ADD_ON            ? MH_LACK("to be an add-on", version)                 \
     : mazehost_plugin.traits & MH_MAKES_TILE_MAP  ? MH_LACK("to make a tile map", version)              \
     : mazehost_plugin.pictures                    ? MH_LACK("to take a picture", version)               \
     : mazehost_plugin.traits & MH_CHOOSES_ENDS    ? MH_LACK("to choose its own ends", version)          \
     : mazehost_plugin.traits & MH_WALLS_ARE_FINAL ? MH_LACK("to keep its walls as they are", version)   \
                                                   : MH_LACK("to place items", version))

static inline const char *mh_refuse_host_1_0(mh_job *job) {
    (void)job;
    return MH_REFUSAL("1.0");
}

static inline const char *mh_refuse_host_1_1(mh_job *job, mh_extras *extras) {
    (void)job;
    (void)extras;
    return MH_REFUSAL("1.1");
}

/* `return mh_decline(extras, "it needs an even width");` tells the user why this grid won't do.
 * That is no failure of the plugin. */
static inline const char *mh_decline(mh_extras *extras, const char *reason) {
    extras->declined = 1;
    return reason;
}

/* Whether the cells are plain squares in rows, so that the compass directions mean something. */
static inline bool mh_is_square(const mh_job *job) {
    return __builtin_expect(job->layout != MH_LINKED_LAYOUT, 1);
}

static inline mh_links *mh_links_of(const mh_job *job) { return (mh_links *)job->log; }

static inline mh_cell mh_at(const mh_job *job, uint32_t x, uint32_t y) {
    return (y + 1) * (job->width + 1) + x + 1;
}

/* The column and the row of a cell, from 0. */
static inline uint32_t mh_x(const mh_job *job, mh_cell cell) { return cell % (job->width + 1) - 1; }
static inline uint32_t mh_y(const mh_job *job, mh_cell cell) { return cell / (job->width + 1) - 1; }

/* How many items a table needs if cells are to index it. Each cell is below this. */
static inline size_t mh_table_size(const mh_job *job) {
    return ((size_t)job->height + 2) * (job->width + 1) + 1;
}

/* For the helpers alone: what they do on a linked grid. It is kept out of line, so that they stay
 * small enough to be inlined, and square grids pay next to nothing for it. */
#define MH_APART static __attribute__((noinline, unused))

MH_APART void mh_check_slot(const mh_job *job, const char *helper, mh_cell cell, int dir) {
    if (!mh_is_square(job)) {
        if (dir >= MH_FIRST_SLOT && dir < MH_DIR_LIMIT) return;
        if (dir >= MH_NORTH && dir <= MH_WEST) mh_links_of(job)->demand_squares();
    }
    if (mazehost_bad_dir) mazehost_bad_dir(helper, dir, mh_x(job, cell), mh_y(job, cell));
    __builtin_trap();
}

/* Where a slot has no link, this is cell 0, which is solid. */
MH_APART mh_cell mh_linked_step(const mh_job *job, const char *helper, mh_cell cell, int dir) {
    mh_check_slot(job, helper, cell, dir);
    mh_links *const links = mh_links_of(job);
    const int32_t offset = links->offsets[links->shapes[cell]][dir - MH_FIRST_SLOT];
    links->idle_draws = 0;
    return offset ? cell + (mh_cell)offset : 0;
}

MH_APART unsigned mh_linked_where(const mh_job *job, mh_cell cell, int mask, int wanted) {
    const int32_t *const offsets = mh_links_of(job)->offsets[mh_links_of(job)->shapes[cell]];
    unsigned slots = 0;
    for (int slot = 0; slot < MH_MOST_NEIGHBOURS; slot++) {
        const int flags = job->cells[cell + (mh_cell)offsets[slot]];
        slots |= (unsigned)((offsets[slot] != 0) & ((flags & mask) == wanted)) << slot;
    }
    return slots << MH_FIRST_SLOT;
}

/* Opens or closes this cell's side of some walls. */
MH_APART void mh_linked_set(mh_job *job, mh_cell cell, unsigned dirs, bool is_open) {
    uint8_t *const passages = mh_links_of(job)->passages + cell;
    const unsigned slots = is_open ? *passages | dirs >> MH_FIRST_SLOT : *passages & ~(dirs >> MH_FIRST_SLOT);
    *passages = (uint8_t)slots;
    job->cells[cell] = (uint8_t)((job->cells[cell] & ~(unsigned)MH_PASSAGES) | ((slots | slots >> 4) & MH_PASSAGES));
}

/* Opens or closes a wall from both sides, and returns the neighbour. Opening visits both cells. */
MH_APART mh_cell mh_linked_wall(mh_job *job, mh_cell cell, int dir, bool is_open) {
    const mh_cell next = mh_linked_step(job, is_open ? "mh_carve" : "mh_build", cell, dir);
    mh_linked_set(job, cell, 1u << dir, is_open);
    mh_linked_set(job, next, 1u << (dir ^ 2), is_open);
    if (is_open) job->cells[cell] |= MH_VISITED, job->cells[next] |= MH_VISITED;
    if (job->record) job->record(job->log, is_open ? MH_CARVE : MH_BUILD, cell, (uint8_t)dir);
    return next;
}

/* A plugin that draws from the compass until it finds a way would never find one. */
MH_APART void mh_linked_draw_of_four(const mh_job *job) {
    if (++mh_links_of(job)->idle_draws > 16 * mh_table_size(job) + 100000) mh_links_of(job)->demand_squares();
}

/* Whether the cells are squares and `dir` is one of their directions. If not, the functions above
 * take over, and end the carving if `dir` is no direction, such as the -1 of mh_pick. */
static inline bool mh_is_compass(const mh_job *job, int dir) {
    return __builtin_expect(mh_is_square(job) && dir >= MH_NORTH && dir <= MH_WEST, 1);
}

static inline int mh_opposite(int dir) { return dir ^ 2; }

/* The lowest of `dirs`, or -1 if there are none. `dirs &= dirs - 1` then takes it out of the set. */
static inline int mh_first(unsigned dirs) { return dirs ? __builtin_ctz(dirs) : -1; }

static inline mh_cell mh_square_step(const mh_job *job, mh_cell cell, int dir) {
    const mh_cell distance = dir & 1 ? 1 : job->width + 1;
    return dir == MH_EAST || dir == MH_SOUTH ? cell + distance : cell - distance;
}

static inline mh_cell mh_step(const mh_job *job, mh_cell cell, int dir) {
    return mh_is_compass(job, dir) ? mh_square_step(job, cell, dir) : mh_linked_step(job, "mh_step", cell, dir);
}

/* The directions whose neighbour has `wanted` in the bits of `mask`. */
static inline unsigned mh_neighbours_where(const mh_job *job, mh_cell cell, int mask, int wanted) {
    if (!mh_is_square(job)) return mh_linked_where(job, cell, mask, wanted);
    unsigned dirs = 0;
    for (int dir = 0; dir < 4; dir++)
        dirs |= (unsigned)((job->cells[mh_square_step(job, cell, dir)] & mask) == wanted) << dir;
    return dirs;
}

static inline unsigned mh_neighbours(const mh_job *job, mh_cell cell) {
    return mh_neighbours_where(job, cell, MH_SOLID, 0);
}

static inline unsigned mh_unvisited(const mh_job *job, mh_cell cell) {
    return mh_neighbours_where(job, cell, MH_SOLID | MH_VISITED, 0);
}

static inline unsigned mh_visited(const mh_job *job, mh_cell cell) {
    return mh_neighbours_where(job, cell, MH_VISITED, MH_VISITED);
}

/* The directions in which `cell` has no wall. */
static inline unsigned mh_passages(const mh_job *job, mh_cell cell) {
    if (mh_is_square(job)) return job->cells[cell] & MH_PASSAGES;
    return (unsigned)mh_links_of(job)->passages[cell] << MH_FIRST_SLOT;
}

/* Adds a step to the log, if there is one. Call it yourself only for hints. */
static inline void mh_record(const mh_job *job, int kind, mh_cell cell, int dir) {
    if (kind == MH_REJECTED && !mh_is_compass(job, dir)) mh_check_slot(job, "mh_record", cell, dir);
    if (job->record) job->record(job->log, (uint8_t)kind, cell, (uint8_t)dir);
}

/* Adds a text to the log at four bytes a step, and then the step that says what it is for. */
static inline void mh_record_text(const mh_job *job, const char *text, int purpose, uint32_t subject) {
    if (!job->record) return;
    while (*text) {
        uint32_t letters = 0;
        for (int shift = 0; shift < 32 && *text; shift += 8) letters |= (uint32_t)(uint8_t)*text++ << shift;
        mh_record(job, MH_LETTERS, letters, 0);
    }
    mh_record(job, purpose, subject, 0);
}

/* Gives the web page a caption, in UTF-8, for the steps of this kind from now on. An empty one brings
 * the page's own back. Call it once for each phase, and not for each step. */
static inline void mh_explain(const mh_job *job, int kind, const char *caption) {
    mh_record_text(job, caption, MH_CAPTION, (uint32_t)kind);
}

/* Says what the web page's legend calls the colours of MH_GROUP. */
static inline void mh_name_groups(const mh_job *job, const char *name) {
    mh_record_text(job, name, MH_GROUPS_NAME, 0);
}

/* Removes the wall between `cell` and its neighbour, visits both, and returns the neighbour. */
static inline mh_cell mh_carve(mh_job *job, mh_cell cell, int dir) {
    if (!mh_is_compass(job, dir)) return mh_linked_wall(job, cell, dir, true);
    const mh_cell next = mh_square_step(job, cell, dir);
    job->cells[cell] |= (uint8_t)(MH_VISITED | 1 << dir);
    job->cells[next] |= (uint8_t)(MH_VISITED | 1 << mh_opposite(dir));
    mh_record(job, MH_CARVE, cell, dir);
    return next;
}

/* Builds the wall between `cell` and its neighbour. */
static inline void mh_build(mh_job *job, mh_cell cell, int dir) {
    if (!mh_is_compass(job, dir)) {
        mh_linked_wall(job, cell, dir, false);
        return;
    }
    job->cells[cell] &= (uint8_t)~(1 << dir);
    job->cells[mh_square_step(job, cell, dir)] &= (uint8_t)~(1 << mh_opposite(dir));
    mh_record(job, MH_BUILD, cell, dir);
}

/* Removes every wall between two open cells, for algorithms that then build. */
static inline void mh_open_all(mh_job *job) {
    const mh_cell last = mh_at(job, job->width - 1, job->height - 1);
    for (mh_cell cell = mh_at(job, 0, 0); cell <= last; cell++) {
        if (job->cells[cell] & MH_SOLID) continue;
        if (mh_is_square(job)) job->cells[cell] |= (uint8_t)mh_neighbours(job, cell);
        else mh_linked_set(job, cell, mh_neighbours(job, cell), true);
    }
    mh_record(job, MH_OPEN_ALL, job->entry, MH_NORTH);
}

/* For the helpers alone. */
static inline void mh_tell(const mh_extras *extras, uint32_t what, const mh_item *item) {
    if (extras->size > offsetof(mh_extras, state)) extras->tell(extras->listener, what, item);
}

/* Makes `cell` the entry, and the job's `entry`, unless the user has named one. */
static inline void mh_choose_entry(mh_job *job, const mh_extras *extras, mh_cell cell) {
    const mh_item end = {NULL, NULL, cell, 0, 0};
    mh_tell(extras, MH_TOLD_ENTRY, &end);
    if (extras->size > offsetof(mh_extras, state) && extras->state & MH_ENTRY_IS_FREE) job->entry = cell;
}

/* Adds `cell` to the maze's exits, unless the user has named any. The extras stay as they are. */
static inline void mh_choose_exit(const mh_extras *extras, mh_cell cell) {
    const mh_item end = {NULL, NULL, cell, 0, 0};
    mh_tell(extras, MH_TOLD_EXIT, &end);
}

/* Puts an item in its cell, which must be floor in the finished maze. The host copies its strings. */
static inline void mh_place_item(const mh_extras *extras, const mh_item *item) { mh_tell(extras, MH_TOLD_ITEM, item); }

/* The same, for an item with no size. `text` may be NULL. */
static inline void mh_place(const mh_extras *extras, const char *kind, mh_cell cell, const char *text) {
    const mh_item item = {kind, text, cell, 0, 0};
    mh_place_item(extras, &item);
}

/* How much of each cell the picture at this place in `pictures` covers, from 0 to 255. Cells index it. */
static inline const uint8_t *mh_picture(const mh_job *job, const mh_extras *extras, uint32_t place) {
    return extras->pictures + place * mh_table_size(job);
}

/* Whether someone could stand in `cell`: it has a passage, or it is a floor tile of a tile map. */
static inline bool mh_is_floor(const mh_job *job, const mh_extras *extras, mh_cell cell) {
    return extras->state & MH_IS_TILE_MAP ? (job->cells[cell] & MH_VISITED) != 0 : mh_passages(job, cell) != 0;
}

/* Makes a tile of a tile map floor, or wall. The passages to the floor beside it follow. A generator
 * finds that every tile is wall at first. */
static inline void mh_set_floor(mh_job *job, mh_cell cell, bool is_floor) {
    if (job->cells[cell] & MH_SOLID) return;
    const unsigned passages = mh_passages(job, cell);
    if (is_floor) {
        if (!(job->cells[cell] & MH_VISITED)) mh_record(job, MH_REACHED, cell, 0);
        job->cells[cell] |= MH_VISITED;
        for (unsigned dirs = mh_visited(job, cell) & ~passages; dirs; dirs &= dirs - 1) mh_carve(job, cell, mh_first(dirs));
    } else {
        if (job->cells[cell] & MH_VISITED && !passages) mh_record(job, MH_ERASED, cell, 0);
        for (unsigned dirs = passages; dirs; dirs &= dirs - 1) mh_build(job, cell, mh_first(dirs));
        job->cells[cell] &= (uint8_t)~MH_VISITED;
    }
}

#define MH_NO_DISTANCE UINT32_MAX

/* Fills `distances` with the fewest moves to each cell from the nearest of `starts`, along the passages,
 * or with MH_NO_DISTANCE. Fills `order` with the cells that it reaches, nearest first, and returns
 * their number. Both tables are yours, with mh_table_size items. */
static inline size_t mh_distances(const mh_job *job, const mh_cell *starts, size_t start_count,
                                  uint32_t *distances, mh_cell *order) {
    size_t reached = 0;
    for (size_t left = mh_table_size(job); left > 0; left--) distances[left - 1] = MH_NO_DISTANCE;
    for (size_t at = 0; at < start_count; at++) {
        if (distances[starts[at]] != 0) order[reached++] = starts[at];
        distances[starts[at]] = 0;
    }
    for (size_t done = 0; done < reached; done++) {
        for (unsigned dirs = mh_passages(job, order[done]); dirs; dirs &= dirs - 1) {
            const mh_cell next = mh_step(job, order[done], mh_first(dirs));
            if (distances[next] != MH_NO_DISTANCE) continue;
            distances[next] = distances[order[done]] + 1;
            order[reached++] = next;
        }
    }
    return reached;
}

/* Sets track which cells are connected, in a table of yours with mh_table_size items. An item is
 * a cell's parent, or for a root, minus the size of its set. */
typedef int32_t mh_set;

/* Puts each cell in a set of its own. */
static inline void mh_sets_init(const mh_job *job, mh_set *sets) {
    for (size_t left = mh_table_size(job); left > 0; left--) sets[left - 1] = -1;
}

/* The cell that stands for the whole set of `cell`. */
static inline mh_cell mh_sets_find(mh_set *sets, mh_cell cell) {
    while (sets[cell] >= 0) {
        const mh_set parent = sets[cell];
        if (sets[parent] >= 0) sets[cell] = sets[parent];
        cell = (mh_cell)sets[cell];
    }
    return cell;
}

/* Merges the sets of `a` and `b`. Returns false if they were one set already. */
static inline bool mh_sets_join(mh_set *sets, mh_cell a, mh_cell b) {
    a = mh_sets_find(sets, a);
    b = mh_sets_find(sets, b);
    if (a == b) return false;
    const mh_cell larger = sets[a] <= sets[b] ? a : b, smaller = larger == a ? b : a;
    sets[larger] += sets[smaller];
    sets[smaller] = (mh_set)larger;
    return true;
}

__extension__ typedef unsigned __int128 mh_wide;

/* For the helpers alone: the high half of the product. */
static inline uint64_t mh_high_product(uint64_t a, uint64_t b) {
#ifdef __wasm__
    /* WebAssembly would call the compiler's own library for 128 bits, which is slower and may be missing. */
    const uint64_t a_low = (uint32_t)a, a_high = a >> 32, b_low = (uint32_t)b, b_high = b >> 32;
    const uint64_t first = a_high * b_low + (a_low * b_low >> 32);
    const uint64_t second = a_low * b_high + (uint32_t)first;
    return a_high * b_high + (first >> 32) + (second >> 32);
#else
    return (uint64_t)((mh_wide)a * b >> 64);
#endif
}

/* 64 random bits. */
static inline uint64_t mh_bits(mh_job *job) {
    job->random += UINT64_C(0x2D358DCCAA6C78A5);
    const uint64_t other = job->random ^ UINT64_C(0x8BB84B93962EACC9);
    return mh_high_product(job->random, other) ^ job->random * other;
}

/* A number from 0 up to, but not including, `bound`. */
static inline uint64_t mh_below(mh_job *job, uint64_t bound) {
    if (!mh_is_square(job) && bound == 4) mh_linked_draw_of_four(job);
    return mh_high_product(mh_bits(job), bound);
}

/* True half of the time. */
static inline bool mh_coin(mh_job *job) { return mh_bits(job) >> 63 != 0; }

/* True with the given probability, from 0 to 1. */
static inline bool mh_chance(mh_job *job, double probability) {
    return (double)(mh_bits(job) >> 11) < probability * (double)(UINT64_C(1) << 53);
}

/* One of `dirs`, each as likely as the next, or -1 if there are none. */
static inline int mh_pick(mh_job *job, unsigned dirs) {
    if (!dirs) return -1;
    /* This counts its bits in pairs, fours and bytes. With the builtin, a DLL would need one of MinGW's. */
    unsigned sums = dirs - (dirs >> 1 & 0x55555555u);
    sums = (sums & 0x33333333u) + (sums >> 2 & 0x33333333u);
    const int count = (int)(((sums + (sums >> 4)) & 0x0F0F0F0Fu) * 0x01010101u >> 24);
    int skip = mh_is_square(job) ? (int)mh_below(job, 12) % count : (int)mh_below(job, (uint64_t)count);
    for (; skip > 0; skip--) dirs &= dirs - 1;
    return __builtin_ctz(dirs);
}

/* Puts `count` items of `size` bytes each in random order. */
static inline void mh_shuffle(mh_job *job, void *items, size_t count, size_t size) {
    for (size_t last = 1; last < count; last++) {
        unsigned char *a = (unsigned char *)items + last * size;
        unsigned char *b = (unsigned char *)items + (size_t)mh_below(job, last + 1) * size;
        for (size_t at = 0; at < size; at++) {
            const unsigned char byte = a[at];
            a[at] = b[at];
            b[at] = byte;
        }
    }
}

#ifdef __cplusplus
}
#endif
#endif
