#include "conformance/random_outline.h"

#include "common/report.h"
#include "conformance/easing.h"
#include "conformance/random_look.h"

/// Rounds as finely as the scene's features allow.
static float on_grid(const random_scene *made, double value) {
    const double steps = made->recipe.features & USE_TIES ? 2 : 1;
    return (float)(made->recipe.features & USE_FRACTIONS ? value : round(value * steps) / steps);
}

static float random_length(random_scene *made, double low, double high) {
    const double length = roll_real(&made->rolls, low, high);
    return roll_chance(&made->rolls, 0.3) ? (float)ceil(length) : on_grid(made, length);
}

/// Now and then a hairline.
static float random_width(random_scene *made, double most) {
    const bool hairline = made->recipe.features & USE_FRACTIONS && roll_chance(&made->rolls, 0.2);
    return hairline ? roll_float(&made->rolls, 0.15, 1) : random_length(made, 1, most);
}

trp_vec2 random_outline_size(random_scene *made) {
    const float width = random_length(made, 4, 28);
    return (trp_vec2){width, roll_chance(&made->rolls, 0.15) ? random_width(made, 3) : random_length(made, 4, 28)};
}

trp_vec2 random_outline_pivot(random_scene *made) {
    const trp_vec2 pivot = roll_vec2(&made->rolls, -0.2, 1.2);
    return sometimes(made, USE_FRACTIONS) ? pivot : (trp_vec2){roundf(2 * pivot.x) / 2, roundf(2 * pivot.y) / 2};
}

static trp_vec2 step_from(const random_scene *made, trp_vec2 from, double heading, double length) {
    return (trp_vec2){on_grid(made, from.x + cos(heading) * length), on_grid(made, from.y + sin(heading) * length)};
}

/// Shallow, square, sharp or any.
static double random_turn(dice *rolls) {
    static const double least[] = {0, FULL_TURN / 4, 2.4, 0};
    static const double most[] = {0.3, FULL_TURN / 4, 3.1, 3};
    const uint32_t kind = roll_below(rolls, COUNT_OF(least));
    const double turn = roll_real(rolls, least[kind], most[kind]);
    return roll_chance(rolls, 0.5) ? turn : -turn;
}

/// It may cross itself. Only with round ends are some lines shorter than they are wide, since a join could otherwise
/// reach past a square end.
static void walk(random_scene *made, oracle_shape *shape, size_t count) {
    dice *rolls = &made->rolls;
    double heading = roll_chance(rolls, 0.4) ? roll_below(rolls, 4) * FULL_TURN / 4 : roll_real(rolls, 0, FULL_TURN);
    const bool curve = shape->desc.round_ends && count > 5;
    const double bend = curve ? roll_real(rolls, -0.6, 0.6) : 0;
    const double shortest = shape->desc.round_ends ? 2 : shape->desc.stroke + 2;
    shape->points[0] = random_offset(made);
    shape->desc.point_count = count;
    for (size_t i = 1; i < count; i++) {
        const double length = roll_real(rolls, shortest, curve ? 5 : 24);
        shape->points[i] = step_from(made, shape->points[i - 1], heading, length);
        heading += curve ? bend : random_turn(rolls);
    }
}

/// Its points go round the origin in order, so it does not cross itself.
static void lay_out_star(random_scene *made, oracle_shape *shape) {
    dice *rolls = &made->rolls;
    const size_t count = shape->desc.point_count = (size_t)roll_whole(rolls, 3, 8);
    const double first = roll_real(rolls, 0, FULL_TURN);
    for (size_t i = 0; i < count; i++) {
        const double heading = first + ((double)i + roll_real(rolls, -0.25, 0.25)) * FULL_TURN / (double)count;
        shape->points[i] = step_from(made, (trp_vec2){0, 0}, heading, roll_real(rolls, 5, 22));
    }
}

/// A letter C with upright sides, which no point sees all of. Two of its points lie on a straight side.
static void lay_out_bracket(random_scene *made, oracle_shape *shape) {
    static const uint8_t corners[MOST_POINTS][2] = {{0, 0}, {1, 0}, {3, 0}, {3, 1}, {1, 1},
                                                    {1, 2}, {2, 2}, {2, 3}, {0, 3}, {0, 1}};
    trp_vec2 stops[4] = {{-12, -12}};
    for (size_t i = 1; i < COUNT_OF(stops); i++) {
        stops[i].x = stops[i - 1].x + random_length(made, 2, 11);
        stops[i].y = stops[i - 1].y + random_length(made, 2, 11);
    }
    const size_t first = roll_below(&made->rolls, MOST_POINTS);
    shape->desc.point_count = MOST_POINTS;
    for (size_t i = 0; i < MOST_POINTS; i++) {
        shape->points[(first + i) % MOST_POINTS] = (trp_vec2){stops[corners[i][0]].x, stops[corners[i][1]].y};
    }
}

static void lay_out_polygon(random_scene *made, oracle_shape *shape) {
    if (roll_chance(&made->rolls, 0.3)) {
        lay_out_bracket(made, shape);
    } else {
        lay_out_star(made, shape);
    }
    const bool reversed = roll_chance(&made->rolls, 0.5);
    for (size_t i = 0, k = shape->desc.point_count - 1; reversed && i < k; i++, k--) {
        const trp_vec2 kept = shape->points[i];
        shape->points[i] = shape->points[k];
        shape->points[k] = kept;
    }
}

oracle_shape random_outline(random_scene *made) {
    static const trp_shape_kind kinds[] = {TRP_SHAPE_RECTANGLE, TRP_SHAPE_RECTANGLE, TRP_SHAPE_CIRCLE,
                                           TRP_SHAPE_LINE,      TRP_SHAPE_POLYLINE,  TRP_SHAPE_POLYLINE,
                                           TRP_SHAPE_POLYGON,   TRP_SHAPE_POLYGON};
    dice *rolls = &made->rolls;
    oracle_shape shape = {.desc.kind = kinds[roll_below(rolls, COUNT_OF(kinds))], .stretch = {1, 1}};
    trp_shape *desc = &shape.desc;
    const bool open = desc->kind == TRP_SHAPE_LINE || desc->kind == TRP_SHAPE_POLYLINE;
    desc->stroke = open || roll_chance(rolls, 0.4) ? random_width(made, 8) : 0;
    desc->round_ends = roll_chance(rolls, 0.5);
    desc->hard_edged = !(made->recipe.extras & WITH_SMOOTH_EDGES) || roll_chance(rolls, 0.3);
    desc->size = random_outline_size(made);
    desc->pivot = random_outline_pivot(made);
    desc->radius = desc->kind == TRP_SHAPE_CIRCLE || roll_chance(rolls, 0.6) ? random_length(made, 1, 14) : 0;
    if (open) {
        walk(made, &shape, desc->kind == TRP_SHAPE_LINE ? 2 : (size_t)roll_whole(rolls, 2, desc->round_ends ? 8 : 5));
        desc->from = shape.points[0];
        desc->to = shape.points[1];
    } else if (desc->kind == TRP_SHAPE_POLYGON) {
        lay_out_polygon(made, &shape);
    }
    return shape;
}
