// profile.h.
#include "stress/values.h"
#include "support/files.h"
#include <math.h>

static void start(void) {
    const trp_profile_desc desc = {is_odd() ? UINT32_MAX : 1 + below(9), ONE_OF(uint32_t, 0, 0, 1, 30),
                                   OPTIONAL("a \"name\"\xff"), below(3)};
    CALL(trp_profile_start(the_renderer(), &desc));
}

static void stop(void) {
    CALL(trp_profile_stop(the_renderer()));
}

static void mark(void) {
    run.expected.unsure = true;
    switch (below(6)) {
    case 0:
        CALL(trp_profile_begin_frame(the_renderer()));
        break;
    case 1:
    case 2:
        CALL(trp_profile_end_frame(the_renderer()));
        break;
    case 3:
        CALL(trp_profile_end_zone(the_renderer()));
        break;
    default:
        CALL(trp_profile_begin_zone(the_renderer(), NEEDED("zone")));
    }
}

static void read_record(void) {
    trp_profile_frame frames[9];
    trp_zone zones[4];
    const size_t count = PLAIN_CALL(trp_profile_list_frames(the_renderer(), frames, COUNT_OF(frames)));
    for (size_t i = 0; i < count; i++) {
        INSIST(frames[i].number == frames[0].number + i && frames[i].seconds >= 0 &&
               isfinite(frames[i].stats.gpu_seconds));
    }
    PLAIN_CALL(trp_profile_list_zones(the_renderer(), zones, below(COUNT_OF(zones))));
    trp_file trace = {0};
    run.expected.unsure = true;
    if (CALL(trp_profile_encode(the_renderer(), OUTPUT(&trace)))) {
        INSIST(trace.data != NULL && trace.data[trace.size] == '\0' && trace.data[trace.size - 2] == '}');
        CALL(trp_profile_save(the_renderer(), NEEDED(scratch_path("trace.json"))));
    }
    trp_file_destroy(&trace);
}

// The overlay is gone again by the end of the step, since its images would count as a leak.
static void show_overlay(void) {
    trp_scene *overlay = NULL;
    if (!CALL(trp_renderer_get_overlay(the_renderer(), OUTPUT(&overlay)))) {
        return;
    }
    for (uint32_t frame = below(4); frame > 0; frame--) {
        CALL(trp_renderer_show_statistics(the_renderer(), !one_in(6)));
        run.expected.unsure = true;
        SETTLING_CALL(trp_scene_draw(one_in(4) ? overlay : the_scene()));
    }
    trp_scene_destroy(overlay);
}

const step profile_steps[] = {{start, 2}, {stop, 1}, {mark, 4}, {read_record, 2}, {show_overlay, 1}, {0}};
