// shape.h, clipping.h and an actor's parameters.
#include "stress/values.h"
#include <math.h>

enum { MOST_SHAPES = 4, MOST_POINTS = 40 };

static float any_length(double most) {
    const float length = one_in(8) ? 0 : any_float(0, most);
    run.expected.invalid |= length < 0;
    return length;
}

static trp_box any_sized_box(void) {
    return (trp_box){any_float(-30, 40), any_float(-30, 40), any_length(80), any_length(80)};
}

/// Mostly round a centre, which makes an outline that does not cross itself. Points on a coarse grid repeat, lie in
/// line, touch and cross. Too few or too many of them may be refused.
static size_t choose_points(trp_vec2 points[MOST_POINTS]) {
    const size_t count = one_in(8) ? below(3) : 3 + below(one_in(6) ? MOST_POINTS - 2 : 5);
    const bool on_grid = one_in(3);
    run.expected.unsure = true;
    for (size_t i = 0; i < count; i++) {
        const float heading = 6.28F * (float)i / (float)count;
        const float reach = on_grid ? 0 : any_float(2, 40);
        points[i] = on_grid ? (trp_vec2){9 * (float)below(4), 9 * (float)below(4)}
                            : (trp_vec2){reach * cosf(heading), reach * sinf(heading)};
    }
    return count;
}

static trp_shape any_path(trp_vec2 points[MOST_POINTS], bool closed) {
    const verdict before = run.expected;
    size_t count = choose_points(points);
    const trp_vec2 *given = count > 0 ? NEEDED(points) : points;
    // One point may be no shape at all, and then need not be read.
    run.expected.invalid = count > 2 ? run.expected.invalid : before.invalid;
    if (is_odd()) {
        count = ONE_OF(size_t, TRP_MAX_STROKE_POINTS + 1, SIZE_MAX);
        run.expected.invalid = true;
    }
    const float width = closed ? 0 : any_length(12);
    return closed ? PLAIN_CALL(trp_shape_polygon(given, count, any_rgb()))
                  : PLAIN_CALL(trp_shape_polyline(given, count, width, any_rgb()));
}

/// Only the fields before `position` are chosen.
static trp_shape any_outline(trp_vec2 points[MOST_POINTS]) {
    const trp_shape_kind kind = below(TRP_SHAPE_POLYGON + 1);
    trp_shape shape;
    if (kind == TRP_SHAPE_RECTANGLE) {
        shape = PLAIN_CALL(trp_shape_rectangle((trp_box){0, 0, any_length(80), any_length(80)}, any_rgb()));
        shape.radius = one_in(2) ? any_length(50) : 0;
        shape.pivot = any_vec2(-1, 2);
    } else if (kind == TRP_SHAPE_CIRCLE) {
        shape = PLAIN_CALL(trp_shape_circle((trp_vec2){0, 0}, any_length(40), any_rgb()));
    } else if (kind == TRP_SHAPE_LINE) {
        const trp_vec2 from = any_vec2(-40, 40);
        shape = PLAIN_CALL(trp_shape_line(from, one_in(8) ? from : any_vec2(-40, 40), any_length(12), any_rgb()));
    } else {
        shape = any_path(points, kind == TRP_SHAPE_POLYGON);
    }
    const bool has_width = kind == TRP_SHAPE_LINE || kind == TRP_SHAPE_POLYLINE;
    shape.stroke = !has_width && one_in(3) ? any_length(30) : shape.stroke;
    shape.round_ends = one_in(2);
    shape.hard_edged = one_in(2);
    const trp_shape_kind unknown = any_enum(TRP_SHAPE_POLYGON + 1);
    shape.kind = unknown > TRP_SHAPE_POLYGON ? unknown : kind;
    return shape;
}

static trp_shape any_shape(trp_vec2 points[MOST_POINTS]) {
    trp_shape shape = any_outline(points);
    shape.position = any_vec2(-20, 100);
    if (one_in(2)) {
        shape.rotation = any_float(-7, 7);
        shape.scale = any_vec2(-3, 3);
        shape.opacity = any_float(0, 2);
        shape.blend = any_enum(4);
        shape.depth = any_float(-5, 5);
    }
    shape.layer = any_layer();
    return shape;
}

static void create(void) {
    trp_vec2 points[MOST_POINTS];
    const trp_shape shape = any_shape(points);
    const size_t before = trp_scene_actor_count(run.scene->scene);
    trp_actor actor = {0};
    if (!CALL(trp_shape_create(the_scene(), NEEDED(&shape), OPTIONAL(&actor)))) {
        return;
    }
    insist(trp_scene_actor_count(run.scene->scene) > before, "a shape is an actor");
    if (actor.id != 0) {
        keep_handle(ACTOR, actor.id, LIFE_HELD);
    }
}

static bool emits(trp_actor actor) {
    return trp_actor_get_emitter(run.scene->scene, actor, &(trp_emitter_desc){0}) == TRP_OK;
}

static void set_shape(void) {
    trp_vec2 points[MOST_POINTS];
    trp_shape shape = any_outline(points);
    const trp_actor actor = any_actor();
    // These are not to be read.
    shape.position.x = shape.opacity = NAN;
    shape.layer.id = UINT64_MAX;
    // It may be the root of a label, or an emitter with a shape of several sprites.
    run.expected.unsure = true;
    CALL(trp_actor_set_shape(the_scene(), actor, NEEDED(&shape)));
}

static void submit(void) {
    trp_vec2 points[MOST_SHAPES][MOST_POINTS];
    trp_shape shapes[MOST_SHAPES];
    const size_t count = 1 + below(MOST_SHAPES);
    for (size_t i = 0; i < count; i++) {
        shapes[i] = any_shape(points[i]);
    }
    SETTLING_CALL(trp_scene_submit_shapes(the_scene(), NEEDED(shapes), one_in(2) ? sizeof *shapes : 0,
                                          is_odd() ? SIZE_MAX : count));
}

static void set_clip_rect(void) {
    const bool has_box = !one_in(4);
    const trp_box box = has_box ? any_sized_box() : (trp_box){0};
    if (one_in(3)) {
        CALL(trp_layer_set_clip_rect(the_scene(), any_layer(), has_box ? &box : NULL));
    } else {
        CALL(trp_actor_set_clip_rect(the_scene(), any_actor(), has_box ? &box : NULL));
    }
}

/// It may be a shape that cannot mask, or the root of a label.
static trp_actor any_mask(void) {
    const verdict before = run.expected;
    const trp_actor mask = one_in(5) ? (trp_actor){0} : any_actor();
    // Here a null actor is no mask at all.
    run.expected = mask.id == 0 ? before : run.expected;
    run.expected.invalid |= emits(mask);
    return mask;
}

static void set_mask(void) {
    const trp_actor mask = any_mask();
    run.expected.unsure |= mask.id != 0;
    if (one_in(3)) {
        CALL(trp_layer_set_mask(the_scene(), any_layer(), mask));
    } else {
        CALL(trp_actor_set_mask(the_scene(), any_actor(), mask));
    }
}

// Other steps seldom come by a cell that has a tile.
static void mask_by_cell(void) {
    const trp_tilemap map = {any_handle(TILEMAP)};
    trp_actor cell = {0};
    run.expected.unsure = true;
    if (!CALL(trp_tilemap_set(the_scene(), map, (trp_point){0, 0}, 1)) ||
        trp_tilemap_get_actor(run.scene->scene, map, (trp_point){0, 0}, &cell) != TRP_OK ||
        !trp_actor_exists(run.scene->scene, cell)) {
        return;
    }
    keep_found(cell);
    CALL(trp_actor_get_cell(the_scene(), cell, OUTPUT(&(trp_tilemap){0}), OUTPUT(&(trp_point){0})));
    run.expected.unsure = run.expected.lifts = true;
    CALL(trp_layer_set_mask(the_scene(), any_layer(), cell));
}

static void set_parameters(void) {
    const trp_actor actor = any_actor();
    const bool has_own = !one_in(4);
    float given[TRP_ACTOR_PARAMETERS] = {0};
    float read[TRP_ACTOR_PARAMETERS];
    for (size_t i = 0; i < TRP_ACTOR_PARAMETERS && has_own; i++) {
        given[i] = any_float(-2, 2);
    }
    if (CALL(trp_actor_set_parameters(the_scene(), actor, has_own ? given : NULL)) && has_own) {
        INSIST(trp_actor_get_parameters(run.scene->scene, actor, read) == TRP_OK);
        for (size_t i = 0; i < TRP_ACTOR_PARAMETERS; i++) {
            insist(read[i] == given[i], "an actor's own parameters are as they were set");
        }
    }
    CALL(trp_actor_get_parameters(the_scene(), any_actor(), OUTPUT(&read)));
}

const step shape_steps[] = {
    {create, 16},
    {set_shape, 10, 1 << ACTOR},
    {submit, 6},
    {set_clip_rect, 10},
    {set_mask, 12, 1 << ACTOR},
    {mask_by_cell, 5, 1 << TILEMAP},
    {set_parameters, 4, 1 << ACTOR},
    {0},
};
