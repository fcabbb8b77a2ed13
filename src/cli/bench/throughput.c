#include "bench/throughput.h"

enum { PLAIN_PIXELS = 3, FIRST_ACTORS = 8, MOST_GROWTH = 8 };

static const double LONG_ENOUGH_MS = 10;

static const probe probes[] = {
    {"sprites", "sprites", UNIT_SPRITES},
    {"uploads", "uploads", UNIT_BYTES},
    {"calls", "calls", UNIT_CALLS},
    [PLAIN_PIXELS] = {"pixels", "pixels", UNIT_PIXELS},
    {"linear", "pixels", UNIT_PIXELS, .filter = TRP_FILTER_LINEAR},
    {"pixel-art", "pixels", UNIT_PIXELS, .filter = TRP_FILTER_PIXEL_ART},
    {"add", "pixels", UNIT_PIXELS, .blend = TRP_BLEND_ADD},
    {"multiply", "pixels", UNIT_PIXELS, .blend = TRP_BLEND_MULTIPLY},
    {"screen", "pixels", UNIT_PIXELS, .blend = TRP_BLEND_SCREEN},
};

const probe *probe_at(size_t index) {
    return index < COUNT_OF(probes) ? &probes[index] : NULL;
}

void aim_probe(const probe *chosen, trial_desc *desc) {
    desc->name = chosen->scene;
    desc->subject.has_filter = true;
    desc->subject.filter = chosen->filter;
    desc->blend = chosen->blend;
}

trp_result size_probe(trial_desc *desc) {
    const run_options brief = {.warmup = 2, .frames = 3};
    const uint32_t most = most_actors_of(find_workload(desc->name));
    for (desc->actors = FIRST_ACTORS; desc->actors < most;) {
        measurement measured;
        TRY(measure_scene(desc, &brief, &measured));
        if (measured.frame.median >= LONG_ENOUGH_MS) {
            break;
        }
        const double growth = fmin(1.25 * LONG_ENOUGH_MS / measured.frame.median, MOST_GROWTH);
        desc->actors = (uint32_t)fmin(ceil(desc->actors * growth), most);
    }
    return TRP_OK;
}

const char *unit_name(probe_unit unit) {
    static const char *const names[] = {"sprites", "pixels", "upload bytes", "draw calls"};
    return names[unit];
}

static double units_in_a_frame(const profile *found) {
    const trp_frame_stats *stats = &found->measured.typical.frame;
    const uint64_t counts[] = {stats->drawn, found->shaded.pixels, stats->upload_bytes, stats->draw_calls};
    return (double)counts[found->probe->unit];
}

interval throughput_of(const profile *found) {
    return per_second(found, units_in_a_frame(found));
}

bool has_relative_cost(const profile *found) {
    return found->probe != NULL && found->probe > &probes[PLAIN_PIXELS];
}

interval relative_cost(const profile_list *all, const profile *found) {
    const profile *plain = &all->items[PLAIN_PIXELS * all->sweeps.combinations + found->combination];
    return scaled(ratio_of(&found->frame.median, &plain->frame.median),
                  units_in_a_frame(plain) / units_in_a_frame(found));
}
