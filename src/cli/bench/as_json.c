// The results for scripts.
#include "bench/results.h"

#include "bench/baseline.h"
#include "bench/throughput.h"
#include "common/system.h"

// To a millionth, or null if it is not a number.
static void add_figure(cJSON *object, const char *key, const char *suffix, double value) {
    char name[64];
    snprintf(name, sizeof name, "%s%s", key, suffix);
    if (isfinite(value)) {
        add_milliseconds(object, name, value);
    } else {
        cJSON_AddNullToObject(object, name);
    }
}

static void add_interval(cJSON *object, const char *key, interval figure) {
    add_figure(object, key, "", figure.value);
    add_figure(object, key, "_low", figure.low);
    add_figure(object, key, "_high", figure.high);
}

static void add_rate(cJSON *object, const char *key, interval rate) {
    add_interval(object, key, (interval){round(rate.value), round(rate.low), round(rate.high)});
}

static void add_timings(cJSON *object, const char *key, const round_timings *timings) {
    if (timings->median.count == 0) {
        cJSON_AddNullToObject(object, key);
        return;
    }
    cJSON *entry = cJSON_AddObjectToObject(object, key);
    add_interval(entry, "median", median_of(&timings->median));
    add_interval(entry, "p95", median_of(&timings->p95));
    add_milliseconds(entry, "max", slowest_of(timings));
}

static void add_times(cJSON *object, const profile *found) {
    add_timings(object, "frame_ms", &found->frame);
    cJSON *rounds = cJSON_AddArrayToObject(object, "round_ms");
    for (uint32_t i = 0; rounds != NULL && i < found->frame.median.count; i++) {
        cJSON_AddItemToArray(rounds, cJSON_CreateNumber(round_milliseconds(found->frame.median.values[i])));
    }
    add_timings(object, "cpu_ms", &found->cpu);
    add_timings(object, "gpu_ms", &found->gpu);
    cJSON *stages = cJSON_AddObjectToObject(object, "stage_ms");
    for (stage part = 0; part < STAGE_COUNT; part++) {
        add_timings(stages, stage_name(part), &found->stages[part]);
    }
}

static void add_choice(cJSON *object, const char *key, const char *choices, unsigned position) {
    cJSON_AddStringToObject(object, key, choice_at(choices, position).text);
}

static void add_size(cJSON *object, trp_size size) {
    cJSON_AddNumberToObject(object, "width", size.width);
    cJSON_AddNumberToObject(object, "height", size.height);
}

void add_settings(cJSON *object, const profile_list *all, const profile *found) {
    const statistics *typical = &found->measured.typical;
    const trp_renderer_desc *renderer = &found->desc.renderer;
    add_device(object, &typical->device);
    add_size(object, found->measured.size);
    cJSON_AddNumberToObject(object, "actors",
                            found->work.actors > 0 ? found->work.actors : (double)typical->frame.actors);
    cJSON_AddNumberToObject(object, "sprite", found->work.cell);
    add_choice(object, "filter", FILTER_CHOICES, found->work.filter);
    add_choice(object, "blend", BLEND_CHOICES, found->work.blend);
    add_choice(object, "occlusion", OCCLUSION_CHOICES, renderer->occlusion);
    add_choice(object, "ordering", ORDERING_CHOICES, renderer->ordering);
    add_choice(object, "variants", VARIANTS_CHOICES, renderer->variants);
    cJSON_AddNumberToObject(object, "threads", renderer->threads);
    cJSON_AddNumberToObject(object, "cores", core_count());
    cJSON_AddBoolToObject(object, "validate", renderer->validation.report != NULL);
    cJSON_AddNumberToObject(object, "warmup", all->run.warmup);
    cJSON_AddNumberToObject(object, "frames", all->run.frames);
}

static void add_work(cJSON *object, const profile *found) {
    const trp_frame_stats *stats = &found->measured.typical.frame;
    add_size(object, found->measured.size);
    cJSON_AddNumberToObject(object, "culled", (double)stats->culled);
    cJSON_AddNumberToObject(object, "hidden", (double)stats->hidden);
    add_choice(object, "ordering", ORDERING_CHOICES, found->desc.renderer.ordering);
    cJSON_AddNumberToObject(object, "device_ordered", (double)stats->device_ordered);
    cJSON *causes = cJSON_AddObjectToObject(object, "draw_causes");
    for (trp_cause cause = 0; cause < TRP_CAUSE_COUNT; cause++) {
        cJSON_AddNumberToObject(causes, trp_cause_name(cause), (double)stats->draw_causes[cause]);
    }
    cJSON_AddNumberToObject(object, "pixels_shaded", (double)found->shaded.pixels);
    add_rate(object, "sprites_per_second", per_second(found, (double)stats->drawn));
    add_rate(object, "pixels_per_second", per_second(found, (double)found->shaded.pixels));
}

// The bounds have objects of their own, since a script may sum the shares.
static void add_diagnosis(cJSON *object, const per_round shares[BOTTLENECK_COUNT]) {
    cJSON_AddStringToObject(object, "bound", bottleneck_name(verdict_of(shares)));
    cJSON *values = cJSON_AddObjectToObject(object, "share_ms");
    cJSON *lows = cJSON_AddObjectToObject(object, "share_ms_low");
    cJSON *highs = cJSON_AddObjectToObject(object, "share_ms_high");
    for (bottleneck kind = 0; kind < BOTTLENECK_COUNT; kind++) {
        const interval share = median_of(&shares[kind]);
        add_figure(values, bottleneck_name(kind), "", share.value);
        add_figure(lows, bottleneck_name(kind), "", share.low);
        add_figure(highs, bottleneck_name(kind), "", share.high);
    }
}

static void add_scaling(cJSON *object, const profile *found) {
    cJSON *runs = cJSON_AddArrayToObject(object, "scaling");
    for (const scaling_point *point = found->scaling; point < found->scaling + found->scaling_count; point++) {
        cJSON *entry = add_object(runs);
        cJSON_AddNumberToObject(entry, found->scales_by_pixels ? "pixels" : "actors", point->amount);
        add_interval(entry, "frame_ms", median_of(&point->frame));
        add_interval(entry, "cpu_ms", median_of(&point->cpu));
    }
}

static void add_throughput(cJSON *object, const profile_list *all, const profile *found) {
    cJSON *entry = cJSON_AddObjectToObject(object, "throughput");
    cJSON_AddStringToObject(entry, "unit", unit_name(found->probe->unit));
    add_rate(entry, "per_second", throughput_of(found));
    if (has_relative_cost(found)) {
        add_interval(entry, "relative_cost", relative_cost(all, found));
    }
}

static void add_change(cJSON *object, const change *compared) {
    cJSON *entry = cJSON_AddObjectToObject(object, "baseline");
    add_interval(entry, "frame_ms", median_of(&compared->before));
    add_interval(entry, "ratio", compared->ratio);
    cJSON_AddStringToObject(entry, "change", change_name(compared));
    cJSON_AddBoolToObject(entry, "failed", compared->fails);
    cJSON_AddStringToObject(entry, "differences", compared->differences);
}

static void add_profile(cJSON *object, const profile_list *all, const profile *found) {
    cJSON_AddStringToObject(object, "scene", found->desc.name);
    cJSON_AddStringToObject(object, "label", found->label);
    add_statistics(object, &found->measured.typical);
    add_settings(cJSON_AddObjectToObject(object, "settings"), all, found);
    add_work(object, found);
    add_times(object, found);
    if (is_diagnosed(found)) {
        add_diagnosis(object, found->shares);
    }
    if (all->wanted_fps > 0) {
        add_interval(object, "max_actors", median_of(&found->most_actors));
        add_interval(object, "max_drawn", median_of(&found->most_drawn));
    }
    if (found->scaling_count > 0) {
        add_scaling(object, found);
    }
    if (found->probe != NULL) {
        add_throughput(object, all, found);
    }
    if (found->compared.is_known) {
        add_change(object, &found->compared);
    }
}

cJSON *profiles_as_json(const profile_list *all) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < all->count; i++) {
        add_profile(add_object(list), all, &all->items[i]);
    }
    return list;
}
