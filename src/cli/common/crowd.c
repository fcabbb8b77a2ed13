#include "common/crowd.h"

#include <stdlib.h>

enum { DEPTHS = 1 << 16, PHASES = 1 << 16 };

// SplitMix64, for which neighbouring seeds, and 0, are as good as any.
static uint32_t random_below(uint64_t *state, uint32_t limit) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return (uint32_t)(((bits ^ bits >> 31) >> 32) * limit >> 32);
}

static uint8_t random_light_channel(uint64_t *state) {
    return (uint8_t)(128 + random_below(state, 128));
}

// Whole positions and scales in eighths leave a rasteriser nothing to round, so that devices agree.
static trp_actor_desc random_actor(uint64_t *state, const crowd_desc *desc) {
    trp_actor_desc actor = trp_actor_desc_default();
    actor.position.x = (float)random_below(state, (uint32_t)desc->area.width);
    actor.position.y = (float)random_below(state, (uint32_t)desc->area.height);
    actor.scale.x = actor.scale.y = (float)(6 + random_below(state, 7)) / 8;
    actor.tint.r = random_light_channel(state);
    actor.tint.g = random_light_channel(state);
    actor.tint.b = random_light_channel(state);
    actor.depth = (float)random_below(state, DEPTHS);
    actor.filter = desc->filter;
    return actor;
}

static double *clip_lengths(const trp_sheet_desc *sheet) {
    double *lengths = calloc(sheet->clip_count, sizeof *lengths);
    for (uint32_t i = 0; lengths != NULL && i < sheet->clip_count; i++) {
        for (uint32_t step = 0; step < sheet->clips[i].step_count; step++) {
            lengths[i] += sheet->clips[i].durations[step];
        }
    }
    return lengths;
}

static trp_result add_still_actors(crowd *made, const subject *opened, const crowd_desc *desc) {
    uint64_t state = desc->seed;
    for (uint32_t i = 0; i < made->count; i++) {
        trp_actor_desc actor = random_actor(&state, desc);
        actor.source = (trp_source){.sheet = opened->sheet, .index = random_below(&state, opened->frame_count)};
        TRY(trp_actor_create(made->scene, &actor, &made->actors[i]));
    }
    return TRP_OK;
}

static trp_result add_playing_actors(crowd *made, trp_sheet *sheet, const crowd_desc *desc, const double *lengths) {
    const uint32_t clip_count = trp_sheet_describe(sheet)->clip_count;
    uint64_t state = desc->seed;
    for (uint32_t i = 0; i < made->count; i++) {
        const trp_actor_desc actor = random_actor(&state, desc);
        trp_play_desc play = {.sheet = sheet, .looping = TRP_LOOPING_FOREVER};
        play.index = random_below(&state, clip_count);
        play.offset = made->offsets[i] = lengths[play.index] * random_below(&state, PHASES) / PHASES;
        TRY(trp_actor_create(made->scene, &actor, &made->actors[i]));
        TRY(trp_actor_play_with(made->scene, made->actors[i], &play));
    }
    return TRP_OK;
}

trp_result create_crowd(crowd *made, trp_scene *scene, const subject *opened, const crowd_desc *desc) {
    *made = (crowd){0};
    TRY(check_not_scene(opened, "a crowd"));
    *made = (crowd){.scene = scene, .actors = calloc(desc->count, sizeof *made->actors), .count = desc->count};
    if (made->actors == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    const trp_sheet_desc *sheet = trp_sheet_describe(opened->sheet);
    if (sheet->clip_count == 0) {
        return add_still_actors(made, opened, desc);
    }
    made->offsets = calloc(desc->count, sizeof *made->offsets);
    double *lengths = clip_lengths(sheet);
    const trp_result result = made->offsets != NULL && lengths != NULL
                                  ? add_playing_actors(made, opened->sheet, desc, lengths)
                                  : FAIL_OUT_OF_MEMORY();
    free(lengths);
    return result;
}

void free_crowd(crowd *made) {
    free(made->actors);
    free(made->offsets);
    *made = (crowd){0};
}

trp_result seek_crowd(const crowd *made, double seconds) {
    for (uint32_t i = 0; made->offsets != NULL && i < made->count; i++) {
        TRY(trp_actor_seek(made->scene, made->actors[i], made->offsets[i] + seconds));
    }
    return TRP_OK;
}
