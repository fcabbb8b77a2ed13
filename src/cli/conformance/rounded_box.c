#include "conformance/rounded_box.h"

#include "conformance/easing.h"
#include "conformance/placement.h"

enum { TANGENTS = 32, REFINEMENTS = 10 };

typedef oracle_point point;

/// The strip between two opposite sides: the points on screen whose dot product with `normal` is within `reach` of
/// `middle`. All is in pixels.
typedef struct slab {
    point normal;
    double middle, reach;
} slab;

rounded_box rounded_box_make(oracle_affine to_screen, point half, double radius) {
    if (affine_area(to_screen) == 0 || half.x <= 0 || half.y <= 0) {
        return (rounded_box){.to_screen = to_screen};
    }
    return (rounded_box){to_screen, affine_invert(to_screen), half, radius, radius};
}

/// From the row of `to_local` that gives one coordinate.
static slab slab_of(double across, double down, double offset, double half) {
    const double length = hypot(across, down);
    return (slab){{across / length, down / length}, -offset / length, half / length};
}

static bool has_exact_ties(slab strip) {
    return (strip.normal.x == 0 || strip.normal.y == 0) && oracle_is_whole((strip.middle - strip.reach) / DOUBT) &&
           oracle_is_whole((strip.middle + strip.reach) / DOUBT);
}

static double cover_off_middle(slab strip, oracle_edges edges, double distance) {
    return coverage_at(edges, strip.reach - distance) - coverage_at(edges, -strip.reach - distance);
}

static oracle_coverage cover_slab(slab strip, point centre, oracle_edges edges) {
    if (edges.hard && has_exact_ties(strip)) {
        centre = (point){centre.x + DOUBT / 2, centre.y + DOUBT / 2};
        edges.error = 0;
    }
    const double distance = fabs(strip.normal.x * centre.x + strip.normal.y * centre.y - strip.middle);
    return (oracle_coverage){cover_off_middle(strip, edges, distance + edges.error),
                             cover_off_middle(strip, edges, fmax(distance - edges.error, 0))};
}

static double radius_toward(const rounded_box *box, double x) {
    return x < 0 ? box->left_radius : box->right_radius;
}

/// How far out a local point is from the centre of the nearest corner's arc, along each axis.
static point beyond_corner_centre(const rounded_box *box, point at) {
    const double radius = radius_toward(box, at.x);
    return (point){fabs(at.x) - (box->half.x - radius), fabs(at.y) - (box->half.y - radius)};
}

/// The pixels by which a local point is inside the tangent whose local normal is at that angle.
static double depth_behind_tangent(const rounded_box *box, point at, double angle) {
    const point normal = {cos(angle), sin(angle)};
    const double radius = radius_toward(box, normal.x);
    const double reach = fabs(normal.x) * (box->half.x - radius) + fabs(normal.y) * (box->half.y - radius) + radius;
    const oracle_affine *m = &box->to_local;
    return (reach - normal.x * at.x - normal.y * at.y) /
           hypot(normal.x * m->a + normal.y * m->b, normal.x * m->c + normal.y * m->d);
}

/// The box is convex, so the distance on screen to its outline is the least depth behind any tangent.
static double least_depth(const rounded_box *box, point at, double first_angle) {
    double best = first_angle;
    double least = depth_behind_tangent(box, at, best);
    double step = FULL_TURN / TANGENTS;
    for (int round = 0; round <= REFINEMENTS; round++) {
        const double middle = best;
        const int each_way = round == 0 ? TANGENTS / 2 : 1;
        for (int i = -each_way; i <= each_way; i++) {
            const double depth = depth_behind_tangent(box, at, middle + i * step);
            best = depth < least ? middle + i * step : best;
            least = fmin(least, depth);
        }
        step /= 2;
    }
    return least;
}

/// Under an uneven scale, the outline's nearest point is not the same on screen as before the scale. Either may count.
static oracle_coverage cover_corner(const rounded_box *box, point at, point beyond, oracle_edges edges) {
    const bool within = beyond.x <= 0 && beyond.y <= 0;
    const point outward =
        within ? (point){beyond.x > beyond.y, beyond.x <= beyond.y} : (point){fmax(beyond.x, 0), fmax(beyond.y, 0)};
    const double angle = atan2(copysign(outward.y, at.y), copysign(outward.x, at.x));
    const double most = coverage_at(edges, depth_behind_tangent(box, at, angle) + edges.error);
    return (oracle_coverage){most > 0 ? coverage_at(edges, least_depth(box, at, angle) - edges.error) : 0, most};
}

/// In pixels. The round end of a hairline fades by its width, which may be measured in any direction.
static oracle_coverage range_of_thickness(const rounded_box *box) {
    const oracle_affine m = box->to_screen;
    const double sum = hypot(m.a + m.d, m.b - m.c);
    const double difference = hypot(m.a - m.d, m.b + m.c);
    const double half = fmin(box->half.x, box->half.y);
    return (oracle_coverage){half * fabs(sum - difference), half * (sum + difference)};
}

oracle_coverage rounded_box_cover(const rounded_box *box, point centre, oracle_edges edges) {
    if (box->half.x == 0) {
        return (oracle_coverage){0, 0};
    }
    const oracle_affine *m = &box->to_local;
    const slab columns = slab_of(m->a, m->c, m->tx, box->half.x);
    const slab rows = slab_of(m->b, m->d, m->ty, box->half.y);
    const oracle_coverage across = cover_slab(columns, centre, edges);
    const oracle_coverage down = cover_slab(rows, centre, edges);
    // Where two sides cut one pixel, the parts that they cut off may overlap wholly or not at all.
    const oracle_coverage sharp = {fmax(across.least + down.least - 1, 0), fmin(across.most, down.most)};
    const point at = affine_apply(*m, centre);
    const double radius = radius_toward(box, at.x);
    const point beyond = beyond_corner_centre(box, at);
    if (radius == 0 || beyond.x < -hypot(m->a, m->c) || beyond.y < -hypot(m->b, m->d)) {
        return sharp;
    }
    const oracle_coverage corner = cover_corner(box, at, beyond, edges);
    const oracle_coverage fade = edges.hard ? (oracle_coverage){1, 1} : range_of_thickness(box);
    return (oracle_coverage){fmin(fmin(sharp.least, corner.least), fade.least), fmin(corner.most, fade.most)};
}

double rounded_box_local_depth(const rounded_box *box, point centre) {
    const point at = affine_apply(box->to_local, centre);
    const point beyond = beyond_corner_centre(box, at);
    return radius_toward(box, at.x) - hypot(fmax(beyond.x, 0), fmax(beyond.y, 0)) - fmin(fmax(beyond.x, beyond.y), 0);
}
