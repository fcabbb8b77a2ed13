#include "conformance/random_clipping.h"

#include "common/report.h"
#include "conformance/pose.h"
#include "conformance/random_family.h"
#include "conformance/random_look.h"

static bool has_now_and_then(random_scene *made, scene_extra extra, double chance) {
    return made->recipe.extras & extra && roll_chance(&made->rolls, chance);
}

static trp_box random_box(random_scene *made, trp_vec2 middle, trp_vec2 most_reach) {
    const trp_vec2 before = roll_vec2(&made->rolls, 0.2, 1);
    const trp_vec2 after = roll_vec2(&made->rolls, 0.2, 1);
    const trp_box box = {middle.x - before.x * most_reach.x, middle.y - before.y * most_reach.y,
                         (before.x + after.x) * most_reach.x, (before.y + after.y) * most_reach.y};
    const float steps = made->recipe.features & USE_TIES ? 2.0F : 1.0F;
    return sometimes(made, USE_FRACTIONS)
               ? box
               : (trp_box){roundf(box.x * steps) / steps, roundf(box.y * steps) / steps,
                           roundf(box.width * steps) / steps, roundf(box.height * steps) / steps};
}

static oracle_point position_of(const figure *who) {
    if (who->own == NULL) {
        return (oracle_point){who->look.actor.position.x, who->look.actor.position.y};
    }
    const oracle_pose pose = oracle_pose_of(who);
    return (oracle_point){pose.position.part[0], pose.position.part[1]};
}

/// A mask that is far away would only hide the figure. Now and then it is the figure itself.
static figure *find_mask_near(random_scene *made, const figure *who) {
    const oracle_point here = position_of(who);
    const bool may_be_itself = roll_chance(&made->rolls, 0.05);
    figure *nearest = NULL;
    double least = INFINITY;
    for (figure *other = made->figures; other < made->figures + made->recipe.actors; other++) {
        if (other->alive && figure_can_mask(other) && (other != who || may_be_itself)) {
            const oracle_point there = position_of(other);
            // Rounded, so that the last digits of motion do not choose.
            const double distance = round(fabs(there.x - here.x) + fabs(there.y - here.y) + 0.123);
            nearest = distance < least ? other : nearest;
            least = fmin(least, distance);
        }
    }
    return nearest;
}

static trp_actor take_up_mask(figure_clipping *clipping, const figure *mask) {
    clipping->mask = mask;
    clipping->mask_serial = mask != NULL ? mask->serial : 0;
    return mask != NULL ? mask->handle : (trp_actor){0};
}

static trp_result change_mask(random_scene *made, figure *who) {
    figure *mask = roll_chance(&made->rolls, 0.85) ? find_mask_near(made, who) : NULL;
    TRY(trp_actor_set_mask(made->scene, who->handle, take_up_mask(&who->clipping, mask)));
    const bool hides = mask != NULL && !figure_descends_from(who, mask) && roll_chance(&made->rolls, 0.5);
    return hides ? trp_actor_set_visible(made->scene, mask->handle, mask->look.actor.visible = false) : TRP_OK;
}

static trp_result change_parameters(random_scene *made, figure *who) {
    who->has_parameters = roll_chance(&made->rolls, 0.8);
    for (size_t i = 0; i < TRP_ACTOR_PARAMETERS; i++) {
        who->parameters[i] = roll_float(&made->rolls, 0, 0.8);
    }
    return trp_actor_set_parameters(made->scene, who->handle, who->has_parameters ? who->parameters : NULL);
}

trp_result random_clipping_change(random_scene *made, figure *who) {
    const bool nested = made->recipe.extras & WITH_DEEP_FAMILIES;
    figure_clipping *clipping = &who->clipping;
    if (has_now_and_then(made, WITH_CLIP_RECTS, nested ? 1 : 0.35)) {
        const float reach = nested ? 36.0F : 18.0F;
        clipping->has_rect = roll_chance(&made->rolls, 0.85);
        clipping->rect = random_box(made, (trp_vec2){0, 0}, (trp_vec2){reach, reach});
        TRY(trp_actor_set_clip_rect(made->scene, who->handle, clipping->has_rect ? &clipping->rect : NULL));
    }
    TRY(has_now_and_then(made, WITH_MASKS, nested ? 0.1 : 0.25) ? change_mask(made, who) : TRP_OK);
    return has_now_and_then(made, WITH_PARAMETERS, 0.4) ? change_parameters(made, who) : TRP_OK;
}

/// One with no family, which can grow and move without taking others along.
static figure *find_lone_mask(random_scene *made) {
    const uint32_t first = roll_below(&made->rolls, made->recipe.actors);
    for (uint32_t i = 0; i < made->recipe.actors; i++) {
        figure *who = &made->figures[(first + i) % made->recipe.actors];
        if (who->alive && figure_can_mask(who) && who->parent == NULL && !figure_has_children(made, who)) {
            return who;
        }
    }
    return NULL;
}

static trp_result spread_over_screen(random_scene *made, figure *mask) {
    trp_actor_desc *now = &mask->look.actor;
    TRY(random_family_settle(made, mask));
    mask->look.has_matrix = false;
    now->position = random_point(made, 0.4, 0.6);
    now->scale = (trp_vec2){copysignf(6, now->scale.x), copysignf(5, now->scale.y)};
    TRY(figure_set(made, mask, TRP_TWEEN_POSITION));
    TRY(figure_set(made, mask, TRP_TWEEN_ROTATION));
    TRY(figure_set(made, mask, TRP_TWEEN_SCALE));
    return trp_actor_set_visible(made->scene, mask->handle, now->visible = false);
}

trp_result random_clipping_change_layer(random_scene *made, uint32_t number) {
    figure_clipping *clipping = &made->layer_clippings[number];
    if (made->recipe.extras & WITH_CLIP_RECTS) {
        const trp_vec2 screen = {(float)made->recipe.size.width / made->recipe.content_scale,
                                 (float)made->recipe.size.height / made->recipe.content_scale};
        const trp_vec2 middle = {screen.x / 2, screen.y / 2};
        clipping->has_rect = roll_chance(&made->rolls, 0.5);
        clipping->rect = random_box(made, middle, (trp_vec2){0.7F * screen.x, 0.7F * screen.y});
        TRY(trp_layer_set_clip_rect(made->scene, made->layers[number], clipping->has_rect ? &clipping->rect : NULL));
    }
    if (!(made->recipe.extras & WITH_MASKS)) {
        return TRP_OK;
    }
    figure *mask = roll_chance(&made->rolls, 0.35) ? find_lone_mask(made) : NULL;
    TRY(mask != NULL ? spread_over_screen(made, mask) : TRP_OK);
    return trp_layer_set_mask(made->scene, made->layers[number], take_up_mask(clipping, mask));
}
