// What grows, and the rocks among it.
#include "chance.h"
#include "props.h"

#include <math.h>
#include <stdlib.h>

static const ramp foliage[] = {
    {{0xb4dc6c, 0x7cbc58, 0x4c9850, 0x347450, 0x28544c}},
    {{0x90d080, 0x58ac6c, 0x388464, 0x2a645c, 0x224850}},
    {{0xfff0ec, 0xffc8d4, 0xf49cbc, 0xcc74a4, 0x945488}},
    {{0xffe488, 0xf8bc54, 0xe88c44, 0xbc6040, 0x844044}},
};

// The wind over four frames: there and back.
static int sway(int frame) {
    return frame == 1 || frame == 2;
}

// Clumps of leaves on a sunflower's spiral, from the rim inwards, each shaded by where it sits in the whole.
static void paint_bough(const canvas *on, trp_point center, trp_size radius, const ramp *leaves, float darkness) {
    const int clumps = radius.width * radius.height / 3;
    for (int clump = clumps - 1; clump >= 0; clump--) {
        const float out = sqrtf((float)clump / (float)clumps);
        const float turn = (float)(clump + center.x) * 2.4F;
        const trp_vec2 place = {out * cosf(turn), out * sinf(turn)};
        const trp_point at = {center.x + (int)lroundf(place.x * (float)radius.width),
                              center.y + (int)lroundf(place.y * (float)radius.height)};
        ball(on, at, (trp_size){4, 3}, leaves, darkness + 0.5F * place.x + 1.1F * place.y + 0.4F * out);
    }
}

static void paint_trunk(const canvas *on, int half, int height) {
    box(on, (trp_rect){-half, -height, 2 * half, height}, wood.shades[3]);
    box(on, (trp_rect){-half - 1, -2, 2 * half + 2, 2}, wood.shades[3]);
    box(on, (trp_rect){-half, -height, 2, height - 1}, wood.shades[2]);
    box(on, (trp_rect){half - 1, -height, 1, height}, wood.shades[4]);
    glaze(on, (trp_rect){-half, -height, 2 * half, height - 8}, DUSK, 35);
}

void paint_tree(const canvas *on, int variant, int frame) {
    static const trp_point boughs[] = {{11, -23}, {-11, -23}, {0, -22}, {12, -33}, {-12, -33}, {1, -42}, {-1, -32}};
    paint_trunk(on, 3, 18);
    for (int index = 0; index < COUNT(boughs); index++) {
        const trp_point at = boughs[index];
        const int shift = (index + variant) % 3 - 1;
        const float darkness = 0.5F + (float)at.x / 26 + (float)(at.y + 32) / 17;
        const canvas blown = {on->origin + (at.y < -30 ? sway(frame) : 0), on->stride, on->bounds};
        paint_bough(&blown, (trp_point){at.x + shift, at.y - shift}, (trp_size){8, 6}, &foliage[variant], darkness);
    }
    outline(on);
    haze(on, (trp_point){3, 0}, (trp_size){22, 8}, DUSK, 58);
}

void paint_pine(const canvas *on, int variant, int frame) {
    const int tiers = 4 + variant;
    paint_trunk(on, 2, 10);
    for (int tier = 0; tier < tiers; tier++) {
        const int half = 3 + (tiers - tier) * 13 / tiers;
        const int hem = -7 - tier * 8;
        const int lean = tier >= tiers - 2 ? sway(frame) : 0;
        for (int x = -half; x < half; x++) {
            const int out = abs(2 * x + 1) / 2;
            const int bottom = hem - out * out / 48 - abs((x + 40 + 2 * tier) % 4 - 2);
            glaze(on, (trp_rect){x + lean, bottom, 1, 2}, foliage[1].shades[4], 60);
            for (int y = hem - 15 + out * 11 / half; y < bottom; y++) {
                const float darkness = 1.5F + 1.3F * (float)x / (float)half + (float)(bottom - y) / 14;
                dot(on, x + lean, y,
                    shade_of(&foliage[1], darkness + 0.6F * speckle(x, y / 2) - (y == bottom - 1 ? 0.8F : 0)));
            }
        }
    }
    outline(on);
    haze(on, (trp_point){2, 0}, (trp_size){16, 6}, DUSK, 58);
}

void paint_bush(const canvas *on, int variant, int frame) {
    static const trp_point berries[] = {{-6, -8}, {-1, -12}, {4, -9}, {-2, -6}, {6, -5}};
    (void)frame;
    paint_bough(on, (trp_point){0, -7}, (trp_size){8, 5}, &foliage[variant % 2], 0.5F);
    for (int berry = 0; variant > 0 && berry < COUNT(berries); berry++) {
        box(on, (trp_rect){berries[berry].x, berries[berry].y, 2, 2}, variant == 1 ? 0xf49cbc : 0xe8585c);
        dot(on, berries[berry].x, berries[berry].y, 0xfff0ec);
    }
    outline(on);
    haze(on, (trp_point){1, 1}, (trp_size){13, 4}, DUSK, 58);
}

void paint_rock(const canvas *on, int variant, int frame) {
    (void)frame;
    ball(on, (trp_point){-1, -4 - variant}, (trp_size){5 + 2 * variant, 4 + 2 * variant}, &stone, 0.9F);
    ball(on, (trp_point){4 + variant, -1}, (trp_size){4, 3}, &stone, 1.1F);
    outline(on);
    haze(on, (trp_point){1, 1}, (trp_size){10, 3}, DUSK, 58);
}

void paint_reeds(const canvas *on, int variant, int frame) {
    static const int heights[] = {8, 13, 10, 15, 7};
    for (int reed = 0; reed < COUNT(heights); reed++) {
        const int x = 2 * reed - 5;
        const int height = heights[reed];
        box(on, (trp_rect){x, -height / 2, 1, height / 2 + reed % 2}, foliage[variant].shades[3]);
        box(on, (trp_rect){x + frame, -height, 1, (height + 1) / 2}, foliage[variant].shades[reed % 2 ? 2 : 0]);
        if (reed % 2 == 1) {
            box(on, (trp_rect){x + frame, -height, 2, 4}, wood.shades[3]);
            box(on, (trp_rect){x + frame, -height, 1, 2}, wood.shades[2]);
        }
    }
}

void paint_tulips(const canvas *on, int variant, int frame) {
    static const color petals[][2] = {
        {0xff8878, 0xdc4858}, {0xffe890, 0xf0b04c}, {0xffd8e4, 0xf094b8}, {0xc8b0f8, 0x9478dc}};
    for (int tulip = 0; tulip < 2; tulip++) {
        const int x = 8 * tulip - 6;
        const int y = -tulip;
        box(on, (trp_rect){x + 1, y - 4, 1, 4}, foliage[0].shades[2]);
        box(on, (trp_rect){x, y - 2, 3, 1}, foliage[0].shades[2]);
        dot(on, x - 1, y - 3, foliage[0].shades[1]);
        dot(on, x + 3, y - 3, foliage[0].shades[1]);
        box(on, (trp_rect){x - 1 + frame, y - 8, 5, 3}, petals[variant][1]);
        box(on, (trp_rect){x + frame, y - 5, 3, 1}, petals[variant][1]);
        box(on, (trp_rect){x - 1 + frame, y - 9, 1, 3}, petals[variant][0]);
        box(on, (trp_rect){x + 1 + frame, y - 9, 1, 4}, petals[variant][0]);
        dot(on, x + 3 + frame, y - 9, petals[variant][1]);
    }
    haze(on, (trp_point){0, -2}, (trp_size){10, 6}, 0x3c5040, 150);
}
