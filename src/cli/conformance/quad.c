#include "conformance/quad.h"

typedef oracle_point point;
typedef oracle_color color;
typedef oracle_affine affine;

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

// Ties are exact between corners that are whole multiples of DOUBT. The corners are those of the visible texels, so
// where the frame may have a transparent border, every texel's edge has to be such a multiple.
static void find_exact_axes(oracle_quad *quad) {
    const oracle_frame *frame = &quad->sprite->frame;
    const point texels = {quad->texels.width, quad->texels.height};
    const bool filled =
        oracle_nearest(frame, (point){0, 0}).channel[3] > 0 && oracle_nearest(frame, texels).channel[3] > 0;
    const point between = filled ? texels : (point){1, 1};
    const affine *m = &quad->to_screen;
    quad->exact_x = oracle_is_whole(m->tx / DOUBT) && oracle_is_whole(m->a * between.x / DOUBT);
    quad->exact_y = oracle_is_whole(m->ty / DOUBT) && oracle_is_whole(m->d * between.y / DOUBT);
}

oracle_quad oracle_place_quad(const oracle_view *view, const oracle_sprite *sprite) {
    oracle_quad quad = {.sprite = sprite, .texels = oracle_frame_texels(&sprite->frame)};
    const point half = {quad.texels.width / 2.0, quad.texels.height / 2.0};
    quad.to_screen = affine_then(texels_to_pivot(view, sprite), oracle_pivot_to_screen(view, sprite));
    quad.doubtful = oracle_snap(view, (point){quad.texels.width, quad.texels.height}, &quad.to_screen);
    if (quad.to_screen.b == 0 && quad.to_screen.c == 0 && sprite->actor.filter == TRP_FILTER_NEAREST) {
        find_exact_axes(&quad);
    }
    const affine m = quad.to_texels = affine_invert(quad.to_screen);
    quad.mip_level = log2(fmax(hypot(m.a, m.b), hypot(m.c, m.d)));
    quad.bounds = affine_bounds(affine_from(half, quad.to_screen), half);
    return quad;
}

/// The texels that one pixel spans, along each of the frame's axes.
static point pixel_span(const oracle_quad *quad) {
    const affine *m = &quad->to_texels;
    return (point){fabs(m->a) + fabs(m->c), fabs(m->b) + fabs(m->d)};
}

/// `error` moves a smoothed sample by that many texels, and `level_error` by that many mip levels.
static color sample(const oracle_quad *quad, point screen, point error, double level_error) {
    const oracle_sprite *sprite = quad->sprite;
    point at = affine_apply(quad->to_texels, screen);
    if (sprite->actor.filter == TRP_FILTER_NEAREST) {
        return oracle_nearest(&sprite->frame, (point){at.x + error.x, at.y + error.y});
    }
    if (sprite->actor.filter == TRP_FILTER_PIXEL_ART) {
        const point span = pixel_span(quad);
        at = (point){oracle_sharpen(at.x, span.x), oracle_sharpen(at.y, span.y)};
    }
    return oracle_trilinear(&sprite->frame, (point){at.x + error.x, at.y + error.y}, quad->mip_level + level_error);
}

/// Whether the point is inside the quad once that has grown by `pixels`, across and down.
static bool inside(const oracle_quad *quad, point screen, point pixels) {
    const affine *m = &quad->to_texels;
    const point at = affine_apply(*m, screen);
    const point grown = {pixels.x * fabs(m->a) + pixels.y * fabs(m->c), pixels.x * fabs(m->b) + pixels.y * fabs(m->d)};
    return at.x >= -grown.x && at.x < quad->texels.width + grown.x && at.y >= -grown.y &&
           at.y < quad->texels.height + grown.y;
}

static point toward_corner(int corner, point reach) {
    return (point){corner & 1 ? reach.x : -reach.x, corner & 2 ? reach.y : -reach.y};
}

/// How much a sample changes when it moves by up to `pixels` on screen, or by up to `texels` in the frame.
static double change_within(const oracle_quad *quad, point centre, color texel, point pixels, point texels) {
    double largest = 0;
    for (int corner = 0; corner < 4; corner++) {
        const point step = toward_corner(corner, pixels);
        const color moved =
            sample(quad, (point){centre.x + step.x, centre.y + step.y}, toward_corner(corner, texels), 0);
        largest = fmax(largest, oracle_distance(texel, moved));
    }
    return largest;
}

/// The same for the nearest filter. A rotated texel's corner can poke in between the corners of `pixels`.
static double nearest_change(const oracle_quad *quad, point centre, color texel, point pixels) {
    const point none = {0, 0};
    const point at = affine_apply(quad->to_texels, centre);
    const point corner = affine_apply(quad->to_screen, (point){round(at.x), round(at.y)});
    const bool pokes_in = fabs(corner.x - centre.x) < pixels.x && fabs(corner.y - centre.y) < pixels.y;
    return fmax(change_within(quad, centre, texel, pixels, none),
                pokes_in ? change_within(quad, corner, texel, none, (point){0.5, 0.5}) : 0);
}

/// The sum of what each of a device's errors can change a smoothed sample by.
static double smoothing_change(const oracle_quad *quad, point centre, color texel, const oracle_tolerance *tolerance) {
    const point none = {0, 0};
    double change = change_within(quad, centre, texel, (point){tolerance->pixels, tolerance->pixels}, none);
    const bool mipmaps = quad->sprite->frame.mipmaps;
    if (tolerance->texels > 0) {
        const double texels = tolerance->texels * (mipmaps ? exp2(fmax(quad->mip_level, 0)) : 1);
        change += change_within(quad, centre, texel, none, (point){texels, texels});
    }
    if (mipmaps) {
        change += fmax(oracle_distance(texel, sample(quad, centre, none, -tolerance->mip_levels)),
                       oracle_distance(texel, sample(quad, centre, none, tolerance->mip_levels)));
    }
    return change;
}

/// Moves a centre that is an exact tie just past it. Returns how far off the edges near it may land, across and down.
static point break_ties(const oracle_quad *quad, point *centre) {
    const point at = affine_apply(quad->to_texels, *centre);
    const bool across = quad->exact_x && oracle_is_whole(at.x);
    const bool down = quad->exact_y && oracle_is_whole(at.y);
    *centre = (point){centre->x + (across ? DOUBT / 2 : 0), centre->y + (down ? DOUBT / 2 : 0)};
    return (point){across ? 0 : DOUBT, down ? 0 : DOUBT};
}

oracle_texel oracle_quad_texel(const oracle_quad *quad, point centre, const oracle_tolerance *tolerance) {
    const point doubt = break_ties(quad, &centre);
    if (!inside(quad, centre, doubt)) {
        return (oracle_texel){0};
    }
    const bool nearest = quad->sprite->actor.filter == TRP_FILTER_NEAREST;
    const color value = sample(quad, centre, (point){0, 0}, 0);
    const double change =
        nearest ? nearest_change(quad, centre, value, doubt) : smoothing_change(quad, centre, value, tolerance);
    return (oracle_texel){.shows = value.channel[3] > 0 || change > 0,
                          .value = value,
                          .error = nearest ? change : tolerance->smoothing + change,
                          .smoothed = !nearest,
                          .on_edge = !inside(quad, centre, (point){-doubt.x, -doubt.y})};
}
