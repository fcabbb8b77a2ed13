// Fire, smoke, light, and the marks that pick out the hero.
#include "props.h"

#include <math.h>

enum { WHITE = 0xffffff, GOLD = 0xffe070 };

// Light that thins out from its centre. Its bands come from rounding the strength to steps of `band`.
static void paint_light(const canvas *on, trp_point center, float radius, float strength, int band) {
    for (int y = on->bounds.y; y < on->bounds.y + on->bounds.height; y++) {
        for (int x = on->bounds.x; x < on->bounds.x + on->bounds.width; x++) {
            const float near =
                fmaxf(0, 1 - hypotf((float)(x - center.x) + 0.5F, (float)(y - center.y) + 0.5F) / radius);
            const int alpha = (int)(255 * strength * near * near) / band * band;
            on->origin[y * on->stride + x] = (trp_rgba){255, 255, 255, (uint8_t)alpha};
        }
    }
}

void paint_glow(const canvas *on, int variant, int frame) {
    static const float flicker[] = {32, 31, 31.6F, 30.5F};
    (void)variant;
    paint_light(on, (trp_point){0, 0}, flicker[frame], 1, 8);
}

void paint_firefly(const canvas *on, int variant, int frame) {
    (void)variant;
    const float turn = (float)frame * (float)M_PI / 12;
    const trp_point at = {(int)lroundf(6 * cosf(turn)), (int)lroundf(4 * sinf(2 * turn))};
    const float strength = 0.55F + 0.45F * sinf(turn);
    paint_light(on, at, 6, strength, 8);
    if (strength > 0.4F) {
        dot(on, at.x, at.y, WHITE);
    }
}

void paint_campfire(const canvas *on, int variant, int frame) {
    static const color heat[] = {0xe8503c, 0xffa040, 0xfff0a8};
    (void)variant;
    for (int rock = 0; rock < 9; rock++) {
        const float turn = (float)rock * (float)M_PI / 4.5F;
        ball(on, (trp_point){(int)lroundf(8 * cosf(turn)), (int)lroundf(4 * sinf(turn)) - 2}, (trp_size){3, 2}, &stone,
             1);
    }
    oval(on, (trp_point){0, -2}, (trp_size){6, 2}, wood.shades[4]);
    outline(on);
    for (int layer = 0; layer < COUNT(heat); layer++) {
        const int height = 17 - 5 * layer + frame % 3;
        for (int up = 0; up < height; up++) {
            const float part = (float)(up + 2) / (float)(height + 2);
            const int half = (int)lroundf((5 - 1.4F * (float)layer) * sinf((float)M_PI * sqrtf(part)));
            const int lean = (int)lroundf(2 * part * sinf((float)up * 0.5F - (float)frame * (float)M_PI / 3));
            box(on, (trp_rect){lean - half, -2 - up, 2 * half, 1}, heat[layer]);
        }
    }
    dot(on, frame % 3 * 2 - 3, -18 - frame, heat[1]);
}

void paint_smoke(const canvas *on, int variant, int frame) {
    (void)variant;
    for (int age = frame; age < 24; age += 10) {
        const int radius = 2 + age / 7;
        haze(on, (trp_point){age * age / 60, -1 - age}, (trp_size){radius, radius}, 0xfff4ec, 200 - age * 8);
    }
}

void paint_ripple(const canvas *on, int variant, int frame) {
    static const int halves[] = {1, 2, 4, 3, 1, 0};
    (void)variant;
    box(on, (trp_rect){frame / 2 - halves[frame] - 1, 0, 2 * halves[frame], 1}, water.shades[1]);
    box(on, (trp_rect){frame / 2 - halves[frame] / 2 - 1, -1, halves[frame] / 2 * 2, 1}, water.shades[0]);
}

void paint_pointer(const canvas *on, int variant, int frame) {
    static const int bob[] = {0, 1, 2, 1};
    (void)variant;
    for (int row = 0; row < 5; row++) {
        const int half = row == 0 ? 4 : 5 - row;
        box(on, (trp_rect){-half, -32 + row + bob[frame], 2 * half, 1}, row == 0 ? WHITE : GOLD);
    }
    outline(on);
}

void paint_ring(const canvas *on, int variant, int frame) {
    (void)variant;
    (void)frame;
    haze(on, (trp_point){0, 0}, (trp_size){10, 4}, GOLD, 150);
    haze(on, (trp_point){0, 0}, (trp_size){12, 5}, WHITE, 255);
}

void paint_keys(const canvas *on, int variant, int frame) {
    static const struct {
        trp_point corner;
        const char *letter; ///< Five rows of five.
    } keys[] = {{{-5, 0}, "#...##...##.#.##.#.#.#.#."},
                {{-16, 12}, ".###.#...#######...##...#"},
                {{-5, 12}, ".#####.....###.....#####."},
                {{6, 12}, "####.#...##...##...#####."}};
    (void)variant;
    for (int key = 0; key < COUNT(keys); key++) {
        const int x = keys[key].corner.x;
        const int y = keys[key].corner.y;
        const int pressed = key == frame;
        box(on, (trp_rect){x, y + 2, 9, 8}, stone.shades[2]);
        box(on, (trp_rect){x, y + pressed, 9, 8}, pressed ? GOLD : WHITE);
        for (int index = 0; index < 25; index++) {
            if (keys[key].letter[index] == '#') {
                dot(on, x + 2 + index % 5, y + 2 + pressed + index / 5, stone.shades[4]);
            }
        }
    }
    outline(on);
}
