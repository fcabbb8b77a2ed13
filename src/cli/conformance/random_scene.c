#include "conformance/random_scene.h"

#include "common/report.h"
#include <stdlib.h>

enum { LAYERS = 4 };

typedef struct figure {
    trp_actor handle;
    oracle_sprite look; ///< But for its frame and its layer's settings.
    const random_sheet *sheet;
    const random_clip *clip; ///< Null for a still frame.
    trp_frame_index still;
    double seconds;
    bool paused;
} figure;

struct random_scene {
    scene_recipe recipe;
    dice rolls;
    trp_scene *scene;
    oracle_view view;
    trp_layer layers[LAYERS];
    trp_layer_desc layer_descs[LAYERS];
    random_sheet *sheets;
    figure *figures;
    uint32_t created;
};

/// Whether to use a feature this time. Many actors do without, as in a real scene.
static bool sometimes(random_scene *made, scene_feature feature) {
    return made->recipe.features & feature && roll_chance(&made->rolls, 0.5);
}

static trp_vec2 roll_vec2(dice *rolls, double low, double high) {
    const float x = roll_float(rolls, low, high);
    return (trp_vec2){x, roll_float(rolls, low, high)};
}

static trp_rgb roll_rgb(dice *rolls) {
    const uint32_t bits = roll_below(rolls, 1 << 24);
    return (trp_rgb){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16)};
}

/// A world point, at a fraction of the screen between `low` and `high` for a camera at rest.
static trp_vec2 random_point(random_scene *made, double low, double high) {
    const scene_recipe *recipe = &made->recipe;
    trp_vec2 point = roll_vec2(&made->rolls, low / recipe->content_scale, high / recipe->content_scale);
    point = (trp_vec2){point.x * (float)recipe->size.width, point.y * (float)recipe->size.height};
    if (!sometimes(made, USE_FRACTIONS)) {
        const bool halves = recipe->features & USE_BOXES || sometimes(made, USE_TIES);
        const float finest = recipe->features & USE_TIES ? 4.0F : 1.0F;
        const float steps = halves ? 2.0F : finest;
        point = (trp_vec2){truncf(point.x * steps) / steps, truncf(point.y * steps) / steps};
    }
    return recipe->features & USE_DISTANCE ? (trp_vec2){point.x + 3e6F, point.y - 1e6F} : point;
}

static float random_length(random_scene *made) {
    dice *rolls = &made->rolls;
    if (made->recipe.features & USE_TIES) {
        static const float scales[] = {1, 1, 0.5F, 1.5F, 2, 3};
        return scales[roll_below(rolls, COUNT_OF(scales))];
    }
    if (made->recipe.features & USE_MIPMAPS) {
        return roll_float(rolls, 0.28, 1.3);
    }
    const float whole = sometimes(made, USE_FLIPS) ? (float)roll_whole(rolls, 1, 2) : 1;
    return sometimes(made, USE_FRACTIONS) ? roll_float(rolls, 0.4, 2.5) : whole;
}

static float random_scale(random_scene *made) {
    const float any = random_length(made);
    const float length = made->recipe.features & USE_OWN_SIZE ? 1 : any;
    return sometimes(made, USE_FLIPS) ? -length : length;
}

static void fit_to_box(random_scene *made, trp_actor_desc *actor) {
    const bool boxed = made->recipe.features & USE_BOXES;
    const trp_vec2 size = roll_vec2(&made->rolls, 8, 30);
    actor->size = boxed ? (trp_vec2){floorf(size.x), floorf(size.y)} : size;
    if (boxed || sometimes(made, USE_SIZES)) {
        actor->fit = (trp_fit)roll_whole(&made->rolls, TRP_FIT_STRETCH, TRP_FIT_CONTAIN);
    }
}

static oracle_sprite random_look(random_scene *made) {
    dice *rolls = &made->rolls;
    oracle_sprite look = {.actor = trp_actor_desc_default()};
    trp_actor_desc *actor = &look.actor;
    actor->position = random_point(made, 0.5 - made->recipe.spread / 2, 0.5 + made->recipe.spread / 2);
    actor->scale.x = random_scale(made);
    actor->scale.y = random_scale(made);
    actor->rotation = sometimes(made, USE_ROTATION) ? roll_float(rolls, -7, 7) : 0;
    fit_to_box(made, actor);
    actor->has_pivot = sometimes(made, USE_FRACTIONS);
    actor->pivot = roll_vec2(rolls, -0.5, 1.5);
    actor->tint = sometimes(made, USE_TINT) ? roll_rgb(rolls) : actor->tint;
    actor->added = sometimes(made, USE_ADDED) ? roll_rgb(rolls) : actor->added;
    actor->opacity = sometimes(made, USE_TRANSLUCENCY) ? roll_float(rolls, 0, 1) : 1;
    actor->blend = sometimes(made, USE_BLENDS) ? (trp_blend)roll_whole(rolls, TRP_BLEND_ADD, TRP_BLEND_SCREEN) : 0;
    actor->filter = made->recipe.features & USE_FILTERS ? (trp_filter)roll_below(rolls, 3) : TRP_FILTER_NEAREST;
    actor->visible = !sometimes(made, USE_ORDER) || roll_chance(rolls, 0.8);
    actor->depth = sometimes(made, USE_ORDER) ? (float)roll_whole(rolls, -3, 3) * 0.37F : 0;
    actor->speed = roll_chance(rolls, 0.5) ? roll_float(rolls, -3, 3) : 1;
    if (made->recipe.features & USE_GIANTS && roll_chance(rolls, 0.005)) {
        actor->scale = (trp_vec2){12 * actor->scale.x, 12 * actor->scale.y};
        actor->opacity = 0.3F;
    }
    look.layer_number = made->recipe.features & USE_ORDER ? roll_below(rolls, LAYERS) : 0;
    actor->layer = made->layers[look.layer_number];
    return look;
}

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

static trp_result shear(random_scene *made, figure *who, trp_vec2 position) {
    const trp_vec2 diagonal = roll_vec2(&made->rolls, 0.8, 1.8);
    const trp_vec2 skew = roll_vec2(&made->rolls, -0.6, 0.6);
    const float flip = sometimes(made, USE_FLIPS) ? -1 : 1;
    who->look.has_matrix = true;
    who->look.matrix = (trp_matrix){diagonal.x * flip, skew.x, skew.y, diagonal.y, position.x, position.y};
    who->look.actor.position = position;
    who->look.actor.rotation = 0;
    who->look.actor.scale = (trp_vec2){1, 1};
    return trp_actor_set_matrix(made->scene, who->handle, who->look.matrix);
}

static trp_result enter(random_scene *made, figure *who) {
    *who = (figure){.look = random_look(made)};
    who->look.serial = made->created++;
    TRY(trp_actor_create(made->scene, &who->look.actor, &who->handle));
    TRY(give_source(made, who));
    const bool sheared = sometimes(made, USE_ROTATION) && roll_chance(&made->rolls, 0.4);
    return sheared ? shear(made, who, who->look.actor.position) : TRP_OK;
}

static trp_result change_shape(random_scene *made, figure *who, const trp_actor_desc *next) {
    trp_actor_desc *now = &who->look.actor;
    switch (roll_below(&made->rolls, 6)) {
    case 0:
        who->look.has_matrix = false;
        return trp_actor_set_rotation(made->scene, who->handle, now->rotation = next->rotation);
    case 1:
        who->look.has_matrix = false;
        return trp_actor_set_scale(made->scene, who->handle, now->scale = next->scale);
    case 2:
        return trp_actor_set_size(made->scene, who->handle, now->size = next->size, now->fit = next->fit);
    case 3:
        now->has_pivot = next->has_pivot;
        now->pivot = next->pivot;
        return trp_actor_set_pivot(made->scene, who->handle, now->has_pivot ? &now->pivot : NULL);
    case 4:
        now->position = next->position;
        return trp_actors_set_positions(made->scene, (trp_actor_list){&who->handle, 1, 0}, &now->position, 0);
    default:
        if (sometimes(made, USE_ROTATION)) {
            TRY(shear(made, who, next->position));
        }
        return trp_actor_set_position(made->scene, who->handle, now->position = next->position);
    }
}

static trp_result change_style(random_scene *made, figure *who, const oracle_sprite *next) {
    trp_actor_desc *now = &who->look.actor;
    switch (roll_below(&made->rolls, 8)) {
    case 0:
        return trp_actor_set_tint(made->scene, who->handle, now->tint = next->actor.tint);
    case 1:
        return trp_actor_set_added(made->scene, who->handle, now->added = next->actor.added);
    case 2:
        return trp_actor_set_opacity(made->scene, who->handle, now->opacity = next->actor.opacity);
    case 3:
        return trp_actor_set_blend(made->scene, who->handle, now->blend = next->actor.blend);
    case 4:
        return trp_actor_set_filter(made->scene, who->handle, now->filter = next->actor.filter);
    case 5:
        return trp_actor_set_visible(made->scene, who->handle, now->visible = next->actor.visible);
    case 6:
        return trp_actor_set_depth(made->scene, who->handle, now->depth = next->actor.depth);
    default:
        who->look.layer_number = next->layer_number;
        return trp_actor_set_layer(made->scene, who->handle, next->actor.layer);
    }
}

/// One-shots are left to run their course, so that their cursors need no model of completion.
static trp_result change_playback(random_scene *made, figure *who, float speed) {
    const uint32_t choice = roll_below(&made->rolls, 4);
    if (who->clip == NULL || who->clip->once || choice == 0) {
        return give_source(made, who);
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

trp_result random_scene_change_actors(random_scene *made, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        figure *who = &made->figures[roll_below(&made->rolls, made->recipe.actors)];
        const oracle_sprite next = random_look(made);
        const uint32_t choice = roll_below(&made->rolls, 10);
        if (choice < 3) {
            TRY(change_shape(made, who, &next.actor));
        } else if (choice < 7) {
            TRY(change_style(made, who, &next));
        } else if (choice < 9) {
            TRY(change_playback(made, who, next.actor.speed));
        } else {
            TRY(trp_actor_destroy(made->scene, who->handle));
            TRY(enter(made, who));
        }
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
    }
    return TRP_OK;
}

trp_result random_scene_advance(random_scene *made, double seconds) {
    TRY(trp_scene_advance(made->scene, seconds));
    for (uint32_t i = 0; i < made->recipe.actors; i++) {
        figure *who = &made->figures[i];
        who->seconds +=
            who->paused ? 0 : seconds * who->look.actor.speed * made->layer_descs[who->look.layer_number].time_scale;
    }
    return TRP_OK;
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

static trp_result populate(random_scene *made, trp_renderer *renderer) {
    const scene_recipe *recipe = &made->recipe;
    made->sheets = calloc(recipe->sheets, sizeof *made->sheets);
    made->figures = calloc(recipe->actors, sizeof *made->figures);
    if (made->sheets == NULL || made->figures == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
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
    return random_scene_change_view(made);
}

trp_result random_scene_create(trp_renderer *renderer, const scene_recipe *recipe, uint64_t seed,
                               random_scene **scene) {
    random_scene *made = malloc(sizeof *made);
    if (made == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    *made = (random_scene){.recipe = *recipe, .rolls = {seed}};
    made->recipe.spread = recipe->spread > 0 ? recipe->spread : 1.4F;
    made->view = (oracle_view){.camera = {.zoom = 1}, .content_scale = recipe->content_scale};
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
    free(made);
}

trp_scene *random_scene_handle(const random_scene *made) {
    return made->scene;
}

trp_actor random_scene_actor(const random_scene *made, uint32_t index) {
    return made->figures[index].handle;
}

static trp_result describe(const random_scene *made, const figure *who, oracle_sprite *sprite) {
    const trp_frame_index index = who->clip != NULL ? random_clip_frame(who->clip, who->seconds) : who->still;
    trp_frame_info reported;
    TRY(trp_actor_get_frame(made->scene, who->handle, &reported));
    if (reported.index != index) {
        return FAIL(TRP_ERROR_FRAME_BOUNDS, "an actor reports frame %u, and should show %u", reported.index, index);
    }
    const trp_frame_desc *frame = &who->sheet->frames[index];
    *sprite = who->look;
    sprite->frame = (oracle_frame){*frame, who->sheet->images[frame->image], made->recipe.features & USE_MIPMAPS};
    sprite->pixels_per_unit = who->sheet->pixels_per_unit;
    sprite->resolution = who->sheet->resolution;
    sprite->layer = made->layer_descs[who->look.layer_number];
    return TRP_OK;
}

trp_result random_scene_expect(const random_scene *made, const trp_view *views, size_t count,
                               const oracle_tolerance *tolerance, oracle_canvas *canvas) {
    TRY(oracle_canvas_create(made->recipe.size, made->view.scene.background, tolerance, canvas));
    oracle_sprite *sprites = calloc(made->recipe.actors, sizeof *sprites);
    trp_result result = sprites != NULL ? TRP_OK : FAIL_OUT_OF_MEMORY();
    for (uint32_t i = 0; i < made->recipe.actors && result == TRP_OK; i++) {
        result = describe(made, &made->figures[i], &sprites[i]);
    }
    for (size_t i = 0; i < count && result == TRP_OK; i++) {
        oracle_view view = made->view;
        view.camera = views[i].camera != NULL ? *views[i].camera : view.camera;
        view.viewport = views[i].viewport;
        view.scissor = views[i].scissor;
        oracle_draw(canvas, &view, sprites, made->recipe.actors);
    }
    free(sprites);
    return result;
}
