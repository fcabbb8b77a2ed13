#include "scene/properties.h"

trp_sprite trp_sprite_default(void) {
    return (trp_sprite){.scale = {1, 1}, .pivot = {0.5F, 0.5F}, .tint = {255, 255, 255}, .opacity = 1};
}

const char *trp_property_rule(trp_property_kind kind) {
    static const char *const rules[TRP_PROPERTY_COUNT] = {
        [TRP_PROPERTY_POSITION] = "the position is not finite",
        [TRP_PROPERTY_ROTATION] = "the rotation is not finite",
        [TRP_PROPERTY_SCALE] = "the scale is not finite",
        [TRP_PROPERTY_MATRIX] = "the matrix is not finite",
        [TRP_PROPERTY_SIZING] = "the size must be finite and not negative, and the fit a trp_fit",
        [TRP_PROPERTY_PIVOTING] = "the pivot is not finite",
        [TRP_PROPERTY_OPACITY] = "the opacity is not finite",
        [TRP_PROPERTY_FILTER] = "the filter is not a trp_filter",
        [TRP_PROPERTY_BLEND] = "the blend mode is not a trp_blend",
        [TRP_PROPERTY_DEPTH] = "the depth is not finite",
    };
    return rules[kind];
}

trp_result trp_properties_check_each(const trp_sprite *sprite) {
    const struct {
        trp_property_kind kind;
        trp_value value;
    } given[] = {
        {TRP_PROPERTY_MATRIX, {.matrix = sprite->matrix != NULL ? *sprite->matrix : (trp_matrix){0}}},
        {TRP_PROPERTY_POSITION, {.vector = sprite->position}},
        {TRP_PROPERTY_ROTATION, {.number = sprite->rotation}},
        {TRP_PROPERTY_SCALE, {.vector = sprite->scale}},
        {TRP_PROPERTY_SIZING, {.sizing = {sprite->size, sprite->fit}}},
        {TRP_PROPERTY_PIVOTING, {.vector = sprite->pivot}},
        {TRP_PROPERTY_OPACITY, {.number = sprite->opacity}},
        {TRP_PROPERTY_FILTER, {.filter = sprite->filter}},
        {TRP_PROPERTY_BLEND, {.blend = sprite->blend}},
        {TRP_PROPERTY_DEPTH, {.number = sprite->depth}},
    };
    for (size_t i = 0; i < TRP_COUNT_OF(given); i++) {
        TRP_TRY(trp_property_check(given[i].kind, &given[i].value));
    }
    return TRP_OK;
}
