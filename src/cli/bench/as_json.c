// The results for scripts.
#include "bench/results.h"

#include <math.h>

static void add_times(cJSON *object, const measurement *measured) {
    add_timing(object, "frame_ms", measured->frame);
    add_timing(object, "cpu_ms", measured->cpu);
    if (measured->has_gpu) {
        add_timing(object, "gpu_ms", measured->gpu);
    } else {
        cJSON_AddNullToObject(object, "gpu_ms");
    }
    cJSON *stages = cJSON_AddObjectToObject(object, "stage_ms");
    for (stage part = 0; part < STAGE_COUNT; part++) {
        add_timing(stages, stage_name(part), measured->stages[part]);
    }
}

static void add_work(cJSON *object, const profile *found) {
    const trp_frame_stats *stats = &found->measured.typical.frame;
    cJSON_AddNumberToObject(object, "width", found->measured.size.width);
    cJSON_AddNumberToObject(object, "height", found->measured.size.height);
    cJSON_AddNumberToObject(object, "culled", (double)stats->culled);
    cJSON_AddNumberToObject(object, "hidden", (double)stats->hidden);
    cJSON_AddStringToObject(object, "ordering", ordering_name(found->ordering));
    cJSON_AddNumberToObject(object, "device_ordered", (double)stats->device_ordered);
    cJSON *causes = cJSON_AddObjectToObject(object, "draw_causes");
    for (trp_cause cause = 0; cause < TRP_CAUSE_COUNT; cause++) {
        cJSON_AddNumberToObject(causes, trp_cause_name(cause), (double)stats->draw_causes[cause]);
    }
    cJSON_AddNumberToObject(object, "pixels_shaded", (double)found->shaded.pixels);
    cJSON_AddNumberToObject(object, "sprites_per_second", round(per_second(found, (double)stats->drawn)));
    cJSON_AddNumberToObject(object, "pixels_per_second", round(per_second(found, (double)found->shaded.pixels)));
}

static void add_diagnosis(cJSON *object, const diagnosis *bound) {
    cJSON_AddStringToObject(object, "bound", bottleneck_name(bound->largest));
    cJSON *shares = cJSON_AddObjectToObject(object, "share_ms");
    for (bottleneck kind = 0; kind < BOTTLENECK_COUNT; kind++) {
        add_milliseconds(shares, bottleneck_name(kind), bound->shares[kind]);
    }
}

static void add_scaling(cJSON *object, const profile *found) {
    cJSON *runs = cJSON_AddArrayToObject(object, "scaling");
    for (const scaling_point *point = found->scaling; point < found->scaling + found->scaling_count; point++) {
        cJSON *entry = add_object(runs);
        cJSON_AddNumberToObject(entry, found->scales_by_pixels ? "pixels" : "actors", point->amount);
        add_milliseconds(entry, "frame_ms", point->frame);
        add_milliseconds(entry, "cpu_ms", point->cpu);
    }
}

trp_result print_profiles_as_json(profile_list all) {
    cJSON *list = cJSON_CreateArray();
    for (const profile *found = all.items; found < all.items + all.count; found++) {
        cJSON *object = add_object(list);
        cJSON_AddStringToObject(object, "scene", found->name);
        add_statistics(object, &found->measured.typical);
        add_work(object, found);
        add_times(object, &found->measured);
        if (found->diagnosed) {
            add_diagnosis(object, &found->bound);
        }
        if (found->wanted_fps > 0) {
            cJSON_AddNumberToObject(object, "max_actors", found->most_actors);
        }
        if (found->scaling_count > 0) {
            add_scaling(object, found);
        }
    }
    return print_json(list);
}
