// Ear clipping: a corner whose triangle holds no other point is cut off, until one triangle is left.
#include "geometry/polygon.h"

#include "base/error.h"
#include <string.h>

// Positive where the way through three points turns clockwise on the screen.
static double turn(trp_vec2 a, trp_vec2 b, trp_vec2 c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static size_t drop_points_in_line(trp_vec2 *points, size_t count) {
    size_t end = 0;
    for (size_t i = 0; i < count; i++) {
        while (end >= 2 && turn(points[end - 2], points[end - 1], points[i]) == 0) {
            end--;
        }
        points[end++] = points[i];
    }
    size_t first = 0;
    while (end - first >= 3) {
        if (turn(points[end - 2], points[end - 1], points[first]) == 0) {
            end--;
        } else if (turn(points[end - 1], points[first], points[first + 1]) == 0) {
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
        area += turn(points[0], points[i - 1], points[i]);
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
        if (turn(points[a], points[b], points[c]) < 0) {
            return false;
        }
        reversals += is_before(points[a], points[b]) != is_before(points[b], points[c]);
    }
    return reversals <= 2;
}

static bool separates(trp_vec2 a, trp_vec2 b, trp_vec2 first, trp_vec2 second) {
    return turn(a, b, first) * turn(a, b, second) < 0;
}

static bool crosses_itself(const trp_vec2 *points, size_t count) {
    for (size_t a = count - 1, b = 0; b < count; a = b++) {
        for (size_t c = b + 1; c + 1 < count; c++) {
            if (separates(points[a], points[b], points[c], points[c + 1]) &&
                separates(points[c], points[c + 1], points[a], points[b])) {
                return true;
            }
        }
    }
    return false;
}

static bool is_same(trp_vec2 a, trp_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

// Where the outline touches itself at a corner of the triangle, what matters is whether it goes on into the triangle.
static bool obstructs(const trp_vec2 *points, const trp_ring_point *ring, uint16_t other, const trp_vec2 corners[3]) {
    const trp_vec2 point = points[other];
    if (turn(corners[2], corners[0], point) < 0 || turn(corners[0], corners[1], point) < 0 ||
        turn(corners[1], corners[2], point) < 0) {
        return false;
    }
    for (size_t i = 0; i < 3; i++) {
        if (is_same(point, corners[i])) {
            const trp_vec2 ends[] = {points[ring[other].previous], points[ring[other].next]};
            const trp_vec2 before = corners[(i + 2) % 3];
            const trp_vec2 after = corners[(i + 1) % 3];
            return (turn(point, after, ends[0]) > 0 && turn(before, point, ends[0]) > 0) ||
                   (turn(point, after, ends[1]) > 0 && turn(before, point, ends[1]) > 0);
        }
    }
    return true;
}

// A corner that has come to lie in line with its neighbours can go, as a triangle with no area.
static bool is_ear(const trp_vec2 *points, const trp_ring_point *ring, uint16_t tip) {
    const trp_vec2 corners[] = {points[ring[tip].previous], points[tip], points[ring[tip].next]};
    const double area = turn(corners[0], corners[1], corners[2]);
    bool is_clear = area >= 0;
    for (uint16_t other = ring[ring[tip].next].next; area > 0 && is_clear && other != ring[tip].previous;
         other = ring[other].next) {
        is_clear = !obstructs(points, ring, other, corners);
    }
    return is_clear;
}

static void add_triangle(trp_triangulation *made, uint16_t a, uint16_t b, uint16_t c) {
    const uint16_t least = TRP_MIN(a, TRP_MIN(b, c));
    const uint16_t most = TRP_MAX(a, TRP_MAX(b, c));
    made->triangles.items[made->triangles.count++] =
        (trp_triangle){{least, (uint16_t)(a + b + c - least - most), most}};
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
    for (size_t i = 0; i < count; i++) {
        ring[i] = (trp_ring_point){(uint16_t)(i > 0 ? i - 1 : count - 1), (uint16_t)(i + 1 < count ? i + 1 : 0)};
    }
    for (size_t i = 0; !convex && i < count; i++) {
        ring[i].is_ear = is_ear(points, ring, (uint16_t)i);
    }
    uint16_t tip = 0;
    for (size_t left = count; left >= 3; left--) {
        if (!find_ear(points, ring, convex, &tip)) {
            return false;
        }
        const trp_ring_point cut = ring[tip];
        add_triangle(made, cut.previous, tip, cut.next);
        ring[cut.previous].next = cut.next;
        ring[cut.next].previous = cut.previous;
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
    const bool convex = is_convex(points, *count);
    if ((!convex && crosses_itself(points, *count)) || !clip_ears(made, points, *count, convex)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a filled polygon's outline crosses itself; give it a stroke, or split it");
    }
    return TRP_OK;
}
