#include "conformance/random_shape.h"

#include "common/report.h"
#include "conformance/random_look.h"
#include "conformance/random_outline.h"

bool random_shape_is_next(random_scene *made, const figure *who) {
    return made->recipe.extras & WITH_SHAPES && !who->emits && roll_chance(&made->rolls, 0.7);
}

static oracle_shape *shape_of(const random_scene *made, const figure *who) {
    return &made->shapes[who - made->figures];
}

static void choose_shape(random_scene *made, figure *who) {
    *shape_of(made, who) = random_outline(made);
    who->look.shape = shape_of(made, who);
    who->clip = NULL;
}

static trp_shape describe(const oracle_sprite *look) {
    trp_shape desc = look->shape->desc;
    desc.points = look->shape->points;
    desc.position = look->actor.position;
    desc.rotation = look->actor.rotation;
    desc.scale = look->actor.scale;
    desc.tint = look->actor.tint;
    desc.opacity = look->actor.opacity;
    desc.blend = look->actor.blend;
    desc.layer = look->actor.layer;
    desc.depth = look->actor.depth;
    return desc;
}

trp_result random_shape_create(random_scene *made, figure *who) {
    choose_shape(made, who);
    // White on white would hide an edge.
    who->look.actor.tint = roll_rgb(&made->rolls);
    figure_take_up(who, TRP_TWEEN_TINT);
    const trp_shape desc = describe(&who->look);
    TRY(trp_shape_create(made->scene, &desc, &who->handle));
    TRY(trp_actor_set_added(made->scene, who->handle, who->look.actor.added));
    TRY(trp_actor_set_filter(made->scene, who->handle, who->look.actor.filter));
    return trp_actor_set_visible(made->scene, who->handle, who->look.actor.visible);
}

trp_result random_shape_give(random_scene *made, figure *who) {
    choose_shape(made, who);
    trp_shape desc = who->look.shape->desc;
    desc.points = who->look.shape->points;
    return trp_actor_set_shape(made->scene, who->handle, &desc);
}

/// Which box lies round a stroke is the library's choice, so the new size is a multiple of the one that it reports.
static trp_result stretch(random_scene *made, figure *who, oracle_shape *shape) {
    trp_actor_info info;
    TRY(trp_actor_get_info(made->scene, who->handle, &info));
    if (!(made->recipe.features & USE_FRACTIONS) || info.size.x == 0 || info.size.y == 0) {
        return TRP_OK;
    }
    const trp_vec2 factor = roll_vec2(&made->rolls, 0.7, 1.5);
    shape->stretch = (oracle_point){shape->stretch.x * factor.x, shape->stretch.y * factor.y};
    const trp_vec2 size = {info.size.x * factor.x, info.size.y * factor.y};
    return trp_actor_set_size(made->scene, who->handle, size, TRP_FIT_STRETCH);
}

trp_result random_shape_resize(random_scene *made, figure *who) {
    oracle_shape *shape = shape_of(made, who);
    if (shape->desc.kind != TRP_SHAPE_RECTANGLE) {
        return shape->desc.kind != TRP_SHAPE_CIRCLE ? stretch(made, who, shape) : TRP_OK;
    }
    if (roll_chance(&made->rolls, 0.3)) {
        shape->desc.pivot = random_outline_pivot(made);
        return trp_actor_set_pivot(made->scene, who->handle, &shape->desc.pivot);
    }
    shape->desc.size = random_outline_size(made);
    return trp_actor_set_size(made->scene, who->handle, shape->desc.size, TRP_FIT_STRETCH);
}

trp_result random_shape_end(random_scene *made, figure *who) {
    const oracle_shape *shape = who->look.shape;
    trp_actor_desc *now = &who->look.actor;
    if (shape == NULL) {
        return TRP_OK;
    }
    who->look.shape = NULL;
    if (shape->desc.kind != TRP_SHAPE_RECTANGLE && shape->desc.kind != TRP_SHAPE_CIRCLE) {
        TRY(trp_actor_set_size(made->scene, who->handle, now->size, now->fit));
        return trp_actor_set_pivot(made->scene, who->handle, now->has_pivot ? &now->pivot : NULL);
    }
    const bool circle = shape->desc.kind == TRP_SHAPE_CIRCLE;
    now->size = circle ? (trp_vec2){2 * shape->desc.radius, 2 * shape->desc.radius} : shape->desc.size;
    now->pivot = circle ? (trp_vec2){0.5F, 0.5F} : shape->desc.pivot;
    now->fit = TRP_FIT_STRETCH;
    now->has_pivot = true;
    return TRP_OK;
}

static void choose_submitted(random_scene *made, figure *who) {
    *who = (figure){.look = random_look(made), .alive = true};
    who->look.actor.visible = true;
    who->look.actor.added = (trp_rgb){0, 0, 0};
    if (random_shape_is_next(made, who)) {
        choose_shape(made, who);
        who->look.actor.tint = roll_rgb(&made->rolls);
    } else {
        who->sheet = &made->sheets[roll_below(&made->rolls, made->recipe.sheets)];
        who->still = roll_below(&made->rolls, who->sheet->frame_count);
    }
}

static trp_result submit_sprite(random_scene *made, const figure *who) {
    const trp_actor_desc *look = &who->look.actor;
    const trp_sprite sprite = {.source = {.sheet = who->sheet->sheet, .index = who->still},
                               .position = look->position,
                               .rotation = look->rotation,
                               .scale = look->scale,
                               .size = look->size,
                               .fit = look->fit,
                               .has_pivot = look->has_pivot,
                               .pivot = look->pivot,
                               .tint = look->tint,
                               .opacity = look->opacity,
                               .blend = look->blend,
                               .filter = look->filter,
                               .layer = look->layer,
                               .depth = look->depth};
    return trp_scene_submit(made->scene, &sprite, 0, 1);
}

trp_result random_shape_submit(random_scene *made) {
    trp_shape run[MOST_SUBMITTED];
    size_t count = 0;
    for (uint32_t i = 0; i < submitted_count(made); i++) {
        figure *who = &made->figures[made->recipe.actors + i];
        if (!who->alive || roll_chance(&made->rolls, 0.5)) {
            choose_submitted(made, who);
        }
        who->serial = made->created++;
        if (who->look.shape != NULL) {
            run[count++] = describe(&who->look);
            continue;
        }
        TRY(count > 0 ? trp_scene_submit_shapes(made->scene, run, 0, count) : TRP_OK);
        count = 0;
        TRY(submit_sprite(made, who));
    }
    return count > 0 ? trp_scene_submit_shapes(made->scene, run, sizeof *run, count) : TRP_OK;
}
