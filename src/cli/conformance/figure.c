#include "conformance/figure.h"

void figure_take_up(figure *who, trp_tweened property) {
    if (who->own != NULL) {
        timeline_set(who->own, property, timeline_value_of(&who->look.actor, property));
    }
}

trp_result figure_set(random_scene *made, figure *who, trp_tweened property) {
    const trp_actor_desc *now = &who->look.actor;
    figure_take_up(who, property);
    switch (property) {
    case TRP_TWEEN_POSITION:
        return trp_actor_set_position(made->scene, who->handle, now->position);
    case TRP_TWEEN_ROTATION:
        return trp_actor_set_rotation(made->scene, who->handle, now->rotation);
    case TRP_TWEEN_SCALE:
        return trp_actor_set_scale(made->scene, who->handle, now->scale);
    case TRP_TWEEN_TINT:
        return trp_actor_set_tint(made->scene, who->handle, now->tint);
    case TRP_TWEEN_ADDED:
        return trp_actor_set_added(made->scene, who->handle, now->added);
    default:
        return trp_actor_set_opacity(made->scene, who->handle, now->opacity);
    }
}

bool figure_descends_from(const figure *who, const figure *ancestor) {
    return who != NULL && (who == ancestor || figure_descends_from(who->parent, ancestor));
}

/// The first child after `previous`, which is null at the start.
static figure *next_child(const random_scene *made, const figure *parent, const figure *previous) {
    const size_t count = made->recipe.features & USE_FAMILIES ? made->recipe.actors : 0;
    for (size_t i = previous != NULL ? (size_t)(previous - made->figures) + 1 : 0; i < count; i++) {
        if (made->figures[i].parent == parent) {
            return &made->figures[i];
        }
    }
    return NULL;
}

bool figure_has_children(const random_scene *made, const figure *who) {
    return next_child(made, who, NULL) != NULL;
}

bool figure_can_mask(const figure *who) {
    const oracle_shape *shape = who->look.shape;
    return !who->emits &&
           (shape == NULL || shape->desc.kind == TRP_SHAPE_RECTANGLE || shape->desc.kind == TRP_SHAPE_CIRCLE);
}

static void move_with_children(random_scene *made, figure *who, uint32_t layer_number) {
    who->look.layer_number = layer_number;
    for (figure *child = next_child(made, who, NULL); child != NULL; child = next_child(made, who, child)) {
        move_with_children(made, child, layer_number);
    }
}

void figure_move_family(random_scene *made, figure *member, uint32_t layer_number) {
    while (member->parent != NULL) {
        member = member->parent;
    }
    move_with_children(made, member, layer_number);
}

void figure_end(random_scene *made, figure *who) {
    who->alive = false;
    who->parent = NULL;
    for (figure *child = next_child(made, who, NULL); child != NULL; child = next_child(made, who, child)) {
        figure_end(made, child);
    }
}
