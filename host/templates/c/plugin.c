/* A mazehost plugin. Replace the body of `carve` with your own algorithm. */
#include <stdlib.h>

#include "mazehost_plugin.h"

static const char *carve(mh_job *job) {
    const double straight = job->options[0];
    mh_cell *trail = malloc(job->cell_count * sizeof *trail);
    if (!trail) return "out of memory";
    size_t length = 0;
    trail[length++] = job->entry;
    int heading = -1;
    while (length > 0) {
        const mh_cell cell = trail[length - 1];
        /* This never offers a way into the border or the mask. */
        const unsigned ways = mh_unvisited(job, cell);
        if (!(heading >= 0 && ways >> heading & 1 && mh_chance(job, straight))) heading = mh_pick(job, ways);
        if (heading >= 0) {
            trail[length++] = mh_carve(job, cell, heading);
        } else {
            mh_record(job, MH_CURSOR, cell, 0);
            length--;
        }
    }
    free(trail);
    return NULL;
}

static const mh_option options[] = {
    {.name = "straight", .help = "how often it goes straight on", .kind = MH_NUMBER, .default_value = 0.5, .max = 1},
    {.name = NULL},
};

const mh_plugin mazehost_plugin = {
    MH_PLUGIN_HEADER,
    .summary = "A depth-first walk that likes to go straight",
    .description = "A walker steps into cells that it has not seen, and tends to keep its heading. "
                   "When it is boxed in, it backs up until it can branch off.",
    .options = options,
    .carve = carve,
};
