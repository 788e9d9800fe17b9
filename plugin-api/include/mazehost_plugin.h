/* mazehost plugin ABI 1.0, for C. MIT OR Apache-2.0.
 *
 * A plugin is a shared library that exports one data symbol, `mazehost_plugin`. The helpers below
 * draw the same random numbers as their Rust namesakes, so one algorithm gives one maze in both. */
#ifndef MAZEHOST_PLUGIN_H
#define MAZEHOST_PLUGIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MH_ABI_MAJOR 1
#define MH_LAYOUT 1

/* The grid has one byte for each cell, row by row. Cell (x, y) is byte (y + 1) * (width + 1) + x + 1,
 * and solid bytes surround the cells, so each cell has four neighbours in the buffer. The low four
 * bits are its open passages, one for each direction. The two top bits are the plugin's own. */
typedef uint32_t mh_cell;
enum { MH_PASSAGES = 0x0F, MH_SOLID = 0x10, MH_VISITED = 0x20 };

/* A direction. In a set of directions, each is the bit 1 << direction. */
enum { MH_NORTH, MH_EAST, MH_SOUTH, MH_WEST };

/* The kinds of step in the log. From 16 up they are hints, which change no wall. */
enum { MH_CARVE = 1, MH_BUILD = 2, MH_OPEN_ALL = 3, MH_CURSOR = 16, MH_FRONTIER = 17 };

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

enum { MH_FLAG, MH_INTEGER, MH_NUMBER, MH_CHOICE };

/* What users can set with --opt NAME=VALUE. The host checks values against it. */
typedef struct mh_option {
    const char *name, *help;
    uint32_t kind;
    double default_value, min, max; /* The range is for MH_INTEGER and MH_NUMBER. */
    const char *const *choices;     /* For MH_CHOICE: words, ending with NULL. */
} mh_option;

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
} mh_plugin;

/* Starts the initialiser of `mazehost_plugin`. */
#define MH_PLUGIN_HEADER .size = sizeof(mh_plugin), .abi_major = MH_ABI_MAJOR, .layout = MH_LAYOUT

__attribute__((visibility("default"))) extern const mh_plugin mazehost_plugin;

static inline mh_cell mh_at(const mh_job *job, uint32_t x, uint32_t y) {
    return (y + 1) * (job->width + 1) + x + 1;
}

static inline int mh_opposite(int dir) { return dir ^ 2; }

static inline mh_cell mh_step(const mh_job *job, mh_cell cell, int dir) {
    const mh_cell distance = dir & 1 ? 1 : job->width + 1;
    return dir == MH_EAST || dir == MH_SOUTH ? cell + distance : cell - distance;
}

/* The directions whose neighbour has `wanted` in the bits of `mask`. */
static inline unsigned mh_neighbours_where(const mh_job *job, mh_cell cell, int mask, int wanted) {
    unsigned dirs = 0;
    for (int dir = 0; dir < 4; dir++)
        dirs |= (unsigned)((job->cells[mh_step(job, cell, dir)] & mask) == wanted) << dir;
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

/* Adds a step to the log, if there is one. Call it yourself only for hints and MH_OPEN_ALL. */
static inline void mh_record(const mh_job *job, int kind, mh_cell cell, int dir) {
    if (job->record) job->record(job->log, (uint8_t)kind, cell, (uint8_t)dir);
}

/* Removes the wall between `cell` and its neighbour, visits both, and returns the neighbour. */
static inline mh_cell mh_carve(mh_job *job, mh_cell cell, int dir) {
    const mh_cell next = mh_step(job, cell, dir);
    job->cells[cell] |= (uint8_t)(MH_VISITED | 1 << dir);
    job->cells[next] |= (uint8_t)(MH_VISITED | 1 << mh_opposite(dir));
    mh_record(job, MH_CARVE, cell, dir);
    return next;
}

/* Builds the wall between `cell` and its neighbour. */
static inline void mh_build(mh_job *job, mh_cell cell, int dir) {
    job->cells[cell] &= (uint8_t)~(1 << dir);
    job->cells[mh_step(job, cell, dir)] &= (uint8_t)~(1 << mh_opposite(dir));
    mh_record(job, MH_BUILD, cell, dir);
}

__extension__ typedef unsigned __int128 mh_wide;

/* 64 random bits. */
static inline uint64_t mh_bits(mh_job *job) {
    job->random += UINT64_C(0x2D358DCCAA6C78A5);
    const mh_wide product = (mh_wide)job->random * (job->random ^ UINT64_C(0x8BB84B93962EACC9));
    return (uint64_t)(product >> 64) ^ (uint64_t)product;
}

/* A number from 0 up to, but not including, `bound`. */
static inline uint64_t mh_below(mh_job *job, uint64_t bound) {
    return (uint64_t)((mh_wide)mh_bits(job) * bound >> 64);
}

/* True with the given probability, from 0 to 1. */
static inline bool mh_chance(mh_job *job, double probability) {
    return (double)(mh_bits(job) >> 11) < probability * (double)(UINT64_C(1) << 53);
}

/* One of `dirs`, each as likely as the next, or -1 if there are none. */
static inline int mh_pick(mh_job *job, unsigned dirs) {
    if (!dirs) return -1;
    for (int skip = (int)mh_below(job, 12) % __builtin_popcount(dirs); skip > 0; skip--) dirs &= dirs - 1;
    return __builtin_ctz(dirs);
}

#ifdef __cplusplus
}
#endif
#endif
