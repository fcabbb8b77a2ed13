// Turns what a random scene knows into sprites for the oracle, and checks on the way what its actors report.
#include "common/report.h"
#include "conformance/clipping.h"
#include "conformance/pose.h"
#include "conformance/random_scene.h"
#include <stdlib.h>

#define DEVICE_LEVEL_ERROR 0.25 // Levels by which a shader may miss a colour or an opacity before it is rounded.

enum { MOST_PARTICLES = 128 }; // Of one emitter.

typedef struct sprite_list {
    oracle_sprite *items;
    size_t count, capacity;
    oracle_rank *ranks;         ///< One for each figure, for its children to point to.
    oracle_sprite *posed;       ///< One for each actor, in a scene that clips. Otherwise null, as the next is.
    oracle_clipping *clippings; ///< One for each actor, and then one for each layer.
} sprite_list;

static trp_result add_sprite(sprite_list *list, const oracle_sprite *sprite) {
    // One that is scaled to nothing has no texel under any pixel.
    const trp_matrix *m = &sprite->matrix;
    if (sprite->has_matrix && (double)m->a * m->d == (double)m->b * m->c) {
        return TRP_OK;
    }
    if (list->count == list->capacity) {
        oracle_sprite *items = realloc(list->items, 2 * list->capacity * sizeof *items);
        if (items == NULL) {
            return FAIL_OUT_OF_MEMORY();
        }
        list->items = items;
        list->capacity *= 2;
    }
    list->items[list->count++] = *sprite;
    return TRP_OK;
}

static oracle_frame frame_of(const random_scene *made, const figure *who, trp_frame_index index) {
    const trp_frame_desc *frame = &who->sheet->frames[index];
    return (oracle_frame){*frame, who->sheet->images[frame->image], made->recipe.features & USE_MIPMAPS};
}

static void set_matrix(oracle_sprite *sprite, trp_matrix matrix) {
    sprite->has_matrix = true;
    sprite->matrix = matrix;
    sprite->actor.position = (trp_vec2){matrix.tx, matrix.ty};
}

static trp_rgb rounded_rgb(timeline_value levels) {
    return (trp_rgb){(uint8_t)lround(levels.part[0]), (uint8_t)lround(levels.part[1]), (uint8_t)lround(levels.part[2])};
}

static void set_pose(oracle_sprite *sprite, const oracle_pose *pose) {
    set_matrix(sprite, oracle_pose_matrix(pose));
    sprite->rank.y = pose->position.part[1];
    sprite->actor.tint = rounded_rgb(pose->tint);
    sprite->actor.added = rounded_rgb(pose->added);
    sprite->actor.opacity = (float)(round(pose->opacity.part[0]) / 255);
    sprite->actor.visible = pose->visible;
    sprite->color_doubt = timeline_may_round_otherwise(pose->tint, DEVICE_LEVEL_ERROR) +
                          timeline_may_round_otherwise(pose->added, DEVICE_LEVEL_ERROR) +
                          timeline_may_round_otherwise(pose->opacity, DEVICE_LEVEL_ERROR);
}

/// Where particles lie is the library's choice, so the device is held to those that the library lists.
static trp_result add_particles(const random_scene *made, const figure *who, oracle_sprite sprite, sprite_list *list) {
    trp_particle particles[MOST_PARTICLES];
    size_t count = 0;
    TRY(trp_actor_get_particles(made->scene, who->handle, particles, MOST_PARTICLES, &count));
    if (count > MOST_PARTICLES) {
        return FAIL(TRP_ERROR_LIMIT, "an emitter reports %zu particles, which is more than it can have", count);
    }
    // Their tint and opacity come rounded, with no word of how narrowly.
    sprite.color_doubt = 2 + timeline_may_round_otherwise(who->own->now[TRP_TWEEN_ADDED], DEVICE_LEVEL_ERROR);
    for (; sprite.particle < count; sprite.particle++) {
        const trp_particle *particle = &particles[sprite.particle];
        if (particle->step >= (who->clip != NULL ? who->clip->step_count : 1)) {
            return FAIL(TRP_ERROR_FRAME_BOUNDS, "a particle reports step %u, which is past its clip", particle->step);
        }
        set_matrix(&sprite, particle->matrix);
        if (sprite.shape == NULL) {
            sprite.frame = frame_of(made, who, who->clip != NULL ? who->clip->frames[particle->step] : who->still);
        }
        sprite.actor.tint = (trp_rgb){particle->color.r, particle->color.g, particle->color.b};
        sprite.actor.opacity = (float)particle->color.a / 255;
        TRY(add_sprite(list, &sprite));
    }
    return TRP_OK;
}

static trp_result set_frame(const random_scene *made, const figure *who, oracle_sprite *sprite) {
    const trp_frame_index index = who->clip != NULL ? random_clip_frame(who->clip, who->seconds) : who->still;
    trp_frame_info reported = {.index = index};
    TRY(who->handle.id != 0 ? trp_actor_get_frame(made->scene, who->handle, &reported) : TRP_OK);
    if (reported.index != index) {
        return FAIL(TRP_ERROR_FRAME_BOUNDS, "an actor reports frame %u, and should show %u", reported.index, index);
    }
    sprite->frame = frame_of(made, who, index);
    sprite->pixels_per_unit = who->sheet->pixels_per_unit;
    sprite->resolution = who->sheet->resolution;
    return TRP_OK;
}

static trp_result set_parameters(const random_scene *made, const figure *who, oracle_sprite *sprite) {
    const figure *giver = who;
    while (giver != NULL && !giver->has_parameters) {
        giver = giver->parent;
    }
    float reported[TRP_ACTOR_PARAMETERS];
    TRY(trp_actor_get_parameters(made->scene, who->handle, reported));
    for (size_t i = 0; i < TRP_ACTOR_PARAMETERS; i++) {
        sprite->parameters[i] = giver != NULL ? giver->parameters[i] : 0;
        if (reported[i] != sprite->parameters[i]) {
            return FAIL(TRP_ERROR_ARGUMENT, "actor %u reports a parameter of %g, which should be %g", who->serial,
                        reported[i], sprite->parameters[i]);
        }
    }
    return TRP_OK;
}

static oracle_clipping *layer_clipping(const random_scene *made, const sprite_list *list, uint32_t number) {
    return &list->clippings[made->recipe.actors + number];
}

static oracle_clipping clipping_of(const random_scene *made, const sprite_list *list, const figure_clipping *set) {
    static const trp_box nowhere = {0};
    oracle_clipping clipping = {.rect = set->has_rect ? &set->rect : NULL};
    if (set->mask == NULL || !set->mask->alive || set->mask->serial != set->mask_serial) {
        return clipping;
    }
    if (figure_can_mask(set->mask)) {
        clipping.mask = &list->posed[set->mask - made->figures];
    } else {
        clipping.rect = &nowhere;
    }
    return clipping;
}

static void set_clipping(const random_scene *made, const figure *who, sprite_list *list, oracle_sprite *sprite) {
    const oracle_clipping *layer = layer_clipping(made, list, who->look.layer_number);
    if (who->handle.id == 0) {
        sprite->clipping = layer;
        return;
    }
    const ptrdiff_t index = who - made->figures;
    oracle_clipping *own = &list->clippings[index];
    *own = clipping_of(made, list, &who->clipping);
    own->outer = who->parent != NULL ? &list->clippings[who->parent - made->figures] : layer;
    own->owner = &list->posed[index];
    sprite->clipping = own;
    list->posed[index] = *sprite;
}

static trp_result add_figure(const random_scene *made, const figure *who, sprite_list *list) {
    oracle_sprite sprite = who->look;
    TRY(sprite.shape == NULL ? set_frame(made, who, &sprite) : TRP_OK);
    TRY(made->recipe.extras & WITH_PARAMETERS && who->handle.id != 0 ? set_parameters(made, who, &sprite) : TRP_OK);
    sprite.layer = made->layer_descs[who->look.layer_number];
    const oracle_rank *parent = who->parent != NULL ? &list->ranks[who->parent - made->figures] : NULL;
    sprite.rank = (oracle_rank){parent, sprite.actor.position.y, sprite.actor.depth, who->serial};
    if (who->own != NULL) {
        const oracle_pose pose = oracle_pose_of(who);
        TRY(oracle_check_pose(made, who, &pose));
        set_pose(&sprite, &pose);
        list->ranks[who - made->figures] = sprite.rank;
    }
    if (list->clippings != NULL) {
        set_clipping(made, who, list, &sprite);
    }
    return who->own != NULL && who->emits ? add_particles(made, who, sprite, list) : add_sprite(list, &sprite);
}

static trp_result start_clipping(const random_scene *made, sprite_list *list) {
    list->posed = calloc(made->recipe.actors, sizeof *list->posed);
    list->clippings = calloc(made->recipe.actors + LAYERS, sizeof *list->clippings);
    if (list->posed == NULL || list->clippings == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    for (uint32_t i = 0; i < LAYERS; i++) {
        *layer_clipping(made, list, i) = clipping_of(made, list, &made->layer_clippings[i]);
    }
    return TRP_OK;
}

static trp_result list_sprites(const random_scene *made, sprite_list *list) {
    list->capacity = made->recipe.actors;
    list->items = calloc(list->capacity, sizeof *list->items);
    list->ranks = calloc(made->recipe.actors, sizeof *list->ranks);
    if (list->items == NULL || list->ranks == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    TRY(made->recipe.extras & (WITH_CLIP_RECTS | WITH_MASKS) ? start_clipping(made, list) : TRP_OK);
    for (const figure *who = made->figures; who < made->figures + made->recipe.actors + submitted_count(made); who++) {
        if (who->alive) {
            TRY(add_figure(made, who, list));
        } else if (trp_actor_exists(made->scene, who->handle)) {
            return FAIL(TRP_ERROR_ARGUMENT, "actor %u has outlived its lifetime or its parent", who->serial);
        }
    }
    return TRP_OK;
}

trp_result random_scene_expect(const random_scene *made, const trp_view *views, size_t count,
                               const oracle_tolerance *tolerance, oracle_canvas *canvas) {
    TRY(oracle_canvas_create(made->recipe.size, made->view.scene.background, tolerance, canvas));
    sprite_list list = {0};
    const trp_result result = list_sprites(made, &list);
    for (size_t i = 0; i < count && result == TRP_OK; i++) {
        oracle_view view = made->view;
        view.camera = views[i].camera != NULL ? *views[i].camera : view.camera;
        view.viewport = views[i].viewport;
        view.scissor = views[i].scissor;
        for (size_t k = 0; list.clippings != NULL && k < made->recipe.actors + LAYERS; k++) {
            oracle_place_clipping(&view, &list.clippings[k]);
        }
        oracle_draw(canvas, &view, list.items, list.count);
    }
    free(list.items);
    free(list.ranks);
    free(list.posed);
    free(list.clippings);
    return result;
}
