// Ear clipping: a corner whose triangle holds no other point is cut off, until one triangle is left.
#include "geometry/polygon.h"

#include "base/compare.h"
#include "base/error.h"
#include "base/radix.h"
#include "geometry/mapping.h"
#include <stdlib.h>
#include <string.h>

enum { LEFT, RIGHT, NO_POINT = UINT16_MAX };

static size_t drop_points_in_line(trp_vec2 *points, size_t count) {
    size_t end = 0;
    for (size_t i = 0; i < count; i++) {
        while (end >= 2 && trp_turn_through(points[end - 2], points[end - 1], points[i]) == 0) {
            end--;
        }
        points[end++] = points[i];
    }
    size_t first = 0;
    while (end - first >= 3) {
        if (trp_turn_through(points[end - 2], points[end - 1], points[first]) == 0) {
            end--;
        } else if (trp_turn_through(points[end - 1], points[first], points[first + 1]) == 0) {
            first++;
        } else {
            memmove(points, points + first, (end - first) * sizeof *points);
            return end - first;
        }
    }
    return 0;
}

static void turn_clockwise(trp_vec2 *points, size_t count) {
    double area = 0;
    for (size_t i = 2; i < count; i++) {
        area += trp_turn_through(points[0], points[i - 1], points[i]);
    }
    for (size_t i = 0; area < 0 && i < count / 2; i++) {
        const trp_vec2 kept = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = kept;
    }
}

static bool is_before(trp_vec2 a, trp_vec2 b) {
    return a.x != b.x ? a.x < b.x : a.y < b.y;
}

// A star turns one way throughout too, but goes round more than once.
static bool is_convex(const trp_vec2 *points, size_t count) {
    size_t reversals = 0;
    for (size_t a = count - 2, b = count - 1, c = 0; c < count; a = b, b = c++) {
        if (trp_turn_through(points[a], points[b], points[c]) < 0) {
            return false;
        }
        reversals += is_before(points[a], points[b]) != is_before(points[b], points[c]);
    }
    return reversals <= 2;
}

static bool separates(trp_vec2 a, trp_vec2 b, trp_vec2 first, trp_vec2 second) {
    return trp_turn_through(a, b, first) * trp_turn_through(a, b, second) < 0;
}

static int compare_keys(const void *first, const void *second) {
    return TRP_COMPARE(*(const uint64_t *)first, *(const uint64_t *)second);
}

static void link_sides(trp_triangulation *made, const trp_vec2 *points, size_t count) {
    uint64_t *keys = made->keys.items;
    for (size_t i = 0; i < count; i++) {
        keys[i] = (uint64_t)trp_radix_key(points[i].x) << 32 | i;
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < count; i++) {
        uint16_t *sides = made->ring.items[(uint16_t)keys[i]].sides;
        sides[LEFT] = i > 0 ? (uint16_t)keys[i - 1] : NO_POINT;
        sides[RIGHT] = i + 1 < count ? (uint16_t)keys[i + 1] : NO_POINT;
    }
}

static bool cross(trp_vec2 a, trp_vec2 b, trp_vec2 c, trp_vec2 d) {
    return TRP_MIN(c.y, d.y) < TRP_MAX(a.y, b.y) && TRP_MIN(a.y, b.y) < TRP_MAX(c.y, d.y) && separates(a, b, c, d) &&
           separates(c, d, a, b);
}

// Of two edges that cross, one has an end between the other's two.
static bool crosses_itself(const trp_vec2 *points, const trp_ring_point *ring, size_t count) {
    for (size_t from = 0; from < count; from++) {
        const trp_vec2 a = points[from];
        const trp_vec2 b = points[ring[from].next];
        const size_t left = a.x <= b.x ? from : ring[from].next;
        for (uint16_t other = ring[left].sides[RIGHT]; other != NO_POINT && points[other].x <= TRP_MAX(a.x, b.x);
             other = ring[other].sides[RIGHT]) {
            if (cross(a, b, points[other], points[ring[other].next]) ||
                cross(a, b, points[other], points[ring[other].previous])) {
                return true;
            }
        }
    }
    return false;
}

// Where the outline touches itself at a corner of the triangle, what matters is whether it goes on into the triangle.
static bool obstructs(const trp_vec2 *points, const trp_ring_point *ring, uint16_t other, const trp_vec2 corners[3]) {
    const trp_vec2 point = points[other];
    if (trp_turn_through(corners[2], corners[0], point) < 0 || trp_turn_through(corners[0], corners[1], point) < 0 ||
        trp_turn_through(corners[1], corners[2], point) < 0) {
        return false;
    }
    for (size_t i = 0; i < 3; i++) {
        if (trp_same_vector(point, corners[i])) {
            const trp_vec2 ends[] = {points[ring[other].previous], points[ring[other].next]};
            const trp_vec2 before = corners[(i + 2) % 3];
            const trp_vec2 after = corners[(i + 1) % 3];
            return (trp_turn_through(point, after, ends[0]) > 0 && trp_turn_through(before, point, ends[0]) > 0) ||
                   (trp_turn_through(point, after, ends[1]) > 0 && trp_turn_through(before, point, ends[1]) > 0);
        }
    }
    return true;
}

// A corner that has come to lie in line with its neighbours can go, as a triangle with no area.
static bool is_ear(const trp_vec2 *points, const trp_ring_point *ring, uint16_t tip) {
    const trp_vec2 corners[] = {points[ring[tip].previous], points[tip], points[ring[tip].next]};
    const double area = trp_turn_through(corners[0], corners[1], corners[2]);
    const trp_vec2 least = {TRP_MIN(corners[0].x, TRP_MIN(corners[1].x, corners[2].x)),
                            TRP_MIN(corners[0].y, TRP_MIN(corners[1].y, corners[2].y))};
    const trp_vec2 most = {TRP_MAX(corners[0].x, TRP_MAX(corners[1].x, corners[2].x)),
                           TRP_MAX(corners[0].y, TRP_MAX(corners[1].y, corners[2].y))};
    for (int side = LEFT; area > 0 && side <= RIGHT; side++) {
        for (uint16_t other = ring[tip].sides[side];
             other != NO_POINT && points[other].x >= least.x && points[other].x <= most.x;
             other = ring[other].sides[side]) {
            if (points[other].y >= least.y && points[other].y <= most.y && other != ring[tip].previous &&
                other != ring[tip].next && obstructs(points, ring, other, corners)) {
                return false;
            }
        }
    }
    return area >= 0;
}

static void cut_off(trp_triangulation *made, uint16_t tip, bool is_last) {
    trp_ring_point *ring = made->ring.items;
    const trp_ring_point cut = ring[tip];
    const size_t edge = 3 * made->triangles.count;
    made->triangles.items[made->triangles.count++] = (trp_triangle){{cut.previous, tip, cut.next}};
    trp_join_edges(made->triangles.items, edge, ring[cut.previous].beyond);
    trp_join_edges(made->triangles.items, edge + 1, cut.beyond);
    trp_join_edges(made->triangles.items, edge + 2, is_last ? ring[cut.next].beyond : TRP_NO_EDGE);
    ring[cut.previous].beyond = (uint16_t)(edge + 2);
    ring[cut.previous].next = cut.next;
    ring[cut.next].previous = cut.previous;
    for (int side = LEFT; side <= RIGHT; side++) {
        if (cut.sides[side] != NO_POINT) {
            ring[cut.sides[side]].sides[RIGHT - side] = cut.sides[RIGHT - side];
        }
    }
}

// Looking on from the last ear, and not beside it, keeps triangles small and so cheap to draw. False if none is left.
static bool find_ear(const trp_vec2 *points, trp_ring_point *ring, bool convex, uint16_t *tip) {
    const uint16_t start = *tip;
    // Where the outline touches itself, cutting one ear can free another that is not its neighbour.
    for (int round = 0; round < 2; round++) {
        do {
            if (convex || (round == 0 ? ring[*tip].is_ear : is_ear(points, ring, *tip))) {
                return true;
            }
            *tip = ring[*tip].next;
        } while (*tip != start);
    }
    return false;
}

static bool clip_ears(trp_triangulation *made, const trp_vec2 *points, size_t count, bool convex) {
    trp_ring_point *ring = made->ring.items;
    for (size_t i = 0; !convex && i < count; i++) {
        ring[i].is_ear = is_ear(points, ring, (uint16_t)i);
    }
    uint16_t tip = 0;
    for (size_t left = count; left >= 3; left--) {
        if (!find_ear(points, ring, convex, &tip)) {
            return false;
        }
        const trp_ring_point cut = ring[tip];
        cut_off(made, tip, left == 3);
        if (!convex && left > 3) {
            ring[cut.previous].is_ear = is_ear(points, ring, cut.previous);
            ring[cut.next].is_ear = is_ear(points, ring, cut.next);
        }
        tip = ring[cut.next].next;
    }
    return true;
}

trp_result trp_triangulate(trp_triangulation *made, const trp_allocator *allocator, trp_vec2 *points, size_t *count) {
    made->triangles.count = 0;
    *count = drop_points_in_line(points, *count);
    if (*count == 0) {
        return TRP_OK;
    }
    turn_clockwise(points, *count);
    TRP_TRY(TRP_RESERVE(allocator, made->triangles, *count));
    TRP_TRY(TRP_RESERVE(allocator, made->ring, *count));
    TRP_TRY(TRP_RESERVE(allocator, made->keys, *count));
    for (size_t i = 0; i < *count; i++) {
        made->ring.items[i] = (trp_ring_point){(uint16_t)(i > 0 ? i - 1 : *count - 1),
                                               (uint16_t)(i + 1 < *count ? i + 1 : 0),
                                               {NO_POINT, NO_POINT},
                                               TRP_NO_EDGE};
    }
    const bool convex = is_convex(points, *count);
    if (!convex) {
        link_sides(made, points, *count);
    }
    if ((!convex && crosses_itself(points, made->ring.items, *count)) || !clip_ears(made, points, *count, convex)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a filled polygon's outline crosses itself; give it a stroke, or split it");
    }
    trp_flip_edges(made->triangles.items, convex ? 0 : made->triangles.count, points);
    return TRP_OK;
}

void trp_triangulation_free(trp_triangulation *made, const trp_allocator *allocator) {
    trp_free(allocator, made->triangles.items);
    trp_free(allocator, made->ring.items);
    trp_free(allocator, made->keys.items);
}
