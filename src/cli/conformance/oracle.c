#include "conformance/oracle.h"

#include "common/report.h"
#include <stdlib.h>

#define DOUBT (1.0 / 32)           // Pixels by which an edge may land off.
#define SNAPPING_DOUBT (1.0 / 256) // Pixels round a half within which snapping may go either way.
#define MASKED 1000.0

typedef oracle_point point;
typedef oracle_color color;

/// Takes (x, y) to (a x + c y + tx, b x + d y + ty).
typedef struct affine {
    double a, b, c, d, tx, ty;
} affine;

/// A sprite on the screen. Its texels are those of the stored part of its frame, upright.
typedef struct quad {
    const oracle_sprite *sprite;
    trp_size texels;
    affine to_screen, to_texels;
    double mip_level;
    bool doubtful;         ///< Snapping, or its order, could have gone either way.
    bool exact_x, exact_y; ///< Ties along that axis have one right answer.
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

static affine texels_to_pivot(const oracle_view *view, const oracle_sprite *sprite) {
    const trp_actor_desc *actor = &sprite->actor;
    const trp_frame_desc *frame = &sprite->frame.desc;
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

static affine pivot_to_screen(const oracle_view *view, trp_rect viewport, const oracle_sprite *sprite) {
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
    const point anchor = {viewport.x + (double)camera->anchor.x * viewport.width,
                          viewport.y + (double)camera->anchor.y * viewport.height};
    return then(then(placed, clockwise(-camera->rotation)), (affine){zoom, 0, 0, zoom, anchor.x, anchor.y});
}

/// The texels that one pixel spans, along each of the frame's axes.
static point pixel_span(const quad *shape) {
    const affine *m = &shape->to_texels;
    return (point){fabs(m->a) + fabs(m->c), fabs(m->b) + fabs(m->d)};
}

/// `error` moves a smoothed sample by that many texels, and `level_error` by that many mip levels.
static color sample(const quad *shape, point screen, point error, double level_error) {
    const oracle_sprite *sprite = shape->sprite;
    point at = apply(shape->to_texels, screen);
    if (sprite->actor.filter == TRP_FILTER_NEAREST) {
        return oracle_nearest(&sprite->frame, (point){at.x + error.x, at.y + error.y});
    }
    if (sprite->actor.filter == TRP_FILTER_PIXEL_ART) {
        const point span = pixel_span(shape);
        at = (point){oracle_sharpen(at.x, span.x), oracle_sharpen(at.y, span.y)};
    }
    return oracle_trilinear(&sprite->frame, (point){at.x + error.x, at.y + error.y}, shape->mip_level + level_error);
}

static color stripes(const trp_layer_desc *layer, point centre, color texel) {
    const double *was = texel.channel;
    const float *tint = &layer->parameters[8];
    return (((int32_t)centre.x + 2 * (int32_t)centre.y) & 8) == 0
               ? (color){{was[0] * tint[0], was[1] * tint[1], was[2] * tint[2], was[3]}}
               : (color){{was[1], was[2], was[0], was[3]}};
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

/// Whether the point is inside the quad once that has grown by `pixels`, across and down.
static bool inside(const quad *shape, point screen, point pixels) {
    const affine *m = &shape->to_texels;
    const point at = apply(*m, screen);
    const point grown = {pixels.x * fabs(m->a) + pixels.y * fabs(m->c), pixels.x * fabs(m->b) + pixels.y * fabs(m->d)};
    return at.x >= -grown.x && at.x < shape->texels.width + grown.x && at.y >= -grown.y &&
           at.y < shape->texels.height + grown.y;
}

static point toward_corner(int corner, point reach) {
    return (point){corner & 1 ? reach.x : -reach.x, corner & 2 ? reach.y : -reach.y};
}

/// How much a sample changes when it moves by up to `pixels` on screen, or by up to `texels` in the frame.
static double change_within(const quad *shape, point centre, color texel, point pixels, point texels) {
    double largest = 0;
    for (int corner = 0; corner < 4; corner++) {
        const point step = toward_corner(corner, pixels);
        const color moved =
            sample(shape, (point){centre.x + step.x, centre.y + step.y}, toward_corner(corner, texels), 0);
        largest = fmax(largest, oracle_distance(texel, moved));
    }
    return largest;
}

/// The same for the nearest filter. A rotated texel's corner can poke in between the corners of `pixels`.
static double nearest_change(const quad *shape, point centre, color texel, point pixels) {
    const point none = {0, 0};
    const point at = apply(shape->to_texels, centre);
    const point corner = apply(shape->to_screen, (point){round(at.x), round(at.y)});
    const bool pokes_in = fabs(corner.x - centre.x) < pixels.x && fabs(corner.y - centre.y) < pixels.y;
    return fmax(change_within(shape, centre, texel, pixels, none),
                pokes_in ? change_within(shape, corner, texel, none, (point){0.5, 0.5}) : 0);
}

/// The sum of what each of a device's errors can change a smoothed sample by.
static double smoothing_change(const quad *shape, point centre, color texel, const oracle_tolerance *tolerance) {
    const point none = {0, 0};
    double change = change_within(shape, centre, texel, (point){tolerance->pixels, tolerance->pixels}, none);
    const bool mipmaps = shape->sprite->frame.mipmaps;
    if (tolerance->texels > 0) {
        const double texels = tolerance->texels * (mipmaps ? exp2(fmax(shape->mip_level, 0)) : 1);
        change += change_within(shape, centre, texel, none, (point){texels, texels});
    }
    if (mipmaps) {
        change += fmax(oracle_distance(texel, sample(shape, centre, none, -tolerance->mip_levels)),
                       oracle_distance(texel, sample(shape, centre, none, tolerance->mip_levels)));
    }
    return change;
}

static bool is_whole(double value) {
    return fabs(value - round(value)) < 1e-9;
}

/// Moves a centre that is an exact tie just past it. Returns how far off the edges near it may land, across and down.
static point break_ties(const quad *shape, point *centre) {
    const point at = apply(shape->to_texels, *centre);
    const bool across = shape->exact_x && is_whole(at.x);
    const bool down = shape->exact_y && is_whole(at.y);
    *centre = (point){centre->x + (across ? DOUBT / 2 : 0), centre->y + (down ? DOUBT / 2 : 0)};
    return (point){across ? 0 : DOUBT, down ? 0 : DOUBT};
}

static void draw_pixel(const quad *shape, point centre, const oracle_tolerance *tolerance, oracle_pixel *target) {
    const point doubt = break_ties(shape, &centre);
    if (!inside(shape, centre, doubt)) {
        return;
    }
    const oracle_sprite *sprite = shape->sprite;
    const bool nearest = sprite->actor.filter == TRP_FILTER_NEAREST;
    const color texel = sample(shape, centre, (point){0, 0}, 0);
    const double change =
        nearest ? nearest_change(shape, centre, texel, doubt) : smoothing_change(shape, centre, texel, tolerance);
    if (texel.channel[3] == 0 && change == 0) {
        return;
    }
    target->covered = true;
    target->smoothed |= !nearest;
    const color source = shade(sprite, sprite->layer.effect.id != 0 ? stripes(&sprite->layer, centre, texel) : texel);
    const double kept = blend(sprite->actor.blend, source, &target->value);
    const bool replaces = kept == 0 && sprite->actor.blend == TRP_BLEND_NORMAL;
    target->allowed = target->allowed * kept + (replaces ? tolerance->rounding : tolerance->blending);
    target->allowed += sprite->color_doubt;
    if (!inside(shape, centre, (point){-doubt.x, -doubt.y}) || (nearest && change > 0)) {
        target->allowed = MASKED;
    } else if (!nearest) {
        target->allowed += tolerance->smoothing + change;
    }
}

static double snap_edge(quad *shape, double edge) {
    if (is_whole(edge - 0.5)) {
        return floor(edge);
    }
    shape->doubtful |= fabs(edge - round(edge)) > 0.5 - SNAPPING_DOUBT;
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

// Ties are exact between corners that are whole multiples of DOUBT. The corners are those of the visible texels, so
// where the frame may have a transparent border, every texel's edge has to be such a multiple.
static void find_exact_axes(quad *shape) {
    const oracle_frame *frame = &shape->sprite->frame;
    const point texels = {shape->texels.width, shape->texels.height};
    const bool filled =
        oracle_nearest(frame, (point){0, 0}).channel[3] > 0 && oracle_nearest(frame, texels).channel[3] > 0;
    const point between = filled ? texels : (point){1, 1};
    const affine *m = &shape->to_screen;
    shape->exact_x = is_whole(m->tx / DOUBT) && is_whole(m->a * between.x / DOUBT);
    shape->exact_y = is_whole(m->ty / DOUBT) && is_whole(m->d * between.y / DOUBT);
}

static quad place(const oracle_view *view, trp_rect viewport, const oracle_sprite *sprite) {
    quad shape = {.sprite = sprite, .texels = oracle_frame_texels(&sprite->frame)};
    shape.to_screen = then(texels_to_pivot(view, sprite), pivot_to_screen(view, viewport, sprite));
    const bool upright = shape.to_screen.b == 0 && shape.to_screen.c == 0;
    if (upright && view->camera.snap) {
        snap(&shape);
    }
    if (upright && sprite->actor.filter == TRP_FILTER_NEAREST) {
        find_exact_axes(&shape);
    }
    const affine m = shape.to_texels = invert(shape.to_screen);
    shape.mip_level = log2(fmax(hypot(m.a, m.b), hypot(m.c, m.d)));
    return shape;
}

static void draw_quad(oracle_canvas *canvas, trp_rect area, const quad *shape) {
    const affine *m = &shape->to_screen;
    const point half = {shape->texels.width / 2.0, shape->texels.height / 2.0};
    const point middle = apply(*m, half);
    const point reach = {fabs(m->a) * half.x + fabs(m->c) * half.y + 1, fabs(m->b) * half.x + fabs(m->d) * half.y + 1};
    const point end = {fmin(middle.x + reach.x, area.x + area.width), fmin(middle.y + reach.y, area.y + area.height)};
    for (int32_t y = (int32_t)fmax(middle.y - reach.y, area.y); y < end.y; y++) {
        for (int32_t x = (int32_t)fmax(middle.x - reach.x, area.x); x < end.x; x++) {
            oracle_pixel *target = &canvas->pixels[y * canvas->size.width + x];
            draw_pixel(shape, (point){x + 0.5, y + 0.5}, canvas->tolerance, target);
            if (shape->doubtful) {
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

/// The pixels whose centres lie in a box of screen units; `otherwise` for a box that is not set.
static trp_rect pixels_in(trp_box box, double content_scale, trp_rect otherwise) {
    const int32_t left = (int32_t)ceil(box.x * content_scale - 0.5);
    const int32_t top = (int32_t)ceil(box.y * content_scale - 0.5);
    const int32_t right = (int32_t)ceil((box.x + box.width) * content_scale - 0.5);
    const int32_t bottom = (int32_t)ceil((box.y + box.height) * content_scale - 0.5);
    return box.width > 0 ? (trp_rect){left, top, right - left, bottom - top} : otherwise;
}

static trp_rect overlap(trp_rect a, trp_rect b) {
    const int32_t left = a.x > b.x ? a.x : b.x;
    const int32_t top = a.y > b.y ? a.y : b.y;
    return (trp_rect){left, top, (int32_t)fmin(a.x + a.width, b.x + b.width) - left,
                      (int32_t)fmin(a.y + a.height, b.y + b.height) - top};
}

void oracle_draw(oracle_canvas *canvas, const oracle_view *view, oracle_sprite *sprites, size_t count) {
    const trp_rect whole = {0, 0, canvas->size.width, canvas->size.height};
    const trp_rect viewport = pixels_in(view->viewport, view->content_scale, whole);
    const trp_rect area = overlap(overlap(whole, viewport), pixels_in(view->scissor, view->content_scale, whole));
    qsort(sprites, count, sizeof *sprites, back_to_front);
    oracle_order_watch watch = {0};
    for (const oracle_sprite *sprite = sprites; sprite < sprites + count; sprite++) {
        if (sprite > sprites && sprite->layer_number != sprite[-1].layer_number) {
            watch = (oracle_order_watch){0};
        }
        if (sprite->actor.visible && sprite->layer.visible) {
            quad shape = place(view, viewport, sprite);
            shape.doubtful |= sprite->layer.y_sorted && oracle_is_order_doubtful(&watch, &sprite->rank);
            draw_quad(canvas, area, &shape);
        }
    }
}
