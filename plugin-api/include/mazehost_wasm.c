/* Makes a plugin in C or C++ into a .wasm. Compile this as C, beside your own files, as `make wasm` does; there is
 * nothing here to call or to change. MIT OR Apache-2.0.
 *
 * It turns `mazehost_plugin` into the exports of version 1 of the contract, and sends stdout and stderr to the
 * host. A module lives for one maze, so nothing is freed. */
#include "mazehost_plugin.h"

#ifdef __wasm__
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wasi/api.h>

#define HOST(name) __attribute__((import_module("mazehost_1"), import_name(name)))
#define EXPORT(name) __attribute__((export_name(name)))

HOST("receive") void mazehost_receive(void *job);
HOST("send") void mazehost_send(uint32_t kind, const void *bytes, size_t length);

enum { PRINT = 1, FAIL, PLUGIN, OPTION, PICTURE, CELLS, DECLINE, STEPS, ENTRY, EXIT, ITEM };
enum { TEXT_OPTION = 4, WANTS_STEPS = 0x100 };

/* ---- Messages */

/* The message that is being put together. */
static struct {
    char *bytes;
    size_t length;
} message;

/* The host ends the call at a message of this kind. */
static _Noreturn void end_with(uint32_t kind, const char *text, size_t length) {
    mazehost_send(kind, text, length);
    __builtin_trap();
}

static void *allocated(void *memory) {
    static const char cause[] = "it ran out of memory";
    if (!memory) end_with(FAIL, cause, sizeof cause - 1);
    return memory;
}

static void add(const void *bytes, size_t length) {
    message.bytes = allocated(realloc(message.bytes, message.length + length + 1));
    memcpy(message.bytes + message.length, bytes, length);
    message.length += length;
}

/* Adds a text with its closing zero. NULL stands for an empty one. */
static void add_text(const char *text) { add(text ? text : "", (text ? strlen(text) : 0) + 1); }

/* Adds a piece of a sentence. */
static void add_words(const char *words) { add(words, strlen(words)); }

static void add_decimal(int64_t number) {
    if (number < 0) add_words("-"), number = -number;
    if (number >= 10) add_decimal(number / 10);
    add(&"0123456789"[number % 10], 1);
}

static void send_message(uint32_t kind) {
    mazehost_send(kind, message.bytes, message.length);
    message.length = 0;
}

/* ---- What the plugin is */

static void send_option(uint32_t kind, const double range[3], const char *name, const char *help,
                        const char *const *words) {
    add(&kind, sizeof kind);
    add(range, 3 * sizeof *range);
    add_text(name);
    add_text(help);
    for (; words && *words; words++) add_text(*words);
    send_message(OPTION);
}

EXPORT("mazehost_describe") void mazehost_describe(void) {
    const mh_plugin *const plugin = &mazehost_plugin;
    const uint32_t numbers[] = {plugin->traits, plugin->may_leave_forest, plugin->usual_width, plugin->usual_height};
    add(numbers, sizeof numbers);
    add_text(plugin->summary);
    add_text(plugin->description);
    send_message(PLUGIN);
    for (const mh_option *option = plugin->options; option && option->name; option++) {
        const double range[] = {option->default_value, option->min, option->max};
        send_option(option->kind, range, option->name, option->help, option->choices);
    }
    for (const mh_text_option *option = plugin->text_options; option && option->name; option++) {
        const char *const words[] = {option->default_value ? option->default_value : "", NULL};
        send_option(TEXT_OPTION, (const double[3]){0}, option->name, option->help, words);
    }
    for (const char *const *name = plugin->pictures; name && *name; name++) {
        add_text(*name);
        send_message(PICTURE);
    }
}

/* ---- What the helpers of the header call */

static void send_step(void *log, uint8_t kind, mh_cell cell, uint8_t dir) {
    (void)log;
    const uint64_t step = cell | (uint64_t)kind << 32 | (uint64_t)dir << 40;
    mazehost_send(STEPS, &step, 6);
}

static void send_told(void *listener, uint32_t what, const mh_item *item) {
    (void)listener;
    if (what != MH_TOLD_ITEM) {
        mazehost_send(what == MH_TOLD_ENTRY ? ENTRY : EXIT, &item->cell, sizeof item->cell);
        return;
    }
    const uint32_t place[] = {item->cell, item->width, item->height};
    add(place, sizeof place);
    add_text(item->kind);
    add_text(item->text);
    send_message(ITEM);
}

static void demand_squares(void) {
    add_words("it works by rows or by the compass, so it needs square cells");
    send_message(DECLINE);
}

static void refuse_direction(const char *helper, int dir, uint32_t x, uint32_t y) {
    add_words("it gave `"), add_words(helper), add_words("` the direction "), add_decimal(dir);
    add_words(" at "), add_decimal(x), add_words(","), add_decimal(y);
    add_words(dir == -1 ? "; `mh_pick` returns -1 when there is no way to go, so test for that first"
                        : "; on squares a direction is from 0 to 3, and `mh_pick` takes one from a set");
    send_message(FAIL);
}

/* ---- The job */

/* Where a part lies in the job, in bytes. */
typedef struct {
    uint32_t offset, length;
} part;

typedef struct {
    uint64_t random;
    uint32_t width, height, entry, cell_count, layout, state;
    part cells, numbers, texts, shapes, offsets, exits, pictures, solution, items;
} job_header;

static void *start_of(job_header *header, part which) { return (char *)header + which.offset; }

static const char *take_text(const char **bytes) {
    const char *const text = *bytes;
    *bytes += strlen(text) + 1;
    return text;
}

static void read_texts(job_header *header, mh_extras *extras) {
    /* Each has at least its closing zero. */
    const char **const texts = allocated(malloc((header->texts.length + 1) * sizeof *texts));
    const char *next = start_of(header, header->texts), *const end = next + header->texts.length;
    while (next < end) texts[extras->text_count++] = take_text(&next);
    extras->texts = texts;
}

static void read_items(job_header *header, mh_extras *extras) {
    uint32_t place[3];
    mh_item *const items = allocated(malloc((header->items.length / sizeof place + 1) * sizeof *items));
    const char *next = start_of(header, header->items), *const end = next + header->items.length;
    while (next < end) {
        memcpy(place, next, sizeof place);
        next += sizeof place;
        const char *const kind = take_text(&next);
        items[extras->item_count++] = (mh_item){kind, take_text(&next), place[0], place[1], place[2]};
    }
    extras->items = items;
}

static mh_extras extras_of(job_header *header, const mh_job *job) {
    mh_extras extras = {
        .size = sizeof extras,
        .tell = send_told,
        .exits = start_of(header, header->exits),
        .exit_count = header->exits.length / sizeof(mh_cell),
        .pictures = start_of(header, header->pictures),
        .picture_count = header->pictures.length / mh_table_size(job),
        .solution = start_of(header, header->solution),
        .solution_len = header->solution.length / sizeof(mh_cell),
        .state = header->state & ~(uint32_t)WANTS_STEPS,
    };
    if (extras.exit_count > 0) extras.exit = extras.exits[0];
    read_texts(header, &extras);
    read_items(header, &extras);
    return extras;
}

/* On a linked grid the helpers keep a cell's eight passage bits folded into the low four bits of its flags. */
static uint8_t folded(const mh_job *job, mh_cell cell) {
    const uint8_t slots = mh_links_of(job)->passages[cell];
    return (slots | slots >> 4) & MH_PASSAGES;
}

static void lend_links(job_header *header, mh_job *job) {
    static mh_links links;
    links.shapes = start_of(header, header->shapes);
    links.offsets = start_of(header, header->offsets);
    links.passages = job->cells + mh_table_size(job);
    links.demand_squares = demand_squares;
    job->log = &links;
    for (mh_cell cell = 0; cell < mh_table_size(job); cell++) job->cells[cell] |= folded(job, cell);
}

static void check_links(const mh_job *job) {
    for (mh_cell cell = 0; cell < mh_table_size(job); cell++) {
        if ((job->cells[cell] & MH_PASSAGES) == folded(job, cell)) continue;
        add_words("it writes walls into the bytes itself, so it needs square cells");
        send_message(DECLINE);
    }
}

static const char *call_plugin(mh_job *job, mh_extras *extras) {
    const mh_plugin *const plugin = &mazehost_plugin;
    if (plugin->carve_1_2) return plugin->carve_1_2(job, extras);
    if (plugin->carve_1_1) return plugin->carve_1_1(job, extras);
    return plugin->carve ? plugin->carve(job) : "it has no `carve` function";
}

EXPORT("mazehost_carve") void mazehost_carve(size_t job_length) {
    job_header *const header = allocated(malloc(job_length));
    mazehost_receive(header);
    mh_job job = {
        .layout = header->layout,
        .width = header->width,
        .height = header->height,
        .entry = header->entry,
        .cell_count = header->cell_count,
        .option_count = header->numbers.length / sizeof(double),
        .cells = start_of(header, header->cells),
        .options = start_of(header, header->numbers),
        .random = header->random,
        .record = header->state & WANTS_STEPS ? send_step : NULL,
    };
    mh_extras extras = extras_of(header, &job);
    mazehost_bad_dir = refuse_direction;
    if (!mh_is_square(&job)) lend_links(header, &job);

    /* A line with no end would otherwise be lost in a trap. */
    setvbuf(stdout, NULL, _IONBF, 0);
    const char *const reason = call_plugin(&job, &extras);
    if (!mh_is_square(&job)) check_links(&job);
    if (reason || extras.declined) {
        if (!extras.declined) add_words("it gave up: ");
        add_words(reason ? reason : "");
        send_message(extras.declined ? DECLINE : FAIL);
    }
    mazehost_send(CELLS, job.cells, header->cells.length);
}

/* ---- The few system calls that the C library needs to print and to exit. Any other stays an import, and
 * the host refuses the module for it. */

#define SYSTEM_CALL(name) __imported_wasi_snapshot_preview1_##name

int32_t SYSTEM_CALL(fd_write)(int32_t file, const __wasi_ciovec_t *pieces, size_t count, size_t *written) {
    if (file != 1 && file != 2) return __WASI_ERRNO_BADF;
    *written = 0;
    for (size_t at = 0; at < count; at++) {
        mazehost_send(PRINT, pieces[at].buf, pieces[at].buf_len);
        *written += pieces[at].buf_len;
    }
    return __WASI_ERRNO_SUCCESS;
}

int32_t SYSTEM_CALL(fd_fdstat_get)(int32_t file, __wasi_fdstat_t *status) {
    *status = (__wasi_fdstat_t){.fs_filetype = __WASI_FILETYPE_CHARACTER_DEVICE};
    return file == 1 || file == 2 ? __WASI_ERRNO_SUCCESS : __WASI_ERRNO_BADF;
}

int32_t SYSTEM_CALL(fd_seek)(int32_t file, int64_t offset, int32_t whence, uint64_t *place) {
    (void)file, (void)offset, (void)whence, (void)place;
    return __WASI_ERRNO_SPIPE;
}

int32_t SYSTEM_CALL(fd_close)(int32_t file) {
    (void)file;
    return __WASI_ERRNO_BADF;
}

_Noreturn void SYSTEM_CALL(proc_exit)(int32_t status) {
    add_words("it called exit("), add_decimal(status), add_words(")");
    end_with(FAIL, message.bytes, message.length);
}
#endif
