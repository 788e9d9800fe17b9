/* A mazehost add-on. Replace the body of `apply` with your own idea. */
#include "mazehost_plugin.h"

static const char *apply(mh_job *job, mh_extras *extras) {
    const double share = job->options[0];
    for (uint32_t at = 1; at + 1 < extras->solution_len; at++) {
        if (mh_chance(job, share)) mh_place(extras, "coin", extras->solution[at], "$");
    }
    return NULL;
}

static const mh_option options[] = {
    {.name = "share", .help = "how often a cell gets a coin", .kind = MH_NUMBER, .default_value = 0.2, .max = 1},
    {.name = NULL},
};

const mh_plugin mazehost_plugin = {
    MH_PLUGIN_HEADER,
    .summary = "Coins along the solution",
    .description = "Each cell of the solution but its ends may get a coin, by chance.",
    .options = options,
    MH_CARVE_1_2(apply),
    .traits = MH_ADD_ON,
};
