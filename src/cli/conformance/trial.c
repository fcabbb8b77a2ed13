#include "conformance/trial.h"

#include "common/report.h"
#include "conformance/random_shape.h"
#include "conformance/routes.h"
#include "stripes_effect.h"

typedef struct setting {
    const char *name;
    trp_occlusion occlusion;
    trp_variants variants;
    trp_ordering ordering;
} setting;

/// Every scene runs under each of these, but for the last, which changes only y-sorted layers on Vulkan.
static const setting settings[] = {
    {"occlusion off", TRP_OCCLUSION_OFF, TRP_VARIANTS_INLINE, TRP_ORDERING_HOST},
    {"occlusion on", TRP_OCCLUSION_ON, TRP_VARIANTS_INLINE, TRP_ORDERING_HOST},
    {"the general variant", TRP_OCCLUSION_OFF, TRP_VARIANTS_GENERAL, TRP_ORDERING_HOST},
    {"ordering on the device", TRP_OCCLUSION_OFF, TRP_VARIANTS_INLINE, TRP_ORDERING_DEVICE},
};

enum { SETTINGS = COUNT_OF(settings), FRAMES = 5, MOVING_FRAMES = 9 };

/// The scene under one setting.
typedef struct copy {
    trp_renderer *renderer;
    random_scene *scene;
    trp_picture picture;
} copy;

typedef struct trial {
    copy copies[SETTINGS];
    size_t copy_count;
    int frames;
    oracle_canvas canvas;
    trial_outcome outcome;
} trial;

static trp_result add_effect(copy *one, trial_outcome *outcome) {
    trp_effect_desc desc = {.glsl = stripes_glsl, .name = "stripes.glsl"};
    if (outcome->scene->effect == EFFECT_PRECOMPILED) {
        desc.spirv = (trp_bytes){stripes_spirv, sizeof stripes_spirv};
    }
    trp_effect effect = {0};
    const trp_result result = trp_effect_create(one->renderer, &desc, &effect);
    if (result == TRP_ERROR_UNSUPPORTED) {
        outcome->status = TRIAL_SKIPPED;
    }
    return result == TRP_OK ? random_scene_set_effect(one->scene, effect) : result;
}

static trp_result open_copy(copy *one, trp_renderer_desc desc, uint64_t seed, trial_outcome *outcome) {
    const conformance_scene *scene = outcome->scene;
    desc.size = scene->recipe.size;
    desc.cache.page_side = scene->page_side;
    // Otherwise a one-shot would wait for its image, for as long as that happens to take.
    desc.loading = TRP_LOADING_INLINE;
    TRY(trp_renderer_create(&desc, &one->renderer));
    TRY(random_scene_create(one->renderer, &scene->recipe, seed, &one->scene));
    return scene->effect != EFFECT_NONE ? add_effect(one, outcome) : TRP_OK;
}

/// Each frame changes one kind of thing, so that no change can hide that another was missed.
static trp_result change(random_scene *scene, const scene_recipe *recipe, int frame) {
    switch (frame) {
    case 1:
        return random_scene_advance(scene, 0.317);
    case 2:
        return random_scene_change_actors(scene, 3);
    case 3:
        return random_scene_change_view(scene);
    case 4:
        TRY(random_scene_change_actors(scene, recipe->actors));
        return random_scene_advance(scene, 1.93);
    case 5:
        return random_scene_advance(scene, 0.016);
    case 6:
        TRY(random_scene_set_paused(scene, true));
        TRY(random_scene_change_actors(scene, recipe->actors));
        return random_scene_advance(scene, 0.7);
    case 7:
        TRY(random_scene_set_paused(scene, false));
        return random_scene_advance(scene, 0.21);
    case 8:
        TRY(random_scene_change_view(scene));
        return random_scene_advance(scene, 0.43);
    default:
        return TRP_OK;
    }
}

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

static trp_result draw_copy(copy *one, int frame, trial_outcome *outcome) {
    TRY(change(one->scene, &outcome->scene->recipe, frame));
    TRY(random_shape_submit(one->scene));
    trp_picture_destroy(&one->picture);
    TRY(route_draw(outcome->scene->route, one->renderer, random_scene_handle(one->scene), &one->picture));
    const trp_frame_stats stats = trp_renderer_frame_stats(one->renderer);
    outcome->most_drawn = larger(outcome->most_drawn, stats.drawn);
    outcome->most_hidden = larger(outcome->most_hidden, stats.hidden);
    outcome->most_device_ordered = larger(outcome->most_device_ordered, stats.device_ordered);
    outcome->most_pages = larger(outcome->most_pages, trp_renderer_cache_stats(one->renderer).pages);
    return TRP_OK;
}

static void explain(trial *run, int frame, size_t number, size_t index) {
    const trp_picture *picture = &run->copies[number].picture;
    const uint8_t *drawn = picture->rgba + index * 4;
    const uint8_t *twin = run->copies[0].picture.rgba + index * 4;
    const bool by_oracle = oracle_judge_pixel(&run->canvas, picture, index) == ORACLE_WRONG;
    const trp_rgba right =
        by_oracle ? oracle_canvas_color(&run->canvas, index) : (trp_rgba){twin[0], twin[1], twin[2], twin[3]};
    const size_t wrong = run->outcome.pixels.wrong;
    snprintf(run->outcome.reason, sizeof run->outcome.reason,
             "%zu wrong pixel%s in frame %d with %s; (%zu, %zu) is #%02x%02x%02x%02x, not #%02x%02x%02x%02x%s%s", wrong,
             wrong == 1 ? "" : "s", frame, settings[number].name, index % (size_t)picture->width,
             index / (size_t)picture->width, drawn[0], drawn[1], drawn[2], drawn[3], right.r, right.g, right.b, right.a,
             by_oracle ? "" : " as with ", by_oracle ? "" : settings[0].name);
}

/// Counts the wrong pixels of one setting's picture, and explains the first.
static void judge_copy(trial *run, int frame, size_t number) {
    const trp_picture *picture = &run->copies[number].picture;
    size_t first = 0;
    for (size_t i = (size_t)picture->width * (size_t)picture->height; i-- > 0;) {
        if (is_pixel_wrong(&run->canvas, picture, &run->copies[0].picture, i)) {
            run->outcome.pixels.wrong++;
            first = i;
        }
    }
    if (run->outcome.pixels.wrong > 0) {
        explain(run, frame, number, first);
    }
}

static trp_result judge_frame(trial *run, int frame, const oracle_tolerance *tolerance) {
    const copy *first = &run->copies[0];
    trp_view views[MOST_ROUTE_VIEWS];
    const size_t count = route_views(run->outcome.scene->route, random_scene_handle(first->scene), views);
    oracle_canvas_destroy(&run->canvas);
    TRY(random_scene_expect(first->scene, views, count, tolerance, &run->canvas));
    const oracle_verdict verdict = oracle_judge(&run->canvas, &first->picture);
    oracle_verdict *total = &run->outcome.pixels;
    total->covered += verdict.covered;
    total->checked += verdict.checked;
    total->exact += verdict.exact;
    for (size_t i = 0; i < run->copy_count; i++) {
        judge_copy(run, frame, i);
        if (total->wrong > 0 || (frame == run->frames - 1 && i == run->copy_count - 1)) {
            return gather_evidence(&run->canvas, &run->copies[i].picture, &first->picture, &run->outcome.pictures);
        }
    }
    return TRP_OK;
}

static trp_result open_copies(trial *run, const trp_renderer_desc *desc, uint64_t seed) {
    const bool y_sorted = run->outcome.scene->recipe.features & (USE_ORDER | USE_Y_SORTING);
    run->copy_count = SETTINGS;
    for (size_t i = 0; i < run->copy_count; i++) {
        trp_renderer_desc own = *desc;
        own.occlusion = settings[i].occlusion;
        own.variants = settings[i].variants;
        own.ordering = settings[i].ordering;
        TRY(open_copy(&run->copies[i], own, seed, &run->outcome));
        if (!y_sorted || trp_renderer_device(run->copies[i].renderer)->backend != TRP_BACKEND_VULKAN) {
            run->copy_count = SETTINGS - 1;
        }
    }
    return TRP_OK;
}

static trp_result run_frames(trial *run, const trp_renderer_desc *desc, uint64_t seed,
                             const oracle_tolerance *tolerance) {
    TRY(open_copies(run, desc, seed));
    run->frames = run->outcome.scene->recipe.features & POSED_FEATURES ? MOVING_FRAMES : FRAMES;
    for (int frame = 0; frame < run->frames && run->outcome.pixels.wrong == 0; frame++) {
        for (size_t i = 0; i < run->copy_count; i++) {
            TRY(draw_copy(&run->copies[i], frame, &run->outcome));
        }
        TRY(judge_frame(run, frame, tolerance));
    }
    return TRP_OK;
}

trial_outcome run_trial(const conformance_scene *scene, const trp_renderer_desc *desc, uint64_t seed,
                        const oracle_tolerance *tolerance) {
    trial run = {.outcome = {.scene = scene, .status = TRIAL_FAILED}};
    if (run_frames(&run, desc, seed, tolerance) != TRP_OK) {
        snprintf(run.outcome.reason, sizeof run.outcome.reason, "%s", trp_error_message());
    } else if (run.outcome.pixels.wrong == 0) {
        run.outcome.status = TRIAL_PASSED;
    }
    oracle_canvas_destroy(&run.canvas);
    for (size_t i = 0; i < SETTINGS; i++) {
        trp_picture_destroy(&run.copies[i].picture);
        random_scene_destroy(run.copies[i].scene);
        trp_renderer_destroy(run.copies[i].renderer);
    }
    return run.outcome;
}

const char *trial_status_name(trial_status status) {
    static const char *const names[] = {"failed", "skipped", "passed"};
    return names[status];
}
