// The course of an episode: its start, its steps and its end.
#include "stress/assets.h"
#include "stress/journal.h"
#include "stress/values.h"
#include <string.h>

enum { LARGEST_BLOCK = 24 << 20 };

episode run;

static const step *const topics[] = {renderer_steps, image_steps,  sheet_steps,   scene_steps, actor_steps,
                                     motion_steps,   family_steps, emitter_steps, text_steps,  view_steps,
                                     world_steps,    target_steps, tilemap_steps, shape_steps, profile_steps};

static void *reallocate(void *context, void *block, size_t size) {
    return size > LARGEST_BLOCK ? NULL : meter_allocator(context).reallocate(context, block, size);
}

trp_allocator episode_allocator(void) {
    return (trp_allocator){reallocate, &run.memory};
}

// Each episode has steps that it favours and steps that it avoids, so that rare ones get to meet.
static const step *choose_step(void) {
    static const uint32_t likings[] = {0, 1, 1, 1, 1, 1, 1, 10};
    dice taste = run.taste;
    const step *chosen = NULL;
    uint32_t total = 0;
    uint32_t held = 0;
    for (handle_kind kind = 0; kind < HANDLE_KINDS; kind++) {
        held |= (uint32_t)holds_any(kind) << kind;
    }
    for (size_t i = 0; i < COUNT_OF(topics); i++) {
        for (const step *row = topics[i]; row->take != NULL; row++) {
            const uint32_t liking = likings[roll_below(&taste, COUNT_OF(likings))];
            const uint32_t weight = row->weight * liking * ((row->needs & ~held) == 0 ? 8 : 1);
            total += weight;
            chosen = below(total) < weight ? row : chosen;
        }
    }
    return chosen;
}

// Scene n belongs to renderer n modulo their count, and most steps go to the first of each.
static void turn_to(uint32_t scene) {
    run.scene = &run.scenes[scene];
    run.renderer = &run.renderers[scene % RENDERERS];
    run.expected = (verdict){0};
}

static void take_step(uint32_t scenes) {
    const uint32_t scene = one_in(2) ? 0 : below(scenes);
    // Opening a real device is slow, so such an episode has only the first.
    turn_to(run.backend == TRP_BACKEND_NULL ? scene : scene - scene % RENDERERS);
    note("\n%td:", run.scene - run.scenes);
    if (run.renderer->renderer == NULL) {
        open_renderer();
    } else if (run.scene->scene == NULL && !one_in(4)) {
        open_scene();
    } else {
        choose_step()->take();
        end_vanished_actors();
    }
}

static void empty_renderer(uint32_t index) {
    for (uint32_t scene = index; scene < SCENES; scene += RENDERERS) {
        turn_to(scene);
        close_scene();
    }
    release_renderer_handles();
    const trp_cache_stats left = trp_renderer_cache_stats(run.renderer->renderer);
    note("\nleft: %zu images, %zu warm, %zu views, %zu leases, %zu loads, %zu pages, %zu bytes", left.images,
         left.warm_images, left.views, left.leases, left.pending_loads, left.pages, left.gpu_bytes);
    insist(left.warm_images > 0 ? left.images == left.warm_images && left.leases == 0
                                : memcmp(&left, &(trp_cache_stats){0}, sizeof left) == 0,
           "the statistics return to zero");
}

static void check_still_draws(void) {
    trp_renderer *renderer = run.renderer->renderer;
    trp_scene *scene = NULL;
    run.renderer->watcher.unplugged = false;
    note("\ndrawing once more");
    INSIST(trp_scene_create(renderer, NULL, &scene) == TRP_OK && trp_scene_draw(scene) == TRP_OK);
}

static void release_everything(void) {
    for (uint32_t i = 0; i < RENDERERS; i++) {
        if (run.renderers[i].renderer != NULL && !one_in(4)) {
            empty_renderer(i);
            check_still_draws();
        }
        turn_to(i);
        close_renderer();
    }
    for (size_t i = 0; i < SHEETS; i++) {
        trp_sheet_release(run.sheets[i]);
    }
    for (size_t i = 0; i < FONTS; i++) {
        trp_font_release(run.fonts[i]);
    }
    insist(run.memory.blocks == 0, "all memory is given back");
}

void play_episode(trp_backend backend, uint32_t seed, uint32_t steps) {
    the_journal()->seed = seed;
    the_journal()->length = 0;
    reset_assets();
    memset(&run, 0, sizeof run);
    // The dice are linear, so neighbouring seeds would agree on some rolls.
    const uint64_t spread = seed * 0x9e3779b97f4a7c15U;
    run.rolls = (dice){(spread ^ spread >> 29) * 0xbf58476d1ce4e5b9U};
    run.taste = (dice){~run.rolls.state};
    run.backend = backend;
    turn_to(0);
    create_sheet();
    run.odd_chance = ONE_OF(double, 0.002, 0.01, 0.03, 0.1);
    run.fault_chance = ONE_OF(double, 0, 0, 0.05, 0.3);
    run.observes_particles = one_in(3);
    const uint32_t scenes = 1 + below(SCENES);
    for (uint32_t i = 0; i < steps; i++) {
        take_step(scenes);
    }
    release_everything();
}
