// Outlines on a small grid touch, overlap and cross themselves in every way. Each is filled right, or refused.
#include "conformance/dice.h"
#include "geometry/polygon.h"
#include "support/check.h"
#include <stdlib.h>

enum { MOST_POINTS = 12, GRID = 6 };

static int winding(const trp_vec2 *points, size_t count, trp_vec2 at) {
    int turns = 0;
    for (size_t i = 0; i < count; i++) {
        const trp_vec2 from = points[i];
        const trp_vec2 to = points[(i + 1) % count];
        if ((from.y <= at.y) != (to.y <= at.y) && from.x + (to.x - from.x) * (at.y - from.y) / (to.y - from.y) > at.x) {
            turns += to.y > from.y ? 1 : -1;
        }
    }
    return turns;
}

// Two edges that are not neighbours have no point in common, and neighbours only their corner.
static bool is_simple(const trp_vec2 *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const trp_vec2 a = points[i];
        const trp_vec2 b = points[(i + 1) % count];
        for (size_t j = (i + 2) % count; j != i; j = (j + 1) % count) {
            const trp_vec2 c = points[j];
            const trp_vec2 d = points[(j + 1) % count];
            const bool is_on =
                trp_turn_through(a, b, c) == 0 && (c.x - a.x) * (c.x - b.x) + (c.y - a.y) * (c.y - b.y) <= 0;
            if (is_on || (trp_turn_through(a, b, c) * trp_turn_through(a, b, d) < 0 &&
                          trp_turn_through(c, d, a) * trp_turn_through(c, d, b) < 0)) {
                return false;
            }
        }
    }
    return true;
}

static void check_fill(const trp_vec2 *given, size_t count, const trp_vec2 *points, const trp_triangulation *made) {
    for (int i = 0; i < 16 * GRID * GRID; i++) {
        const int row = i / (4 * GRID);
        const trp_vec2 at = {(float)(i % (4 * GRID)) / 4 + 0.0131F, (float)row / 4 + 0.0077F};
        int covers = 0;
        for (size_t t = 0; t < made->triangles.count; t++) {
            const uint16_t *corners = made->triangles.items[t].corners;
            covers += abs(winding((trp_vec2[]){points[corners[0]], points[corners[1]], points[corners[2]]}, 3, at));
        }
        assert_int_equal(covers, abs(winding(given, count, at)));
    }
}

static void an_outline_is_filled_as_it_winds_or_is_refused_and_not_simple(void **state) {
    (void)state;
    const trp_allocator *allocator = &(trp_allocator){0};
    trp_triangulation made = {0};
    dice rolls = {1};
    size_t touching = 0;
    for (int round = 0; round < 30000; round++) {
        const size_t count = (size_t)roll_whole(&rolls, 3, MOST_POINTS);
        const uint32_t side = (uint32_t)roll_whole(&rolls, 3, GRID);
        trp_vec2 given[MOST_POINTS];
        trp_vec2 points[MOST_POINTS];
        for (size_t i = 0; i < count; i++) {
            given[i].x = (float)roll_below(&rolls, side);
            given[i].y = (float)roll_below(&rolls, side);
            points[i] = given[i];
        }
        if (trp_triangulate(&made, allocator, points, &(size_t){count}) == TRP_OK) {
            check_fill(given, count, points, &made);
            touching += !is_simple(given, count) && made.triangles.count > 3;
        } else {
            assert_false(is_simple(given, count));
        }
    }
    assert_true(touching > 100);
    trp_triangulation_free(&made, allocator);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_outline_is_filled_as_it_winds_or_is_refused_and_not_simple)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
