#include "conformance/oracle.h"

#include "conformance/clipping.h"
#include <stdlib.h>

#define MASKED 1000.0

typedef oracle_point point;
typedef oracle_color color;

static color scaled(color value, double factor) {
    for (int i = 0; i < 4; i++) {
        value.channel[i] *= factor;
    }
    return value;
}

static color stripes(const oracle_sprite *sprite, point centre, color texel) {
    double *channel = texel.channel;
    if ((((int32_t)centre.x + 2 * (int32_t)centre.y) & 8) != 0) {
        return scaled((color){{channel[1], channel[2], channel[0], channel[3]}},
                      channel[3] / 255 * (1.0 - sprite->parameters[3]));
    }
    for (int i = 0; i < 3; i++) {
        channel[i] *= sprite->layer.parameters[8 + i] * (1.0 - sprite->parameters[i]);
    }
    return texel;
}

static color shade(const oracle_sprite *sprite, color texel) {
    const trp_actor_desc *actor = &sprite->actor;
    const double tint[] = {actor->tint.r, actor->tint.g, actor->tint.b, 255};
    const double added[] = {actor->added.r, actor->added.g, actor->added.b, 0};
    const double opacity = round(actor->opacity * 255.0) / 255 * sprite->layer.opacity;
    const double alpha = texel.channel[3];
    for (int i = 0; i < 4; i++) {
        texel.channel[i] = fmin((texel.channel[i] * tint[i] + added[i] * alpha) / 255, alpha) * opacity;
    }
    if (actor->blend == TRP_BLEND_ADD) {
        texel.channel[3] = 0;
    }
    return texel;
}

/// Returns the largest share of the destination that any channel keeps.
static double blend(trp_blend mode, color source, color *destination) {
    double most_kept = 0;
    for (int i = 0; i < 4; i++) {
        const double s = source.channel[i] / 255;
        const double rest = 1 - source.channel[3] / 255;
        const double kept = mode == TRP_BLEND_MULTIPLY ? s + rest : mode == TRP_BLEND_SCREEN ? 1 - s : rest;
        const double added = mode == TRP_BLEND_MULTIPLY ? 0 : source.channel[i];
        destination->channel[i] = fmin(added + destination->channel[i] * kept, 255);
        most_kept = fmax(most_kept, kept);
    }
    return most_kept;
}

/// Blends the middle of what the coverage may be, and allows the rest.
static void draw_texel(const oracle_sprite *sprite, point centre, const oracle_texel *texel, oracle_coverage coverage,
                       const oracle_tolerance *tolerance, oracle_pixel *target) {
    if (!texel->shows || coverage.most == 0) {
        return;
    }
    const bool has_effect = sprite->layer.effect.id != 0;
    const color source = shade(sprite, has_effect ? stripes(sprite, centre, texel->value) : texel->value);
    color faintest = target->value;
    const double kept = blend(sprite->actor.blend, scaled(source, coverage.least), &faintest);
    blend(sprite->actor.blend, scaled(source, (coverage.least + coverage.most) / 2), &target->value);
    const bool replaces = kept == 0 && sprite->actor.blend == TRP_BLEND_NORMAL;
    target->allowed = target->allowed * kept + (replaces ? tolerance->rounding : tolerance->blending);
    // The effect squares alpha, which can double an error.
    target->allowed += sprite->color_doubt + texel->error * (has_effect ? 2 : 1) * coverage.most;
    target->allowed += oracle_distance(faintest, target->value);
    target->covered = true;
    target->smoothed |= texel->smoothed || coverage.least < 1;
    if (texel->on_edge || (!texel->smoothed && texel->error > 0)) {
        target->allowed = MASKED;
    }
}

static void draw_pixel(const oracle_placed *placed, point centre, const oracle_tolerance *tolerance,
                       oracle_pixel *target) {
    const oracle_sprite *sprite = placed->sprite;
    oracle_coverage blends[MOST_POINTS] = {{1, 1}};
    oracle_texel texel = {.shows = true, .value = {{255, 255, 255, 255}}};
    size_t count = 1;
    if (sprite->shape != NULL) {
        count = oracle_outline_cover(&placed->outline, centre, tolerance, blends);
    } else {
        texel = oracle_quad_texel(&placed->quad, centre, tolerance);
    }
    for (size_t i = 0; i < count && texel.shows; i++) {
        const oracle_coverage unclipped = oracle_clipping_cover(sprite->clipping, centre, tolerance);
        draw_texel(sprite, centre, &texel, coverage_product(blends[i], unclipped), tolerance, target);
    }
    // A stroke's blends may come in any order, so the last need not be the one that replaces.
    target->allowed += count > 1 ? tolerance->blending : 0;
}

static void draw_sprite(oracle_canvas *canvas, trp_rect area, const oracle_placed *placed) {
    // A smooth edge lies outside the bounds, and furthest at a sharp corner.
    const double margin = placed->sprite->shape != NULL ? 4 : 1;
    const oracle_bounds bounds = placed->bounds;
    const point end = {fmin(bounds.high.x + margin, area.x + area.width),
                       fmin(bounds.high.y + margin, area.y + area.height)};
    for (int32_t y = (int32_t)fmax(bounds.low.y - margin, area.y); y < end.y; y++) {
        for (int32_t x = (int32_t)fmax(bounds.low.x - margin, area.x); x < end.x; x++) {
            oracle_pixel *target = &canvas->pixels[y * canvas->size.width + x];
            draw_pixel(placed, (point){x + 0.5, y + 0.5}, canvas->tolerance, target);
            if (placed->doubtful) {
                target->allowed = MASKED;
                target->covered = true;
            }
        }
    }
}

static int back_to_front(const void *left, const void *right) {
    const oracle_sprite *a = left;
    const oracle_sprite *b = right;
    if (a->layer.order != b->layer.order) {
        return a->layer.order < b->layer.order ? -1 : 1;
    }
    if (a->layer_number != b->layer_number) {
        return a->layer_number < b->layer_number ? -1 : 1;
    }
    const int order = oracle_compare_ranks(&a->rank, &b->rank, a->layer.y_sorted);
    return order != 0 ? order : (a->particle > b->particle) - (a->particle < b->particle);
}

void oracle_draw(oracle_canvas *canvas, const oracle_view *view, oracle_sprite *sprites, size_t count) {
    const trp_rect area = oracle_drawn_area(view);
    qsort(sprites, count, sizeof *sprites, back_to_front);
    oracle_order_watch watch = {0};
    oracle_placed placed;
    for (const oracle_sprite *sprite = sprites; sprite < sprites + count; sprite++) {
        if (sprite > sprites && sprite->layer_number != sprite[-1].layer_number) {
            watch = (oracle_order_watch){0};
        }
        if (sprite->actor.visible && sprite->layer.visible) {
            oracle_place(view, sprite, &placed);
            placed.doubtful |= sprite->layer.y_sorted && oracle_is_order_doubtful(&watch, &sprite->rank);
            draw_sprite(canvas, area, &placed);
        }
    }
}
