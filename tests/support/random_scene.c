#include "support/random_scene.h"

#include "support/check.h"

#include <math.h>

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
        point = (trp_vec2){(float)(int)point.x, (float)(int)point.y};
    }
    return recipe->features & USE_DISTANCE ? (trp_vec2){point.x + 3e6F, point.y - 1e6F} : point;
}

static float random_scale(random_scene *made) {
    dice *rolls = &made->rolls;
    const float whole = sometimes(made, USE_FLIPS) ? (float)roll_whole(rolls, 1, 2) : 1;
    const float any = sometimes(made, USE_FRACTIONS) ? roll_float(rolls, 0.4, 2.5) : whole;
    const float length = made->recipe.features & USE_OWN_SIZE ? 1 : any;
    return sometimes(made, USE_FLIPS) ? -length : length;
}

static oracle_sprite random_look(random_scene *made) {
    dice *rolls = &made->rolls;
    oracle_sprite look = {.actor = trp_actor_desc_default()};
    trp_actor_desc *actor = &look.actor;
    actor->position = random_point(made, 0.5 - made->recipe.spread / 2, 0.5 + made->recipe.spread / 2);
    actor->scale.x = random_scale(made);
    actor->scale.y = random_scale(made);
    actor->rotation = sometimes(made, USE_ROTATION) ? roll_float(rolls, -7, 7) : 0;
    actor->size = roll_vec2(rolls, 8, 30);
    actor->fit = sometimes(made, USE_SIZES) ? (trp_fit)roll_whole(rolls, TRP_FIT_STRETCH, TRP_FIT_CONTAIN) : 0;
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
static void give_source(random_scene *made, figure *who) {
    dice *rolls = &made->rolls;
    who->sheet = &made->sheets[roll_below(rolls, made->recipe.sheets)];
    who->paused = false;
    if (!(made->recipe.features & USE_CLIPS) || roll_chance(rolls, 0.2)) {
        who->clip = NULL;
        who->still = roll_below(rolls, who->sheet->frame_count);
        const trp_source source = {.sheet = who->sheet->sheet, .index = who->still};
        assert_ok(trp_actor_remove_animation(made->scene, who->handle));
        assert_ok(trp_actor_set_source(made->scene, who->handle, &source));
        return;
    }
    trp_play_desc play = {.index = roll_below(rolls, RANDOM_CLIPS), .sheet = who->sheet->sheet, .restart = true};
    who->clip = &who->sheet->clips[play.index];
    who->seconds = play.offset = who->clip->once ? 0 : roll_real(rolls, 0, 5);
    assert_ok(trp_actor_set_speed(made->scene, who->handle, who->look.actor.speed));
    assert_ok(trp_actor_play_with(made->scene, who->handle, &play));
}

static void shear(random_scene *made, figure *who, trp_vec2 position) {
    const trp_vec2 diagonal = roll_vec2(&made->rolls, 0.8, 1.8);
    const trp_vec2 skew = roll_vec2(&made->rolls, -0.6, 0.6);
    const float flip = sometimes(made, USE_FLIPS) ? -1 : 1;
    who->look.has_matrix = true;
    who->look.matrix = (trp_matrix){diagonal.x * flip, skew.x, skew.y, diagonal.y, position.x, position.y};
    who->look.actor.position = position;
    who->look.actor.rotation = 0;
    who->look.actor.scale = (trp_vec2){1, 1};
    assert_ok(trp_actor_set_matrix(made->scene, who->handle, who->look.matrix));
}

static void enter(random_scene *made, figure *who) {
    *who = (figure){.look = random_look(made)};
    who->look.serial = made->created++;
    assert_ok(trp_actor_create(made->scene, &who->look.actor, &who->handle));
    give_source(made, who);
    if (sometimes(made, USE_ROTATION) && roll_chance(&made->rolls, 0.4)) {
        shear(made, who, who->look.actor.position);
    }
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
            shear(made, who, next->position);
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
        give_source(made, who);
        return TRP_OK;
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

void random_scene_change_actors(random_scene *made, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        figure *who = &made->figures[roll_below(&made->rolls, made->recipe.actors)];
        const oracle_sprite next = random_look(made);
        const uint32_t choice = roll_below(&made->rolls, 10);
        if (choice < 3) {
            assert_ok(change_shape(made, who, &next.actor));
        } else if (choice < 7) {
            assert_ok(change_style(made, who, &next));
        } else if (choice < 9) {
            assert_ok(change_playback(made, who, next.actor.speed));
        } else {
            assert_ok(trp_actor_destroy(made->scene, who->handle));
            enter(made, who);
        }
    }
}

static void change_options(random_scene *made, trp_layer_desc *layer) {
    dice *rolls = &made->rolls;
    layer->opacity = sometimes(made, USE_LAYER_OPTIONS) ? roll_float(rolls, 0.2, 1) : 1;
    layer->offset = sometimes(made, USE_LAYER_OPTIONS) ? roll_vec2(rolls, -20, 20) : (trp_vec2){0, 0};
    layer->parallax = sometimes(made, USE_LAYER_OPTIONS) ? roll_vec2(rolls, 0, 1.5) : (trp_vec2){1, 1};
    layer->screen_space = sometimes(made, USE_LAYER_OPTIONS) && roll_chance(rolls, 0.5);
    layer->time_scale = sometimes(made, USE_LAYER_OPTIONS) ? (float)roll_whole(rolls, 0, 5) / 2 : 1;
}

void random_scene_change_view(random_scene *made) {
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
    assert_ok(trp_scene_set_camera(made->scene, camera));
    if (made->recipe.features & USE_ORDER) {
        const uint32_t number = roll_below(rolls, LAYERS);
        trp_layer_desc *layer = &made->layer_descs[number];
        layer->order = roll_whole(rolls, -1, 1);
        layer->y_sorted = roll_chance(rolls, 0.6);
        layer->visible = roll_chance(rolls, 0.8);
        change_options(made, layer);
        assert_ok(trp_layer_set(made->scene, made->layers[number], layer));
    }
}

void random_scene_advance(random_scene *made, double seconds) {
    assert_ok(trp_scene_advance(made->scene, seconds));
    for (uint32_t i = 0; i < made->recipe.actors; i++) {
        figure *who = &made->figures[i];
        who->seconds +=
            who->paused ? 0 : seconds * who->look.actor.speed * made->layer_descs[who->look.layer_number].time_scale;
    }
}

random_scene *random_scene_create(trp_renderer *renderer, const scene_recipe *recipe, uint64_t seed) {
    random_scene *made = test_malloc(sizeof *made);
    *made = (random_scene){.recipe = *recipe, .rolls = {seed}};
    made->recipe.spread = recipe->spread > 0 ? recipe->spread : 1.4F;
    made->view = (oracle_view){.camera = {.zoom = 1}, .size = recipe->size, .content_scale = recipe->content_scale};
    const trp_rgb ground = roll_rgb(&made->rolls);
    const uint8_t alpha = sometimes(made, USE_TRANSLUCENCY) ? roll_byte(&made->rolls) / 2 : 255;
    made->view.scene.background = (trp_rgba){ground.r, ground.g, ground.b, alpha};
    made->view.scene.pixels_per_unit = recipe->features & USE_SIZES ? 16.0F : 0.0F;
    assert_ok(trp_renderer_resize(renderer, recipe->size, recipe->content_scale));
    assert_ok(trp_scene_create(renderer, &made->view.scene, &made->scene));
    for (size_t i = 0; i < LAYERS; i++) {
        made->layer_descs[i] = trp_layer_desc_default();
        made->layer_descs[i].y_sorted = i == 1;
        if (i > 0 && recipe->features & USE_ORDER) {
            change_options(made, &made->layer_descs[i]);
            assert_ok(trp_layer_create(made->scene, &made->layer_descs[i], &made->layers[i]));
        }
    }
    made->sheets = test_calloc(recipe->sheets, sizeof *made->sheets);
    for (uint32_t i = 0; i < recipe->sheets; i++) {
        random_sheet_make(&made->sheets[i], i, recipe->features, &made->rolls);
    }
    made->figures = test_calloc(recipe->actors, sizeof *made->figures);
    for (uint32_t i = 0; i < recipe->actors; i++) {
        enter(made, &made->figures[i]);
    }
    random_scene_change_view(made);
    return made;
}

void random_scene_destroy(random_scene *made) {
    trp_scene_destroy(made->scene);
    for (uint32_t i = 0; i < made->recipe.sheets; i++) {
        trp_sheet_release(made->sheets[i].sheet);
    }
    test_free(made->sheets);
    test_free(made->figures);
    test_free(made);
}

trp_scene *random_scene_handle(const random_scene *made) {
    return made->scene;
}

trp_actor random_scene_actor(const random_scene *made, uint32_t index) {
    return made->figures[index].handle;
}

oracle_verdict random_scene_judge(const random_scene *made, const trp_picture *picture) {
    oracle_sprite *sprites = test_malloc(made->recipe.actors * sizeof *sprites);
    for (uint32_t i = 0; i < made->recipe.actors; i++) {
        const figure *who = &made->figures[i];
        const trp_frame_index frame = who->clip != NULL ? random_clip_frame(who->clip, who->seconds) : who->still;
        trp_frame_info reported;
        assert_ok(trp_actor_get_frame(made->scene, who->handle, &reported));
        assert_int_equal(reported.index, frame);
        sprites[i] = who->look;
        sprites[i].frame = who->sheet->frames[frame];
        sprites[i].image = who->sheet->images[sprites[i].frame.image];
        sprites[i].pixels_per_unit = who->sheet->pixels_per_unit;
        sprites[i].resolution = who->sheet->resolution;
        sprites[i].layer = made->layer_descs[who->look.layer_number];
    }
    const oracle_verdict verdict = oracle_judge(&made->view, sprites, made->recipe.actors, picture);
    test_free(sprites);
    return verdict;
}
