// What the villagers have built.
#include "chance.h"
#include "props.h"

static const ramp paints[] = {
    {{0xf8a078, 0xe47860, 0xc45854, 0x98404c, 0x6c3044}},
    {{0x94bce0, 0x6c94cc, 0x5474b0, 0x425890, 0x34406c}},
    {{0xfcdc88, 0xecb860, 0xd09450, 0xa86c44, 0x7c4c3c}},
};

enum { PLASTER = 0xfaecd0, LAMPLIGHT = 0xffd470, FLAME = 0xfff6c8, IRON = 0x484060 };

static void paint_window(const canvas *on, int x, int y) {
    box(on, (trp_rect){x - 1, y - 1, 9, 9}, wood.shades[3]);
    box(on, (trp_rect){x, y, 7, 7}, LAMPLIGHT);
    box(on, (trp_rect){x, y, 7, 2}, FLAME);
    box(on, (trp_rect){x + 3, y, 1, 7}, wood.shades[2]);
    box(on, (trp_rect){x, y + 3, 7, 1}, wood.shades[2]);
    box(on, (trp_rect){x - 2, y + 9, 11, 2}, wood.shades[2]);
    for (int bloom = -2; bloom < 9; bloom++) {
        dot(on, x + bloom, y + 8, 0x4c9850);
        dot(on, x + bloom, y + 7, bloom % 2 == 0 ? 0xf0708c : 0x7cbc58);
    }
}

static void paint_walls(const canvas *on) {
    box(on, (trp_rect){-26, -26, 52, 26}, PLASTER);
    for (int x = -26; x < 26; x++) {
        for (int y = -4; y < 0; y++) {
            dot(on, x, y, shade_of(&stone, 1.4F + 1.6F * speckle((x + 40 + y / 2 * 2) / 4, (y + 4) / 2)));
        }
    }
    box(on, (trp_rect){-26, -26, 2, 22}, wood.shades[2]);
    box(on, (trp_rect){24, -26, 2, 22}, wood.shades[3]);
    oval(on, (trp_point){0, -13}, (trp_size){6, 6}, wood.shades[4]);
    box(on, (trp_rect){-6, -13, 12, 13}, wood.shades[4]);
    oval(on, (trp_point){0, -13}, (trp_size){5, 5}, wood.shades[2]);
    box(on, (trp_rect){-5, -13, 10, 13}, wood.shades[2]);
    box(on, (trp_rect){-2, -17, 1, 17}, wood.shades[3]);
    box(on, (trp_rect){1, -17, 1, 17}, wood.shades[3]);
    dot(on, 3, -8, LAMPLIGHT);
    box(on, (trp_rect){-7, 0, 14, 2}, stone.shades[1]);
    paint_window(on, -19, -18);
    paint_window(on, 12, -18);
    glaze(on, (trp_rect){-26, -26, 52, 5}, DUSK, 28);
}

static void paint_roof(const canvas *on, const ramp *tiles) {
    enum { TOP = -54, ROWS = 30, COURSE = 5, TILE = 6 };
    for (int row = 0; row < ROWS; row++) {
        const int half = 22 + row / 3;
        const int course = row / COURSE;
        for (int x = -half; x < half; x++) {
            const int along = x + 60 + course * TILE / 2;
            const int depth = row % COURSE;
            const bool gap = depth == COURSE - 1 || (along % TILE == 0 && depth > 1);
            const float darkness = 0.3F + (float)row / 45 + (float)x / 70 + 0.9F * speckle(along / TILE, course);
            dot(on, x, TOP + row, shade_of(tiles, x >= half - 2 ? 3 : darkness + (gap ? 1.3F : 0)));
        }
    }
    box(on, (trp_rect){-23, TOP - 2, 46, 2}, tiles->shades[0]);
    box(on, (trp_rect){-23, TOP, 46, 1}, tiles->shades[3]);
    box(on, (trp_rect){-31, TOP + ROWS - 1, 62, 1}, tiles->shades[4]);
}

void paint_cottage(const canvas *on, int variant, int frame) {
    (void)frame;
    paint_walls(on);
    paint_roof(on, &paints[variant]);
    glaze(on, (trp_rect){11, -53, 9, 8}, DUSK, 25);
    box(on, (trp_rect){10, -60, 7, 13}, stone.shades[2]);
    box(on, (trp_rect){15, -60, 2, 13}, stone.shades[3]);
    box(on, (trp_rect){9, -62, 9, 3}, stone.shades[1]);
    box(on, (trp_rect){11, -62, 5, 1}, stone.shades[4]);
    outline(on);
    haze(on, (trp_point){4, -2}, (trp_size){37, 9}, DUSK, 58);
}

void paint_stall(const canvas *on, int variant, int frame) {
    static const ramp fruit[] = {{{0xffb098, 0xf06058, 0xb03a54, 0xb03a54, 0xb03a54}},
                                 {{0xfff0a8, 0xf8b848, 0xcc7a3c, 0xcc7a3c, 0xcc7a3c}},
                                 {{0xd8f090, 0x88c450, 0x4c8c4c, 0x4c8c4c, 0x4c8c4c}}};
    (void)frame;
    box(on, (trp_rect){-16, -24, 2, 24}, wood.shades[2]);
    box(on, (trp_rect){14, -24, 2, 24}, wood.shades[3]);
    box(on, (trp_rect){-16, -12, 32, 5}, wood.shades[4]);
    for (int piece = 0; piece < 12; piece++) {
        const trp_point at = {-12 + piece % 6 * 5 - piece / 6, -12 + piece / 6 * 3};
        ball(on, at, (trp_size){2, 2}, &fruit[(piece % 6 / 2 + variant) % COUNT(fruit)], 0);
    }
    box(on, (trp_rect){-17, -7, 34, 7}, wood.shades[1]);
    box(on, (trp_rect){-17, -7, 34, 1}, wood.shades[0]);
    box(on, (trp_rect){-17, -4, 34, 1}, wood.shades[2]);
    box(on, (trp_rect){-17, -1, 34, 1}, wood.shades[3]);
    for (int stripe = 0; stripe < 9; stripe++) {
        const color cloth = stripe % 2 == 0 ? paints[variant].shades[1] : PLASTER;
        box(on, (trp_rect){-18 + 4 * stripe, -34 + (stripe % 8 == 0), 4, 13 - (stripe % 8 == 0)}, cloth);
        box(on, (trp_rect){-17 + 4 * stripe, -21, 2, 1}, cloth);
    }
    glaze(on, (trp_rect){-18, -34, 36, 3}, FLAME, 30);
    glaze(on, (trp_rect){-18, -24, 36, 6}, DUSK, 18);
    outline(on);
    haze(on, (trp_point){2, -1}, (trp_size){22, 6}, DUSK, 58);
}

static void paint_basin(const canvas *on, int y, trp_size radius, int depth) {
    for (int down = depth; down > 0; down--) {
        ball(on, (trp_point){0, y + down}, radius, &stone, down == depth ? 1.9F : 0.8F);
    }
    oval(on, (trp_point){0, y}, radius, stone.shades[0]);
    oval(on, (trp_point){0, y}, (trp_size){radius.width - depth / 2 - 1, radius.height - depth / 2}, water.shades[4]);
    oval(on, (trp_point){0, y + 1}, (trp_size){radius.width - depth, radius.height - depth / 2 - 1}, water.shades[2]);
}

void paint_fountain(const canvas *on, int variant, int frame) {
    (void)variant;
    paint_basin(on, -6, (trp_size){26, 13}, 5);
    oval(on, (trp_point){0, -5}, (trp_size){13 + frame, 5 + frame / 2}, water.shades[1]);
    oval(on, (trp_point){0, -5}, (trp_size){11 + frame, 4 + frame / 2}, water.shades[2]);
    oval(on, (trp_point){0, -5}, (trp_size){6, 3}, stone.shades[2]);
    box(on, (trp_rect){-3, -20, 6, 15}, stone.shades[1]);
    box(on, (trp_rect){1, -20, 2, 15}, stone.shades[3]);
    paint_basin(on, -23, (trp_size){10, 5}, 2);
    outline(on);
    box(on, (trp_rect){-1, -38 - frame % 2, 2, 16 + frame % 2}, water.shades[0]);
    for (int drop = 0; drop < 32; drop++) {
        const int x = drop / 2;
        const int y = -38 + (drop - 8) * (drop - 8) / 16 - 3;
        const color ink = water.shades[(drop + 4 - frame) % 4 < 2 ? 0 : 1];
        box(on, (trp_rect){x, y, 1, 1 + drop / 12}, ink);
        box(on, (trp_rect){-1 - x, y, 1, 1 + drop / 12}, ink);
    }
    haze(on, (trp_point){2, 2}, (trp_size){30, 13}, DUSK, 58);
}

void paint_lantern(const canvas *on, int variant, int frame) {
    (void)variant;
    (void)frame;
    box(on, (trp_rect){-1, -20, 2, 20}, IRON);
    box(on, (trp_rect){-1, -18, 1, 15}, stone.shades[3]);
    box(on, (trp_rect){-2, -3, 4, 3}, IRON);
    box(on, (trp_rect){-3, -26, 6, 6}, LAMPLIGHT);
    box(on, (trp_rect){-2, -25, 3, 4}, FLAME);
    box(on, (trp_rect){-4, -27, 8, 1}, IRON);
    box(on, (trp_rect){-2, -29, 4, 2}, IRON);
    box(on, (trp_rect){-2, -20, 4, 1}, IRON);
    outline(on);
    haze(on, (trp_point){0, 0}, (trp_size){6, 3}, DUSK, 58);
}

void paint_fence(const canvas *on, int variant, int frame) {
    (void)variant;
    (void)frame;
    box(on, (trp_rect){-8, -7, 16, 1}, wood.shades[0]);
    box(on, (trp_rect){-8, -6, 16, 1}, wood.shades[2]);
    box(on, (trp_rect){-8, -3, 16, 1}, wood.shades[1]);
    box(on, (trp_rect){-1, -10, 3, 10}, wood.shades[1]);
    box(on, (trp_rect){1, -9, 1, 9}, wood.shades[2]);
    box(on, (trp_rect){-1, -10, 3, 1}, wood.shades[0]);
    outline(on);
    haze(on, (trp_point){0, 1}, (trp_size){8, 2}, DUSK, 44);
}
