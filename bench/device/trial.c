#include "trial.h"

#include "base/os.h"
#include "bench/timing.h"
#include <stdlib.h>
#include <string.h>

enum { SIDE = 4, MOST_TEXTURES = 256, FRAMES = 31, WARM_FRAMES = 5 };

static trp_vec2 random_place(trial *run) {
    const trp_vec2 screen = trp_renderer_screen_size(run->renderer);
    const float x = roll_float(&run->rolls, 0, screen.x);
    return (trp_vec2){x, roll_float(&run->rolls, 0, screen.y)};
}

// Textures differ in size, as real ones do.
static trp_result make_images(trial *run, size_t textures, trp_image *images) {
    for (size_t i = 0; i < textures; i++) {
        const trp_target_desc target = {.size = {16 + (int32_t)(i % 3) * 8, 16 + (int32_t)(i % 5) * 4}};
        TRY(trp_image_create_target(run->renderer, &target, &images[i]));
    }
    uint8_t rgba[SIDE * SIDE * 4];
    memset(rgba, 200, sizeof rgba);
    const trp_image_desc image = {"bench:/sprite", .pixels = {rgba, SIDE, SIDE}};
    return textures == 0 ? trp_image_acquire(run->renderer, &image, images) : TRP_OK;
}

trp_result trial_begin(const trial_desc *desc, trial *run) {
    *run = (trial){.actors = calloc(desc->actors, sizeof *run->actors), .actor_count = desc->actors, .rolls = {1}};
    if (run->actors == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    TRY(trp_renderer_create(&desc->renderer, &run->renderer));
    TRY(trp_scene_create(run->renderer, NULL, &run->scene));
    trp_layer_desc layer = trp_layer_desc_default();
    layer.y_sorted = desc->y_sorted;
    TRY(trp_layer_set(run->scene, (trp_layer){0}, &layer));
    trp_image images[MOST_TEXTURES];
    TRY(make_images(run, desc->textures, images));
    trp_actor_desc actor = trp_actor_desc_default();
    for (size_t i = 0; i < desc->actors; i++) {
        actor.source =
            (trp_source){.image = images[desc->textures > 0 ? i % desc->textures : 0], .rect = {0, 0, SIDE, SIDE}};
        actor.position = random_place(run);
        TRY(trp_actor_create(run->scene, &actor, &run->actors[i]));
    }
    return trp_scene_wait(run->scene, 60);
}

void trial_end(trial *run) {
    trp_renderer_destroy(run->renderer);
    free(run->actors);
}

trp_result trial_frame(trial *run, double *milliseconds) {
    const double start = trp_os_seconds();
    TRY(trp_scene_draw(run->scene));
    TRY(trp_renderer_finish(run->renderer));
    *milliseconds = (trp_os_seconds() - start) * 1000;
    return TRP_OK;
}

trp_result trial_median(trial *run, size_t moves, double *milliseconds) {
    double times[WARM_FRAMES + FRAMES];
    for (size_t frame = 0; frame < COUNT_OF(times); frame++) {
        for (size_t i = 0; i < moves; i++) {
            const size_t index = moves < run->actor_count ? roll_below(&run->rolls, (uint32_t)run->actor_count) : i;
            TRY(trp_actor_set_position(run->scene, run->actors[index], random_place(run)));
        }
        TRY(trial_frame(run, &times[frame]));
    }
    *milliseconds = summarize_times(times + WARM_FRAMES, FRAMES).median;
    return TRP_OK;
}
