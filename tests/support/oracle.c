#include "support/oracle.h"

#include "support/stage.h"

#include <math.h>
#include <stdlib.h>

#define ROUNDING 0.5001
#define BLEND_ERROR 1.5
#define SMOOTHING_ERROR 2.0
#define MOST_ERROR 12.0
#define MASKED 1000.0

typedef struct point {
    double x, y;
} point;

/// Takes (x, y) to (a x + c y + tx, b x + d y + ty).
typedef struct affine {
    double a, b, c, d, tx, ty;
} affine;

/// Premultiplied, from 0 to 255.
typedef struct color {
    double channel[4];
} color;

typedef struct pixel {
    color value;
    double allowed;
    bool covered;
} pixel;

/// A sprite on the screen. Its texels are those of the stored part of its frame, upright.
typedef struct quad {
    const oracle_sprite *sprite;
    trp_size texels;
    affine to_screen, to_texels;
    bool doubtful; ///< Snapping could have gone either way.
} quad;

static point apply(affine m, point p) {
    return (point){m.a * p.x + m.c * p.y + m.tx, m.b * p.x + m.d * p.y + m.ty};
}

static affine then(affine first, affine second) {
    const point origin = apply(second, (point){first.tx, first.ty});
    second.tx = second.ty = 0;
    const point x = apply(second, (point){first.a, first.b});
    const point y = apply(second, (point){first.c, first.d});
    return (affine){x.x, x.y, y.x, y.y, origin.x, origin.y};
}

static affine invert(affine m) {
    const double area = m.a * m.d - m.b * m.c;
    return then((affine){1, 0, 0, 1, -m.tx, -m.ty}, (affine){m.d / area, -m.b / area, -m.c / area, m.a / area, 0, 0});
}

static affine clockwise(double radians) {
    return (affine){cos(radians), sin(radians), -sin(radians), cos(radians), 0, 0};
}

static double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

static affine texels_to_pivot(const oracle_view *view, const oracle_sprite *sprite) {
    const trp_actor_desc *actor = &sprite->actor;
    const trp_frame_desc *frame = &sprite->frame;
    const point whole = {frame->size.width, frame->size.height};
    double unit = sprite->resolution > 0 ? 1.0 / sprite->resolution : 1;
    if (view->scene.pixels_per_unit > 0 && sprite->pixels_per_unit > 0) {
        unit *= (double)view->scene.pixels_per_unit / sprite->pixels_per_unit;
    }
    const point box =
        actor->fit == TRP_FIT_NATURAL ? (point){whole.x * unit, whole.y * unit} : (point){actor->size.x, actor->size.y};
    point texel = {box.x / whole.x, box.y / whole.y};
    if (actor->fit == TRP_FIT_CONTAIN) {
        texel.x = texel.y = fmin(texel.x, texel.y);
    }
    const trp_vec2 pivot = actor->has_pivot ? actor->pivot : frame->pivot;
    const point corner = {(box.x - whole.x * texel.x) / 2 + frame->trim.x * texel.x - pivot.x * box.x,
                          (box.y - whole.y * texel.y) / 2 + frame->trim.y * texel.y - pivot.y * box.y};
    return (affine){texel.x, 0, 0, texel.y, corner.x, corner.y};
}

static affine pivot_to_screen(const oracle_view *view, const oracle_sprite *sprite) {
    const trp_actor_desc *actor = &sprite->actor;
    const trp_layer_desc *layer = &sprite->layer;
    const trp_camera *camera = layer->screen_space ? &(trp_camera){.zoom = 1} : &view->camera;
    const trp_matrix *m = &sprite->matrix;
    affine placed = sprite->has_matrix
                        ? (affine){m->a, m->b, m->c, m->d, 0, 0}
                        : then((affine){actor->scale.x, 0, 0, actor->scale.y, 0, 0}, clockwise(actor->rotation));
    placed.tx = (double)actor->position.x + layer->offset.x - (double)camera->position.x * layer->parallax.x;
    placed.ty = (double)actor->position.y + layer->offset.y - (double)camera->position.y * layer->parallax.y;
    const double zoom = (double)camera->zoom * view->content_scale;
    const point anchor = {(double)camera->anchor.x * view->size.width, (double)camera->anchor.y * view->size.height};
    return then(then(placed, clockwise(-camera->rotation)), (affine){zoom, 0, 0, zoom, anchor.x, anchor.y});
}

static color premultiply(trp_rgba straight) {
    const double alpha = straight.a / 255.0;
    return (color){{straight.r * alpha, straight.g * alpha, straight.b * alpha, straight.a}};
}

static color texel_at(const quad *shape, double column, double row) {
    const trp_frame_desc *frame = &shape->sprite->frame;
    const trp_pixels *image = &shape->sprite->image;
    const trp_point last = {shape->texels.width - 1, shape->texels.height - 1};
    const int32_t x = (int32_t)clamp(column, 0, last.x);
    const int32_t y = (int32_t)clamp(row, 0, last.y);
    const trp_point turned[] = {{x, y}, {last.y - y, x}, {last.x - x, last.y - y}, {y, last.x - x}};
    const ptrdiff_t index =
        (frame->rect.y + turned[frame->turn].y) * image->width + frame->rect.x + turned[frame->turn].x;
    const uint8_t *rgba = image->rgba + index * 4;
    color texel = premultiply((trp_rgba){rgba[0], rgba[1], rgba[2], rgba[3]});
    for (int i = 0; i < 3; i++) {
        texel.channel[i] = (int)(texel.channel[i] + 0.5);
    }
    return texel;
}

static color mix(color from, color to, double amount) {
    for (int i = 0; i < 4; i++) {
        from.channel[i] += (to.channel[i] - from.channel[i]) * amount;
    }
    return from;
}

static double sharpen(double coordinate, double pixel_width) {
    const double seam = round(coordinate);
    return seam + clamp((coordinate - seam) / fmin(pixel_width, 1), -0.5, 0.5);
}

static color sample(const quad *shape, point screen) {
    const affine *m = &shape->to_texels;
    point at = apply(*m, screen);
    if (shape->sprite->actor.filter == TRP_FILTER_NEAREST) {
        return texel_at(shape, at.x, at.y);
    }
    if (shape->sprite->actor.filter == TRP_FILTER_PIXEL_ART) {
        at = (point){sharpen(at.x, fabs(m->a) + fabs(m->c)), sharpen(at.y, fabs(m->b) + fabs(m->d))};
    }
    const double left = floor(at.x - 0.5);
    const double top = floor(at.y - 0.5);
    const color upper = mix(texel_at(shape, left, top), texel_at(shape, left + 1, top), at.x - 0.5 - left);
    const color lower = mix(texel_at(shape, left, top + 1), texel_at(shape, left + 1, top + 1), at.x - 0.5 - left);
    return mix(upper, lower, at.y - 0.5 - top);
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

static double distance(color first, color second) {
    double largest = 0;
    for (int i = 0; i < 4; i++) {
        largest = fmax(largest, fabs(first.channel[i] - second.channel[i]));
    }
    return largest;
}

/// Whether the point is inside the quad once that has grown by `pixels`.
static bool inside(const quad *shape, point screen, double pixels) {
    const affine *m = &shape->to_texels;
    const point at = apply(*m, screen);
    const point grown = {pixels * (fabs(m->a) + fabs(m->c)), pixels * (fabs(m->b) + fabs(m->d))};
    return at.x >= -grown.x && at.x < shape->texels.width + grown.x && at.y >= -grown.y &&
           at.y < shape->texels.height + grown.y;
}

static double change_within(const quad *shape, point centre, color texel, double pixels) {
    double largest = 0;
    for (int corner = 0; corner < 4; corner++) {
        const point moved = {centre.x + (corner & 1 ? pixels : -pixels), centre.y + (corner & 2 ? pixels : -pixels)};
        largest = fmax(largest, distance(texel, sample(shape, moved)));
    }
    return largest;
}

static void draw_pixel(const quad *shape, point centre, pixel *target) {
    if (shape->doubtful) {
        *target = (pixel){.allowed = MASKED, .covered = true};
        return;
    }
    if (!inside(shape, centre, 1.0 / 32)) {
        return;
    }
    const trp_actor_desc *actor = &shape->sprite->actor;
    const bool nearest = actor->filter == TRP_FILTER_NEAREST;
    const color texel = sample(shape, centre);
    const double change = change_within(shape, centre, texel, nearest ? 1.0 / 32 : 1.0 / 128);
    if (texel.channel[3] == 0 && change == 0) {
        return;
    }
    target->covered = true;
    const double kept = blend(actor->blend, shade(shape->sprite, texel), &target->value);
    const bool replaces = kept == 0 && actor->blend == TRP_BLEND_NORMAL;
    target->allowed = target->allowed * kept + (replaces ? ROUNDING : BLEND_ERROR);
    if (!inside(shape, centre, -1.0 / 32) || (nearest && change > 0)) {
        target->allowed = MASKED;
    } else if (!nearest) {
        target->allowed += SMOOTHING_ERROR + change;
    }
}

static double snap_edge(quad *shape, double edge) {
    shape->doubtful |= fabs(edge - round(edge)) > 0.499;
    return round(edge);
}

static void snap(quad *shape) {
    affine *m = &shape->to_screen;
    const point far = apply(*m, (point){shape->texels.width, shape->texels.height});
    m->tx = snap_edge(shape, m->tx);
    m->ty = snap_edge(shape, m->ty);
    m->a = (snap_edge(shape, far.x) - m->tx) / shape->texels.width;
    m->d = (snap_edge(shape, far.y) - m->ty) / shape->texels.height;
}

static void draw_sprite(const oracle_view *view, const oracle_sprite *sprite, pixel *pixels) {
    const trp_rect rect = sprite->frame.rect;
    const bool sideways = sprite->frame.turn == TRP_TURN_90 || sprite->frame.turn == TRP_TURN_270;
    quad shape = {.sprite = sprite};
    shape.texels = sideways ? (trp_size){rect.height, rect.width} : (trp_size){rect.width, rect.height};
    shape.to_screen = then(texels_to_pivot(view, sprite), pivot_to_screen(view, sprite));
    if (view->camera.snap && shape.to_screen.b == 0 && shape.to_screen.c == 0) {
        snap(&shape);
    }
    shape.to_texels = invert(shape.to_screen);

    const affine *m = &shape.to_screen;
    const point half = {shape.texels.width / 2.0, shape.texels.height / 2.0};
    const point middle = apply(*m, half);
    const point reach = {fabs(m->a) * half.x + fabs(m->c) * half.y + 1, fabs(m->b) * half.x + fabs(m->d) * half.y + 1};
    const trp_size size = view->size;
    for (int32_t y = (int32_t)fmax(middle.y - reach.y, 0); y < size.height && y < middle.y + reach.y; y++) {
        for (int32_t x = (int32_t)fmax(middle.x - reach.x, 0); x < size.width && x < middle.x + reach.x; x++) {
            draw_pixel(&shape, (point){x + 0.5, y + 0.5}, &pixels[y * size.width + x]);
        }
    }
}

static int back_to_front(const void *left, const void *right) {
    const oracle_sprite *a = left;
    const oracle_sprite *b = right;
    const double differences[] = {
        (double)a->layer.order - b->layer.order,
        (double)a->layer_number - b->layer_number,
        (double)a->actor.depth - b->actor.depth,
        a->layer.y_sorted ? (double)a->actor.position.y - b->actor.position.y : 0,
        (double)a->serial - b->serial,
    };
    for (size_t i = 0; i < COUNT_OF(differences); i++) {
        if (differences[i] != 0) {
            return differences[i] < 0 ? -1 : 1;
        }
    }
    return 0;
}

static void judge_pixel(pixel expected, const trp_picture *picture, int32_t x, int32_t y, oracle_verdict *verdict) {
    verdict->covered += expected.covered;
    if (expected.allowed > MOST_ERROR) {
        return;
    }
    verdict->checked += expected.covered;
    verdict->exact += expected.covered && expected.allowed <= ROUNDING;

    double *wanted = expected.value.channel;
    wanted[3] = fmax(fmax(wanted[0], wanted[1]), fmax(wanted[2], wanted[3]));
    const color actual = premultiply(pixel_at(picture, x, y));
    // Straight alpha in 8 bits loses up to half a level more.
    const double allowed = expected.allowed + (actual.channel[3] < 255 ? ROUNDING : 0);
    if (distance(actual, expected.value) > allowed && verdict->wrong++ < 4) {
        print_error(
            "premultiplied pixel (%d, %d) is (%.1f, %.1f, %.1f, %.1f), not within %.1f of (%.1f, %.1f, %.1f, %.1f)\n",
            x, y, actual.channel[0], actual.channel[1], actual.channel[2], actual.channel[3], allowed, wanted[0],
            wanted[1], wanted[2], wanted[3]);
    }
}

oracle_verdict oracle_judge(const oracle_view *view, oracle_sprite *sprites, size_t count, const trp_picture *picture) {
    const int32_t area = view->size.width * view->size.height;
    pixel *pixels = test_malloc((size_t)area * sizeof *pixels);
    for (int32_t i = 0; i < area; i++) {
        pixels[i] = (pixel){premultiply(view->scene.background), view->scene.background.a == 255 ? ROUNDING : 1, false};
    }
    qsort(sprites, count, sizeof *sprites, back_to_front);
    for (size_t i = 0; i < count; i++) {
        if (sprites[i].actor.visible && sprites[i].layer.visible) {
            draw_sprite(view, &sprites[i], pixels);
        }
    }
    oracle_verdict verdict = {0};
    for (int32_t i = 0; i < area; i++) {
        judge_pixel(pixels[i], picture, i % view->size.width, i / view->size.width, &verdict);
    }
    test_free(pixels);
    return verdict;
}
