#include "conformance/outline.h"

#include "conformance/easing.h"

#define CORNER_REACH 3.0       // Pixels round a fill's corner, within which its smooth edge is approximate.
#define SPIKE (FULL_TURN / 12) // The edges at a corner that is sharper are approximate throughout.
#define APPROXIMATION 0.5      // Pixels by which such an edge may be off.
#define DEPTH_DOUBT 0.01       // World units within which either of two edges may be the nearer.
#define FILL_DOUBT (2 * DOUBT) // Pixels by which a rasteriser may move a slanted edge of a fill's triangles.

typedef oracle_point point;
typedef oracle_affine affine;

static size_t following(size_t index, size_t count) {
    return index + 1 < count ? index + 1 : 0;
}

static size_t preceding(size_t index, size_t count) {
    return index > 0 ? index - 1 : count - 1;
}

static bool is_box(const trp_shape *desc) {
    return desc->kind == TRP_SHAPE_RECTANGLE || desc->kind == TRP_SHAPE_CIRCLE;
}

static void place_box(const oracle_view *view, affine to_screen, oracle_outline *outline) {
    const trp_shape *desc = outline->desc;
    const bool circle = desc->kind == TRP_SHAPE_CIRCLE;
    const point size = circle ? (point){2.0 * desc->radius, 2.0 * desc->radius} : (point){desc->size.x, desc->size.y};
    const point pivot = circle ? (point){0.5, 0.5} : (point){desc->pivot.x, desc->pivot.y};
    to_screen = affine_from((point){-pivot.x * size.x, -pivot.y * size.y}, to_screen);
    outline->doubtful = oracle_snap(view, size, &to_screen);
    const point half = {size.x / 2, size.y / 2};
    const double radius = fmin(desc->radius, fmin(half.x, half.y));
    const point hole = desc->stroke > 0 ? (point){half.x - desc->stroke, half.y - desc->stroke} : (point){0, 0};
    to_screen = affine_from(half, to_screen);
    outline->box = rounded_box_make(to_screen, half, radius);
    outline->hole = rounded_box_make(to_screen, hole, fmax(radius - desc->stroke, 0));
    outline->bounds = affine_bounds(to_screen, half);
}

static rounded_box place_line(const oracle_outline *outline, affine to_screen, size_t index) {
    const point from = outline->points[index];
    const point to = outline->points[following(index, outline->point_count)];
    const double length = hypot(to.x - from.x, to.y - from.y);
    const point along = {(to.x - from.x) / length, (to.y - from.y) / length};
    const double radius = outline->desc->stroke / 2.0;
    const bool square_ends = outline->desc->kind != TRP_SHAPE_POLYGON && !outline->desc->round_ends;
    const double before = square_ends && index == 0 ? 0 : radius;
    const double after = square_ends && index + 1 == outline->line_count ? 0 : radius;
    const affine to_shape = affine_from((point){(length + after - before) / 2, 0},
                                        (affine){along.x, along.y, -along.y, along.x, from.x, from.y});
    rounded_box line =
        rounded_box_make(affine_then(to_shape, to_screen), (point){(before + length + after) / 2, radius}, before);
    line.right_radius = after;
    return line;
}

static void place_points(const oracle_shape *shape, affine to_screen, oracle_outline *outline) {
    const trp_shape *desc = &shape->desc;
    const trp_vec2 ends[] = {desc->from, desc->to};
    const trp_vec2 *points = desc->kind == TRP_SHAPE_LINE ? ends : shape->points;
    const size_t count = desc->kind == TRP_SHAPE_LINE ? 2 : desc->point_count;
    to_screen = affine_then((affine){shape->stretch.x, 0, 0, shape->stretch.y, 0, 0}, to_screen);
    outline->point_count = count;
    oracle_bounds all = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < count; i++) {
        outline->points[i] = (point){points[i].x, points[i].y};
        outline->corners[i] = affine_apply(to_screen, outline->points[i]);
        const oracle_bounds one =
            affine_bounds(affine_from(outline->points[i], to_screen), (point){desc->stroke / 2.0, desc->stroke / 2.0});
        all = (oracle_bounds){{fmin(all.low.x, one.low.x), fmin(all.low.y, one.low.y)},
                              {fmax(all.high.x, one.high.x), fmax(all.high.y, one.high.y)}};
    }
    outline->bounds = all;
    outline->line_count = desc->stroke == 0 ? 0 : desc->kind == TRP_SHAPE_POLYGON ? count : count - 1;
    for (size_t i = 0; i < outline->line_count; i++) {
        outline->lines[i] = place_line(outline, to_screen, i);
    }
}

void oracle_place_outline(const oracle_view *view, const oracle_sprite *sprite, oracle_outline *outline) {
    *outline = (oracle_outline){.desc = &sprite->shape->desc};
    if (is_box(outline->desc)) {
        place_box(view, oracle_pivot_to_screen(view, sprite), outline);
    } else {
        place_points(sprite->shape, oracle_pivot_to_screen(view, sprite), outline);
    }
}

static oracle_coverage cover_box(const oracle_outline *outline, point centre, oracle_edges edges) {
    const oracle_coverage whole = rounded_box_cover(&outline->box, centre, edges);
    const oracle_coverage hole = rounded_box_cover(&outline->hole, centre, edges);
    return (oracle_coverage){fmax(whole.least - hole.most, 0), fmax(whole.most - hole.least, 0)};
}

static double distance_to_line(point at, point from, point to) {
    const point along = {to.x - from.x, to.y - from.y};
    const point offset = {at.x - from.x, at.y - from.y};
    const double fraction = (offset.x * along.x + offset.y * along.y) / (along.x * along.x + along.y * along.y);
    const double within = fmin(fmax(fraction, 0), 1);
    return hypot(offset.x - within * along.x, offset.y - within * along.y);
}

static bool fill_contains(const oracle_outline *outline, point at) {
    bool inside = false;
    for (size_t i = 0; i < outline->point_count; i++) {
        const point from = outline->corners[i];
        const point to = outline->corners[following(i, outline->point_count)];
        inside ^=
            (from.y > at.y) != (to.y > at.y) && at.x < from.x + (at.y - from.y) / (to.y - from.y) * (to.x - from.x);
    }
    return inside;
}

static oracle_coverage cover_hard_fill(const oracle_outline *outline, point centre) {
    for (size_t i = 0; i < outline->point_count; i++) {
        const point from = outline->corners[i];
        const point to = outline->corners[following(i, outline->point_count)];
        const bool has_exact_ties =
            (from.x == to.x && oracle_is_whole(to.x / DOUBT)) || (from.y == to.y && oracle_is_whole(to.y / DOUBT));
        if (!has_exact_ties && distance_to_line(centre, from, to) < FILL_DOUBT) {
            return (oracle_coverage){0, 1};
        }
    }
    const bool inside = fill_contains(outline, (point){centre.x + DOUBT / 2, centre.y + DOUBT / 2});
    return (oracle_coverage){inside, inside};
}

/// The radians by which a path turns at one of its points.
static double turn_at(const point *points, size_t count, size_t index) {
    const point before = points[preceding(index, count)];
    const point here = points[index];
    const point after = points[following(index, count)];
    const double turn = atan2(after.y - here.y, after.x - here.x) - atan2(here.y - before.y, here.x - before.x);
    return fabs(remainder(turn, FULL_TURN));
}

static bool ends_in_spike(const oracle_outline *outline, size_t edge) {
    const double turn = fmax(turn_at(outline->corners, outline->point_count, edge),
                             turn_at(outline->corners, outline->point_count, following(edge, outline->point_count)));
    return turn > FULL_TURN / 2 - SPIKE;
}

/// Of a point outside a fill, by the further of the two edges at a corner, if those had no ends.
static double mitred_depth(const oracle_outline *outline, point at, size_t corner) {
    const size_t count = outline->point_count;
    const point here = outline->corners[corner];
    const point ends[] = {outline->corners[preceding(corner, count)], outline->corners[following(corner, count)]};
    double distance = 0;
    for (size_t i = 0; i < 2; i++) {
        const point along = {ends[i].x - here.x, ends[i].y - here.y};
        distance =
            fmax(distance, fabs(along.x * (at.y - here.y) - along.y * (at.x - here.x)) / hypot(along.x, along.y));
    }
    return -distance;
}

static oracle_coverage cover_smooth_fill(const oracle_outline *outline, point centre, oracle_edges edges) {
    double nearest = INFINITY;
    double next_nearest = INFINITY;
    double nearest_corner = INFINITY;
    size_t edge = 0;
    size_t corner = 0;
    for (size_t i = 0; i < outline->point_count; i++) {
        const point from = outline->corners[i];
        const double distance = distance_to_line(centre, from, outline->corners[following(i, outline->point_count)]);
        edge = distance < nearest ? i : edge;
        next_nearest = fmin(next_nearest, fmax(nearest, distance));
        nearest = fmin(nearest, distance);
        const double to_corner = hypot(centre.x - from.x, centre.y - from.y);
        corner = to_corner < nearest_corner ? i : corner;
        nearest_corner = fmin(nearest_corner, to_corner);
    }
    const double depth = fill_contains(outline, centre) ? nearest : -nearest;
    if (nearest_corner < CORNER_REACH) {
        // Beyond a corner, its edges may fade out as if they went on.
        const double mitred = depth < 0 ? mitred_depth(outline, centre, corner) : depth;
        return (oracle_coverage){
            coverage_at(edges, depth - APPROXIMATION),
            fmax(coverage_at(edges, depth + APPROXIMATION), coverage_at(edges, mitred + edges.error))};
    }
    const bool fades = nearest < 0.5 + edges.error;
    const bool approximate = fades && (next_nearest < nearest + 1 || ends_in_spike(outline, edge));
    // Triangles may end where the fade does.
    const double at_limit = fabs(nearest - 0.5) < FILL_DOUBT ? FILL_DOUBT : edges.error;
    const double error = approximate ? APPROXIMATION : at_limit;
    return (oracle_coverage){coverage_at(edges, depth - error), coverage_at(edges, depth + error)};
}

/// Inside a join two edges are near the pixel. Under an uneven scale, the one that is nearer before the scale may
/// count.
static void cover_lines(const oracle_outline *outline, point centre, oracle_edges edges,
                        oracle_coverage covers[MOST_POINTS]) {
    const size_t lines = outline->line_count;
    double depths[MOST_POINTS];
    for (size_t i = 0; i < lines; i++) {
        covers[i] = rounded_box_cover(&outline->lines[i], centre, edges);
        depths[i] = rounded_box_local_depth(&outline->lines[i], centre);
    }
    const size_t joins = edges.hard || lines == 0 ? 0 : outline->desc->kind == TRP_SHAPE_POLYGON ? lines : lines - 1;
    // Each join is visited again, since the nearer line's other neighbour may be nearer still.
    for (size_t step = 0; step < joins * joins; step++) {
        const size_t i = step % joins;
        const size_t next = following(i, lines);
        if (depths[next] > depths[i] - DEPTH_DOUBT) {
            covers[i].least = fmin(covers[i].least, covers[next].least);
        }
        if (depths[i] > depths[next] - DEPTH_DOUBT) {
            covers[next].least = fmin(covers[next].least, covers[i].least);
        }
    }
}

/// Lines that follow each other, and all touch the pixel, are blended once. When three or more of them have turned by a
/// right angle, the stroke may be back beside itself.
static size_t cover_stroke(const oracle_outline *outline, point centre, oracle_edges edges,
                           oracle_coverage blends[MOST_POINTS]) {
    const size_t lines = outline->line_count;
    oracle_coverage covers[MOST_POINTS];
    cover_lines(outline, centre, edges, covers);
    size_t first = 0;
    while (outline->desc->kind == TRP_SHAPE_POLYGON && first < lines && covers[first].most > 0) {
        first++;
    }
    size_t count = 0;
    size_t run = 0;
    size_t run_length = 0;
    double turned = 0;
    for (size_t step = 0; step < lines; step++) {
        const size_t i = (first + step) % lines;
        run_length = covers[i].most > 0 ? run_length + 1 : 0;
        turned = run_length > 1 ? turned + turn_at(outline->points, outline->point_count, i) : 0;
        if (run_length == 1) {
            run = count++;
            blends[run] = covers[i];
        } else if (run_length > 1) {
            blends[run].least = fmax(blends[run].least, covers[i].least);
            blends[run].most = fmax(blends[run].most, covers[i].most);
        }
        if (run_length > 2 && turned > FULL_TURN / 4 - 1e-3) {
            blends[count++] = (oracle_coverage){0, blends[run].most};
        }
    }
    return count;
}

size_t oracle_outline_cover(const oracle_outline *outline, point centre, const oracle_tolerance *tolerance,
                            oracle_coverage blends[MOST_POINTS]) {
    const trp_shape *desc = outline->desc;
    const oracle_edges edges = {desc->hard_edged, desc->hard_edged ? DOUBT : tolerance->pixels};
    if (is_box(desc)) {
        blends[0] = cover_box(outline, centre, edges);
        return 1;
    }
    if (desc->kind != TRP_SHAPE_POLYGON || desc->stroke > 0) {
        return cover_stroke(outline, centre, edges, blends);
    }
    blends[0] = edges.hard ? cover_hard_fill(outline, centre) : cover_smooth_fill(outline, centre, edges);
    return 1;
}
