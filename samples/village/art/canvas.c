#include "canvas.h"

#include <math.h>

static trp_rgba *pixel(const canvas *on, int x, int y) {
    const trp_rect bounds = on->bounds;
    const bool inside = x >= bounds.x && x < bounds.x + bounds.width && y >= bounds.y && y < bounds.y + bounds.height;
    return inside ? on->origin + y * on->stride + x : NULL;
}

static trp_rgba with_alpha(color ink, int alpha) {
    return (trp_rgba){(uint8_t)(ink >> 16), (uint8_t)(ink >> 8), (uint8_t)ink, (uint8_t)alpha};
}

static trp_rgba mix(trp_rgba base, color ink, int percent) {
    const trp_rgb other = rgb_of(ink);
    return (trp_rgba){(uint8_t)(base.r + (other.r - base.r) * percent / 100),
                      (uint8_t)(base.g + (other.g - base.g) * percent / 100),
                      (uint8_t)(base.b + (other.b - base.b) * percent / 100), base.a};
}

// The square of a pixel's distance from an oval's centre, in thousandths of the way to its rim.
static int reach(int x, int y, trp_size radius) {
    const int across = 2 * x + 1;
    const int down = 2 * y + 1;
    return 250 * across * across / (radius.width * radius.width) + 250 * down * down / (radius.height * radius.height);
}

trp_rgb rgb_of(color value) {
    return (trp_rgb){(uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value};
}

color shade_of(const ramp *material, float darkness) {
    const int shade = (int)(darkness + 0.5F);
    return material->shades[shade < 0 ? 0 : shade < RAMP_SHADES ? shade : RAMP_SHADES - 1];
}

void dot(const canvas *on, int x, int y, color ink) {
    trp_rgba *target = pixel(on, x, y);
    if (target != NULL) {
        *target = with_alpha(ink, 255);
    }
}

void box(const canvas *on, trp_rect area, color ink) {
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            dot(on, x, y, ink);
        }
    }
}

void oval(const canvas *on, trp_point center, trp_size radius, color ink) {
    ball(on, center, radius, &(ramp){{ink, ink, ink, ink, ink}}, 0);
}

void ball(const canvas *on, trp_point center, trp_size radius, const ramp *material, float darkness) {
    for (int y = -radius.height; y < radius.height; y++) {
        for (int x = -radius.width; x < radius.width; x++) {
            if (reach(x, y, radius) < 1000) {
                const float unlit = (float)reach(x + radius.width / 3, y + radius.height / 2, radius) / 1000;
                dot(on, center.x + x, center.y + y, shade_of(material, darkness + 1.3F * sqrtf(unlit)));
            }
        }
    }
}

void glaze(const canvas *on, trp_rect area, color ink, int percent) {
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            trp_rgba *target = pixel(on, x, y);
            if (target != NULL && target->a != 0) {
                *target = mix(*target, ink, percent);
            }
        }
    }
}

static const trp_rgba *solid_neighbor(const canvas *on, int x, int y) {
    static const trp_point sides[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    for (int side = 0; side < COUNT(sides); side++) {
        const trp_rgba *neighbor = pixel(on, x + sides[side].x, y + sides[side].y);
        if (neighbor != NULL && neighbor->a == 255) {
            return neighbor;
        }
    }
    return NULL;
}

void outline(const canvas *on) {
    // The ring stays all but opaque until it is whole, so that it does not get a ring of its own.
    enum { FRESH = 254 };
    const trp_rect bounds = on->bounds;
    for (int index = 0; index < bounds.width * bounds.height; index++) {
        const int x = bounds.x + index % bounds.width;
        const int y = bounds.y + index / bounds.width;
        trp_rgba *target = pixel(on, x, y);
        const trp_rgba *edge = solid_neighbor(on, x, y);
        if (target != NULL && target->a == 0 && edge != NULL) {
            *target = mix(*edge, DUSK, 76);
            target->a = FRESH;
        }
    }
    for (int index = 0; index < bounds.width * bounds.height; index++) {
        trp_rgba *target = pixel(on, bounds.x + index % bounds.width, bounds.y + index / bounds.width);
        if (target != NULL && target->a == FRESH) {
            target->a = 255;
        }
    }
}

void haze(const canvas *on, trp_point center, trp_size radius, color ink, int alpha) {
    for (int y = -radius.height; y < radius.height; y++) {
        for (int x = -radius.width; x < radius.width; x++) {
            trp_rgba *target = pixel(on, center.x + x, center.y + y);
            const int left = 1000 - reach(x, y, radius);
            if (target != NULL && target->a == 0 && left > 0) {
                *target = with_alpha(ink, left > 350 ? alpha : alpha / 2);
            }
        }
    }
}
