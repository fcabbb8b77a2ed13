#include "conformance/random_scene.h"

#include "common/report.h"
#include "conformance/random_clipping.h"
#include "conformance/random_emitter.h"
#include "conformance/random_family.h"
#include "conformance/random_look.h"
#include "conformance/random_motion.h"
#include "conformance/random_shape.h"
#include <stdlib.h>

/// Shows a random frame or plays a random clip, of a random sheet.
static trp_result give_source(random_scene *made, figure *who) {
    dice *rolls = &made->rolls;
    who->sheet = &made->sheets[roll_below(rolls, made->recipe.sheets)];
    who->paused = false;
    if (!(made->recipe.features & USE_CLIPS) || roll_chance(rolls, 0.2)) {
        who->clip = NULL;
        who->still = roll_below(rolls, who->sheet->frame_count);
        const trp_source source = {.sheet = who->sheet->sheet, .index = who->still};
        TRY(trp_actor_remove_animation(made->scene, who->handle));
        return trp_actor_set_source(made->scene, who->handle, &source);
    }
    trp_play_desc play = {.index = roll_below(rolls, RANDOM_CLIPS), .sheet = who->sheet->sheet, .restart = true};
    who->clip = &who->sheet->clips[play.index];
    who->seconds = play.offset = who->clip->once ? 0 : roll_real(rolls, 0, 5);
    TRY(trp_actor_set_speed(made->scene, who->handle, who->look.actor.speed));
    return trp_actor_play_with(made->scene, who->handle, &play);
}

static trp_result give_source_or_shape(random_scene *made, figure *who) {
    if (random_shape_is_next(made, who)) {
        return random_shape_give(made, who);
    }
    TRY(give_source(made, who));
    return random_shape_end(made, who);
}

static trp_result shear(random_scene *made, figure *who, trp_vec2 position) {
    // A spin would go on from the matrix, split in a way that is the library's choice.
    if (who->own != NULL && who->own->spin != 0) {
        return TRP_OK;
    }
    const trp_vec2 diagonal = roll_vec2(&made->rolls, 0.8, 1.8);
    const trp_vec2 skew = roll_vec2(&made->rolls, -0.6, 0.6);
    const float flip = sometimes(made, USE_FLIPS) ? -1 : 1;
    who->look.has_matrix = true;
    who->look.matrix = (trp_matrix){diagonal.x * flip, skew.x, skew.y, diagonal.y, position.x, position.y};
    who->look.actor.position = position;
    who->look.actor.rotation = 0;
    who->look.actor.scale = (trp_vec2){1, 1};
    figure_take_up(who, TRP_TWEEN_POSITION);
    figure_take_up(who, TRP_TWEEN_ROTATION);
    figure_take_up(who, TRP_TWEEN_SCALE);
    return trp_actor_set_matrix(made->scene, who->handle, who->look.matrix);
}

static trp_result enter(random_scene *made, figure *who) {
    *who = (figure){.look = random_look(made), .serial = made->created++, .alive = true};
    if (made->timelines != NULL) {
        who->own = &made->timelines[who - made->figures];
        *who->own = timeline_start(&who->look.actor);
    }
    if (random_shape_is_next(made, who)) {
        TRY(random_shape_create(made, who));
    } else {
        TRY(trp_actor_create(made->scene, &who->look.actor, &who->handle));
        TRY(give_source(made, who));
    }
    if (sometimes(made, USE_ROTATION) && roll_chance(&made->rolls, 0.4)) {
        TRY(shear(made, who, who->look.actor.position));
    }
    if (made->recipe.features & USE_FAMILIES &&
        roll_chance(&made->rolls, made->recipe.extras & WITH_DEEP_FAMILIES ? 1 : 0.65)) {
        TRY(random_family_attach(made, who));
    }
    while (made->recipe.features & USE_MOTION && roll_chance(&made->rolls, 0.7)) {
        TRY(random_motion_change(made, who));
    }
    return sometimes(made, USE_EMITTERS) ? random_emitter_change(made, who) : TRP_OK;
}

static trp_result change_geometry(random_scene *made, figure *who, const trp_actor_desc *next) {
    trp_actor_desc *now = &who->look.actor;
    const uint32_t choice = roll_below(&made->rolls, 6);
    if (who->look.shape != NULL && (choice == 2 || choice == 3)) {
        return random_shape_resize(made, who);
    }
    switch (choice) {
    case 0:
        who->look.has_matrix = false;
        now->rotation = next->rotation;
        return figure_set(made, who, TRP_TWEEN_ROTATION);
    case 1:
        who->look.has_matrix = false;
        now->scale = next->scale;
        return figure_set(made, who, TRP_TWEEN_SCALE);
    case 2:
        return trp_actor_set_size(made->scene, who->handle, now->size = next->size, now->fit = next->fit);
    case 3:
        now->has_pivot = next->has_pivot;
        now->pivot = next->pivot;
        return trp_actor_set_pivot(made->scene, who->handle, now->has_pivot ? &now->pivot : NULL);
    case 4:
        now->position = next->position;
        figure_take_up(who, TRP_TWEEN_POSITION);
        return trp_actors_set_positions(made->scene, (trp_actor_list){&who->handle, 1, 0}, &now->position, 0);
    default:
        if (sometimes(made, USE_ROTATION)) {
            TRY(shear(made, who, next->position));
        }
        now->position = next->position;
        return figure_set(made, who, TRP_TWEEN_POSITION);
    }
}

static trp_result change_style(random_scene *made, figure *who, const oracle_sprite *next) {
    trp_actor_desc *now = &who->look.actor;
    switch (roll_below(&made->rolls, 8)) {
    case 0:
        now->tint = next->actor.tint;
        return figure_set(made, who, TRP_TWEEN_TINT);
    case 1:
        now->added = next->actor.added;
        return figure_set(made, who, TRP_TWEEN_ADDED);
    case 2:
        now->opacity = next->actor.opacity;
        return figure_set(made, who, TRP_TWEEN_OPACITY);
    case 3:
        return trp_actor_set_blend(made->scene, who->handle, now->blend = next->actor.blend);
    case 4:
        return trp_actor_set_filter(made->scene, who->handle, now->filter = next->actor.filter);
    case 5:
        return trp_actor_set_visible(made->scene, who->handle, now->visible = next->actor.visible);
    case 6:
        return trp_actor_set_depth(made->scene, who->handle, now->depth = next->actor.depth);
    default:
        figure_move_family(made, who, next->layer_number);
        return trp_actor_set_layer(made->scene, who->handle, next->actor.layer);
    }
}

/// One-shots are left to run their course, so that their cursors need no model of completion.
static trp_result change_playback(random_scene *made, figure *who, float speed) {
    const uint32_t choice = roll_below(&made->rolls, 4);
    if (who->clip == NULL || who->clip->once || choice == 0) {
        return give_source_or_shape(made, who);
    }
    if (choice == 1) {
        return trp_actor_set_speed(made->scene, who->handle, who->look.actor.speed = speed);
    }
    if (choice == 2) {
        return trp_actor_seek(made->scene, who->handle, who->seconds = roll_real(&made->rolls, -5, 5));
    }
    who->paused = !who->paused;
    return who->paused ? trp_actor_pause(made->scene, who->handle) : trp_actor_resume(made->scene, who->handle);
}

static trp_result change_figure(random_scene *made, figure *who) {
    if (!who->alive) {
        return enter(made, who);
    }
    TRY(random_family_settle(made, who));
    if (made->recipe.extras & INHERITED_EXTRAS && roll_chance(&made->rolls, 0.2)) {
        return random_clipping_change(made, who);
    }
    if (sometimes(made, USE_MOTION)) {
        return random_motion_change(made, who);
    }
    if (sometimes(made, USE_FAMILIES)) {
        return roll_chance(&made->rolls, 0.6) ? random_family_attach(made, who) : random_family_detach(made, who);
    }
    if (sometimes(made, USE_EMITTERS)) {
        return random_emitter_change(made, who);
    }
    oracle_sprite next = random_look(made);
    next.actor.position = who->parent != NULL ? random_offset(made) : next.actor.position;
    const uint32_t choice = roll_below(&made->rolls, 10);
    if (choice < 3) {
        return change_geometry(made, who, &next.actor);
    }
    if (choice < 9) {
        return choice < 7 ? change_style(made, who, &next) : change_playback(made, who, next.actor.speed);
    }
    TRY(trp_actor_destroy(made->scene, who->handle));
    figure_end(made, who);
    return enter(made, who);
}

trp_result random_scene_change_actors(random_scene *made, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        TRY(change_figure(made, &made->figures[roll_below(&made->rolls, made->recipe.actors)]));
    }
    return TRP_OK;
}

static void change_options(random_scene *made, trp_layer_desc *layer) {
    dice *rolls = &made->rolls;
    layer->opacity = sometimes(made, USE_LAYER_OPTIONS) ? roll_float(rolls, 0.2, 1) : 1;
    layer->offset = sometimes(made, USE_LAYER_OPTIONS) ? roll_vec2(rolls, -20, 20) : (trp_vec2){0, 0};
    layer->parallax = sometimes(made, USE_LAYER_OPTIONS) ? roll_vec2(rolls, 0, 1.5) : (trp_vec2){1, 1};
    layer->screen_space = sometimes(made, USE_LAYER_OPTIONS) && roll_chance(rolls, 0.5);
    layer->time_scale = sometimes(made, USE_LAYER_OPTIONS) ? (float)roll_whole(rolls, 0, 5) / 2 : 1;
}

trp_result random_scene_change_view(random_scene *made) {
    dice *rolls = &made->rolls;
    trp_camera *camera = &made->view.camera;
    const double roam = fmax(0.2, made->recipe.spread / 2 - 1);
    camera->position = random_point(made, 0.05 - roam, roam - 0.05);
    camera->snap = made->recipe.features & USE_SNAPPING && !camera->snap;
    if (made->recipe.features & USE_CAMERA) {
        camera->position = random_point(made, 0.5 - roam, 0.5 + roam);
        camera->anchor = roll_vec2(rolls, 0.3, 0.7);
        camera->zoom = roll_float(rolls, 0.6, 2.2);
        camera->rotation = sometimes(made, USE_ROTATION) ? roll_float(rolls, -4, 4) : 0;
    }
    TRY(trp_scene_set_camera(made->scene, camera));
    if (made->recipe.features & USE_ORDER) {
        const uint32_t number = roll_below(rolls, LAYERS);
        trp_layer_desc *layer = &made->layer_descs[number];
        layer->order = roll_whole(rolls, -1, 1);
        layer->y_sorted = roll_chance(rolls, 0.6);
        layer->visible = roll_chance(rolls, 0.8);
        change_options(made, layer);
        TRY(trp_layer_set(made->scene, made->layers[number], layer));
        TRY(random_clipping_change_layer(made, number));
    }
    return TRP_OK;
}

static trp_result step(random_scene *made, double seconds) {
    TRY(trp_scene_advance(made->scene, seconds));
    for (uint32_t i = 0; i < made->recipe.actors && !made->paused; i++) {
        figure *who = &made->figures[i];
        const double time_scale = made->layer_descs[who->look.layer_number].time_scale;
        who->seconds += who->paused ? 0 : seconds * who->look.actor.speed * time_scale;
        if (who->alive && who->own != NULL && !timeline_advance(who->own, seconds * time_scale)) {
            figure_end(made, who);
        }
    }
    return TRP_OK;
}

trp_result random_scene_advance(random_scene *made, double seconds) {
    if (made->month_ahead) {
        static const double steps[] = {0.25, 300000.5, 1400000.125, 0.125, MONTH_SECONDS - 1700001};
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            TRY(step(made, steps[i]));
        }
        made->month_ahead = false;
    }
    return step(made, seconds);
}

trp_result random_scene_set_paused(random_scene *made, bool paused) {
    return trp_scene_set_paused(made->scene, made->paused = paused);
}

trp_result random_scene_set_effect(random_scene *made, trp_effect effect) {
    for (size_t i = 1; i < LAYERS; i += 2) {
        trp_layer_desc *layer = &made->layer_descs[i];
        layer->effect = effect;
        for (size_t k = 0; k < TRP_EFFECT_PARAMETERS; k++) {
            layer->parameters[k] = roll_float(&made->rolls, 0, 1);
        }
        TRY(trp_layer_set(made->scene, made->layers[i], layer));
    }
    return TRP_OK;
}

static trp_result make_layers(random_scene *made) {
    for (size_t i = 0; i < LAYERS; i++) {
        made->layer_descs[i] = trp_layer_desc_default();
        made->layer_descs[i].y_sorted = i == 1 || (i == 0 && made->recipe.features & USE_Y_SORTING);
        if (i > 0 && made->recipe.features & USE_ORDER) {
            change_options(made, &made->layer_descs[i]);
            TRY(trp_layer_create(made->scene, &made->layer_descs[i], &made->layers[i]));
        }
    }
    return trp_layer_set(made->scene, made->layers[0], &made->layer_descs[0]);
}

static trp_result allocate(random_scene *made) {
    const scene_recipe *recipe = &made->recipe;
    const size_t figures = recipe->actors + submitted_count(made);
    made->sheets = calloc(recipe->sheets, sizeof *made->sheets);
    made->figures = calloc(figures, sizeof *made->figures);
    const bool posed = recipe->features & POSED_FEATURES;
    made->timelines = posed ? calloc(recipe->actors, sizeof *made->timelines) : NULL;
    const bool shaped = recipe->extras & WITH_SHAPES;
    made->shapes = shaped ? calloc(figures, sizeof *made->shapes) : NULL;
    if (made->sheets == NULL || made->figures == NULL || (posed && made->timelines == NULL) ||
        (shaped && made->shapes == NULL)) {
        return FAIL_OUT_OF_MEMORY();
    }
    return TRP_OK;
}

static trp_result populate(random_scene *made, trp_renderer *renderer) {
    const scene_recipe *recipe = &made->recipe;
    TRY(allocate(made));
    const trp_rgb ground = roll_rgb(&made->rolls);
    const uint8_t alpha = sometimes(made, USE_TRANSLUCENCY) ? roll_byte(&made->rolls) / 2 : 255;
    made->view.scene.background = (trp_rgba){ground.r, ground.g, ground.b, alpha};
    made->view.scene.pixels_per_unit = recipe->features & USE_SIZES ? 16.0F : 0.0F;
    TRY(trp_renderer_resize(renderer, recipe->size, recipe->content_scale));
    TRY(trp_scene_create(renderer, &made->view.scene, &made->scene));
    TRY(make_layers(made));
    for (uint32_t i = 0; i < recipe->sheets; i++) {
        TRY(random_sheet_make(&made->sheets[i], i, recipe->features, &made->rolls));
    }
    for (uint32_t i = 0; i < recipe->actors; i++) {
        TRY(enter(made, &made->figures[i]));
    }
    for (uint32_t i = 0; i < recipe->actors; i++) {
        TRY(random_clipping_change(made, &made->figures[i]));
    }
    for (uint32_t i = 0; i < LAYERS && recipe->features & USE_ORDER; i++) {
        TRY(random_clipping_change_layer(made, i));
    }
    return random_scene_change_view(made);
}

trp_result random_scene_create(trp_renderer *renderer, const scene_recipe *recipe, uint64_t seed,
                               random_scene **scene) {
    random_scene *made = malloc(sizeof *made);
    if (made == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    *made = (random_scene){.recipe = *recipe, .rolls = {seed}, .month_ahead = recipe->features & USE_MONTH};
    made->recipe.spread = recipe->spread > 0 ? recipe->spread : 1.4F;
    made->view = (oracle_view){.camera = {.zoom = 1}, .content_scale = recipe->content_scale, .size = recipe->size};
    const trp_result result = populate(made, renderer);
    if (result != TRP_OK) {
        random_scene_destroy(made);
        return result;
    }
    *scene = made;
    return TRP_OK;
}

void random_scene_destroy(random_scene *made) {
    if (made == NULL) {
        return;
    }
    trp_scene_destroy(made->scene);
    for (uint32_t i = 0; made->sheets != NULL && i < made->recipe.sheets; i++) {
        trp_sheet_release(made->sheets[i].sheet);
    }
    free(made->sheets);
    free(made->figures);
    free(made->shapes);
    free(made->timelines);
    free(made);
}

trp_scene *random_scene_handle(const random_scene *made) {
    return made->scene;
}

trp_actor random_scene_actor(const random_scene *made, uint32_t index) {
    return made->figures[index].handle;
}
