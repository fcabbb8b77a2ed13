#include "conformance/random_look.h"

#include "common/report.h"

bool sometimes(random_scene *made, scene_feature feature) {
    return made->recipe.features & feature && roll_chance(&made->rolls, 0.5);
}

trp_vec2 roll_vec2(dice *rolls, double low, double high) {
    const float x = roll_float(rolls, low, high);
    return (trp_vec2){x, roll_float(rolls, low, high)};
}

trp_rgb roll_rgb(dice *rolls) {
    const uint32_t bits = roll_below(rolls, 1 << 24);
    return (trp_rgb){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16)};
}

trp_vec2 random_point(random_scene *made, double low, double high) {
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

trp_vec2 random_offset(random_scene *made) {
    const trp_vec2 offset = roll_vec2(&made->rolls, -12, 12);
    return sometimes(made, USE_FRACTIONS) ? offset : (trp_vec2){roundf(offset.x), roundf(offset.y)};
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
    // Scales multiply down a family, and a few giants would hide the rest.
    if (made->recipe.features & USE_FAMILIES && roll_chance(rolls, 0.7)) {
        return sometimes(made, USE_FRACTIONS) ? roll_float(rolls, 0.6, 1.4) : 1;
    }
    const float whole = sometimes(made, USE_FLIPS) ? (float)roll_whole(rolls, 1, 2) : 1;
    return sometimes(made, USE_FRACTIONS) ? roll_float(rolls, 0.4, 2.5) : whole;
}

float random_scale(random_scene *made) {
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

oracle_sprite random_look(random_scene *made) {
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
