#include "scene/tessellation.h"

#include "base/error.h"
#include "geometry/mapping.h"
#include "scene/table.h"
#include <float.h>
#include <math.h>
#include <string.h>

static bool is_length(float length) {
    return isfinite(length) && length >= 0;
}

static uint32_t hardness_of(const trp_shape *shape) {
    return shape->hard_edged ? TRP_PIECE_HARD : 0;
}

static trp_result add_box(trp_tessellation *made, const trp_allocator *allocator, const trp_shape *shape,
                          trp_tessellated *added) {
    const bool is_circle = shape->kind == TRP_SHAPE_CIRCLE;
    const trp_gpu_box box = is_circle ? (trp_gpu_box){{2 * shape->radius, 2 * shape->radius}, {0.5F, 0.5F}}
                                      : (trp_gpu_box){shape->size, shape->pivot};
    if (!is_length(shape->radius) || !is_length(box.size.x) || !is_length(box.size.y) || !isfinite(box.pivot.x) ||
        !isfinite(box.pivot.y)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT,
                        "a shape's size, radius and pivot must be finite, and only its pivot negative");
    }
    added->box = box;
    TRP_TRY(TRP_RESERVE(allocator, made->records, made->records.count + 1));
    made->records.items[made->records.count++] = (trp_gpu_piece){
        .kind = TRP_PIECE_BOX | hardness_of(shape),
        .radius = is_circle ? FLT_MAX : shape->radius,
        .stroke = shape->stroke > 0 ? shape->stroke : FLT_MAX,
    };
    added->pieces = 1;
    return TRP_OK;
}

static bool is_fill(const trp_shape *shape) {
    return shape->kind == TRP_SHAPE_POLYGON && shape->stroke == 0;
}

// Leaves out each point that repeats the one before.
static trp_result read_points(trp_tessellation *made, const trp_allocator *allocator, const trp_shape *shape) {
    const trp_vec2 ends[] = {shape->from, shape->to};
    const trp_vec2 *given = shape->kind == TRP_SHAPE_LINE ? ends : shape->points;
    const size_t count = shape->kind == TRP_SHAPE_LINE ? 2 : shape->point_count;
    const bool is_filled = is_fill(shape);
    if (count > (is_filled ? TRP_MAX_FILL_POINTS : TRP_MAX_STROKE_POINTS)) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "%zu points are over the limit %s of %d", count,
                        is_filled ? "TRP_MAX_FILL_POINTS" : "TRP_MAX_STROKE_POINTS",
                        is_filled ? TRP_MAX_FILL_POINTS : TRP_MAX_STROKE_POINTS);
    }
    if (count > 0 && given == NULL) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the shape's points are null");
    }
    TRP_TRY(TRP_RESERVE(allocator, made->points, count));
    trp_vec2 *points = made->points.items;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(given[i].x) || !isfinite(given[i].y)) {
            return TRP_FAIL(TRP_ERROR_ARGUMENT, "the shape's point %zu is not finite", i);
        }
        points[kept] = given[i];
        kept += kept == 0 || !trp_same_vector(points[kept - 1], given[i]);
    }
    made->points.count =
        kept - (shape->kind == TRP_SHAPE_POLYGON && kept > 1 && trp_same_vector(points[0], points[kept - 1]));
    return TRP_OK;
}

/// The points of a shape, as they are to be stored.
typedef struct path {
    size_t pieces;
    size_t before, count; ///< That many of its last points come first, and it goes round until there are `count`.
    float stroke;
} path;

// Adds room for the pieces, and then the points.
static trp_result add_path(trp_tessellation *made, const trp_allocator *allocator, path way, trp_tessellated *added) {
    const trp_vec2 *points = made->points.items;
    const size_t distinct = made->points.count;
    trp_vec2 least = points[0];
    trp_vec2 most = points[0];
    for (size_t i = 1; i < distinct; i++) {
        least = (trp_vec2){TRP_MIN(least.x, points[i].x), TRP_MIN(least.y, points[i].y)};
        most = (trp_vec2){TRP_MAX(most.x, points[i].x), TRP_MAX(most.y, points[i].y)};
    }
    const trp_vec2 size = {most.x - least.x + way.stroke, most.y - least.y + way.stroke};
    const trp_vec2 corner = {least.x - way.stroke / 2, least.y - way.stroke / 2};
    added->box = (trp_gpu_box){size, {-corner.x / size.x, -corner.y / size.y}};
    if (!isfinite(size.x + size.y + added->box.pivot.x + added->box.pivot.y)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the shape's points and stroke put its box out of a float's range");
    }
    TRP_TRY(TRP_RESERVE(allocator, made->records, made->records.count + way.pieces + way.count));
    trp_gpu_piece *records = made->records.items + made->records.count + way.pieces;
    for (size_t i = 0, next = (distinct - way.before) % distinct; i < way.count; i++) {
        const trp_gpu_point point = {{points[next].x - corner.x, points[next].y - corner.y}, size};
        memcpy(&records[i], &point, sizeof point);
        next = next + 1 < distinct ? next + 1 : 0;
    }
    made->records.count += way.pieces + way.count;
    added->pieces = (uint32_t)way.pieces;
    return TRP_OK;
}

static trp_result add_stroke(trp_tessellation *made, const trp_allocator *allocator, const trp_shape *shape,
                             trp_tessellated *added) {
    const size_t count = made->points.count;
    const bool is_closed = shape->kind == TRP_SHAPE_POLYGON && count > 2;
    const bool is_square = shape->kind != TRP_SHAPE_POLYGON && !shape->round_ends;
    if (shape->stroke == 0 || count < (is_square ? 2 : 1)) {
        return TRP_OK;
    }
    const size_t pieces = is_closed ? count : TRP_MAX(count - 1, (size_t)1);
    TRP_TRY(add_path(made, allocator, (path){pieces, is_closed, pieces + (is_closed ? 3 : 1), shape->stroke}, added));
    for (size_t i = 0; i < pieces; i++) {
        const uint32_t square_start = is_square && i < 2 ? TRP_PIECE_SQUARE_START : 0;
        const uint32_t square_end = is_square && i + 2 >= pieces ? TRP_PIECE_SQUARE_END : 0;
        made->records.items[added->first + i] = (trp_gpu_piece){
            .kind = TRP_PIECE_SEGMENT | hardness_of(shape) | square_start | square_end |
                    (is_closed || i > 0 ? TRP_PIECE_FOLLOWS : 0) | (is_closed || i + 1 < pieces ? TRP_PIECE_LEADS : 0),
            .point = (uint32_t)pieces + is_closed,
            .stroke = shape->stroke,
        };
    }
    return TRP_OK;
}

static trp_result add_fill(trp_tessellation *made, const trp_allocator *allocator, const trp_shape *shape,
                           trp_tessellated *added) {
    TRP_TRY(trp_triangulate(&made->fill, allocator, made->points.items, &made->points.count));
    const size_t count = made->points.count;
    const size_t triangles = made->fill.triangles.count;
    if (triangles == 0) {
        return TRP_OK;
    }
    const size_t pieces = triangles + (shape->hard_edged ? 0 : count);
    TRP_TRY(add_path(made, allocator, (path){pieces, 1, count + 3, 0}, added));
    trp_gpu_piece *records = made->records.items + added->first;
    for (size_t i = 0; i < triangles; i++) {
        // The piece's first point is the lowest of the three.
        const uint16_t *given = made->fill.triangles.items[i].corners;
        const size_t lowest = given[0] < TRP_MIN(given[1], given[2]) ? 0 : 1 + (size_t)(given[2] < given[1]);
        const uint16_t corners[] = {given[lowest], given[(lowest + 1) % 3], given[(lowest + 2) % 3]};
        records[i] = (trp_gpu_piece){
            .kind = TRP_PIECE_TRIANGLE | hardness_of(shape),
            .point = (uint32_t)(pieces - i + 1 + corners[0]),
            .corners = {(uint16_t)(corners[1] - corners[0]), (uint16_t)(corners[2] - corners[0])},
        };
    }
    for (size_t i = triangles; i < pieces; i++) {
        records[i] = (trp_gpu_piece){.kind = TRP_PIECE_FRINGE, .point = (uint32_t)(count + 1)};
    }
    return TRP_OK;
}

trp_result trp_tessellate(trp_tessellation *made, const trp_allocator *allocator, const trp_shape *shape) {
    if ((unsigned)shape->kind > TRP_SHAPE_POLYGON || !is_length(shape->stroke)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT,
                        "a shape's kind must be a trp_shape_kind, and its stroke finite and not negative");
    }
    TRP_TRY(TRP_RESERVE(allocator, made->shapes, made->shapes.count + 1));
    trp_tessellated *added = &made->shapes.items[made->shapes.count++];
    *added = (trp_tessellated){.first = made->records.count};
    if (shape->kind <= TRP_SHAPE_CIRCLE) {
        TRP_TRY(add_box(made, allocator, shape, added));
    } else {
        TRP_TRY(read_points(made, allocator, shape));
        TRP_TRY((is_fill(shape) ? add_fill : add_stroke)(made, allocator, shape, added));
    }
    added->count = made->records.count - added->first;
    made->run_texels += added->count > 0 ? trp_run_length(added->count) : 0;
    made->more_pieces += added->pieces - (added->pieces > 0);
    return TRP_OK;
}

void trp_tessellation_free(trp_tessellation *made, const trp_allocator *allocator) {
    trp_free(allocator, made->shapes.items);
    trp_free(allocator, made->records.items);
    trp_free(allocator, made->sprites.items);
    trp_free(allocator, made->points.items);
    trp_triangulation_free(&made->fill, allocator);
    *made = (trp_tessellation){0};
}
