// Paints the game's tiles, props and HUD. To remake them: build/bin/make_game_art samples/game/assets
// The tilesets and the sheet beside the pictures say what lies where, so keep them in step with this file.
#include "village/art/chance.h"
#include "village/art/props.h"

#include <math.h>
#include <stdio.h>

enum { TILE = 16, PROP = 80, PROP_COLUMNS = 8, PROP_FOOT = 70, LAMP_HEIGHT = 24, HEART_FRAMES = 6, PATH_SIZE = 4096 };
enum { WHITE = 0xffffff, GOLD = 0xffe070 };

/// The rows of ground.png. From CLOVER to WATER, the bits of a tile's column are the corners that it covers.
typedef enum row { GRASS, CLOVER, SAND, STRAW, WATER, THINGS, ROWS } row;

static const ramp grass = {{0x9ccc68, 0x80bc60, 0x70b05c, 0x62a45a, 0x4a8c54}};
static const ramp sand = {{0xf4e0ac, 0xe8cc98, 0xdcbc8c, 0xc4a078, 0x9c7860}};
static const ramp straw = {{0xf8dc88, 0xe4bc68, 0xd8ac5c, 0xbc8c50, 0x9a6848}};

// Part of a picture, in which (0, 0) is `pivot` from the part's top left.
static canvas part_of(const trp_picture *picture, trp_rect part, trp_point pivot) {
    const ptrdiff_t stride = picture->width;
    return (canvas){(trp_rgba *)picture->rgba + (part.y + pivot.y) * stride + part.x + pivot.x, stride,
                    (trp_rect){-pivot.x, -pivot.y, part.width, part.height}};
}

static canvas tile_of(const trp_picture *picture, int column, row kind) {
    return part_of(picture, (trp_rect){column * TILE, (int)kind * TILE, TILE, TILE}, (trp_point){0, 0});
}

static void paint_grass(const canvas *on, int variant) {
    static const color petals[] = {0xfffcf4, GOLD, 0xffb0cc, 0xb8c8ff};
    const int x = 3 + (int)(9 * speckle(variant, 1));
    const int y = 4 + (int)(9 * speckle(variant, 2));
    box(on, on->bounds, grass.shades[1]);
    if (variant >= 8) {
        box(on, (trp_rect){x - 1, y + 1, 3, 1}, grass.shades[4]);
        box(on, (trp_rect){x - 1, y, 3, 1}, petals[variant % 4]);
        box(on, (trp_rect){x, y - 1, 1, 3}, petals[variant % 4]);
        dot(on, x, y, 0xf2a040);
    } else if (variant > 0) {
        const color ink = grass.shades[variant % 2 == 0 ? 0 : 3];
        box(on, (trp_rect){x - 1, y - 1, 1, 2}, ink);
        box(on, (trp_rect){x + 1, y - 2, 1, 3}, ink);
        dot(on, x - 2, y - 2, ink);
        dot(on, x + 2, y - 3, ink);
    }
}

// Roughly how many pixels inside the covered corners a point lies. Tiles that share two corners agree along that side.
static float depth_in(int corners, int x, int y) {
    const float across = ((float)x + 0.5F) / TILE;
    const float down = fmaxf(0, (float)y + 0.5F) / TILE;
    const float top = (float)(corners & 1) * (1 - across) + (float)(corners >> 1 & 1) * across;
    const float bottom = (float)(corners >> 2 & 1) * (1 - across) + (float)(corners >> 3 & 1) * across;
    return TILE * (top * (1 - down) + bottom * down - 0.5F);
}

static color terrain_color(row kind, int corners, int x, int y, float depth) {
    const float grain = speckle(x / 2, y + TILE * (int)kind);
    if (kind == CLOVER) {
        return grass.shades[2];
    }
    if (depth < 1) {
        return grass.shades[4];
    }
    if (kind == SAND) {
        return sand.shades[depth < 2 ? 3 : depth < 4 ? 2 : 1];
    }
    if (kind == STRAW) {
        return straw.shades[depth < 2 ? 3 : grain > 0.85F ? 2 : 1];
    }
    // The far bank shows its face.
    const float under_bank = fminf(depth, depth_in(corners, x, y - 3));
    return under_bank < 1 ? wood.shades[2] : water.shades[under_bank < 2 ? 0 : under_bank < 5 ? 1 : 2];
}

static void paint_terrain(const canvas *on, row kind, int corners) {
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            const float fringe = kind == WATER ? 0 : 2 * speckle(x, (y + x % 2 * 2) / 3) - 1;
            const float depth = depth_in(corners, x, y) + fringe;
            if (depth > 0) {
                dot(on, x, y, terrain_color(kind, corners, x, y, depth));
            }
        }
    }
}

static void paint_rails(const canvas *on, int from, int to, bool northward, bool southward) {
    box(on, (trp_rect){from, 6, to - from, 1}, wood.shades[0]);
    box(on, (trp_rect){from, 7, to - from, 1}, wood.shades[2]);
    box(on, (trp_rect){from, 10, to - from, 1}, wood.shades[1]);
    box(on, (trp_rect){8, 0, 1, northward ? 3 : 0}, wood.shades[1]);
    box(on, (trp_rect){7, 3, 3, 10}, wood.shades[1]);
    box(on, (trp_rect){9, 4, 1, 9}, wood.shades[2]);
    box(on, (trp_rect){7, 3, 3, 1}, wood.shades[0]);
    box(on, (trp_rect){8, 7, 1, southward ? 9 : 0}, wood.shades[0]);
    outline(on);
}

static void paint_deck(const canvas *on, bool nearest) {
    for (int x = 0; x < TILE; x++) {
        box(on, (trp_rect){x, 0, 1, TILE}, shade_of(&wood, x % 4 == 3 ? 2 : 0.2F + speckle(x / 4, 3)));
    }
    box(on, (trp_rect){0, TILE - 3, TILE, nearest ? 3 : 0}, wood.shades[3]);
}

// Six frames of a ripple, two lilies, six pieces of fence and two of bridge.
static void paint_thing(const trp_picture *picture, int column) {
    static const struct {
        int from, to;
        bool northward, southward;
    } fences[] = {{0, TILE},           {8, 8, true, true},     {8, TILE, false, true},
                  {0, 8, false, true}, {8, TILE, true, false}, {0, 8, true, false}};
    const canvas on = tile_of(picture, column, THINGS);
    const canvas middle = part_of(picture, (trp_rect){column * TILE, THINGS * TILE, TILE, TILE}, (trp_point){8, 8});
    if (column < 6) {
        paint_ripple(&middle, 0, column);
    } else if (column < 8) {
        oval(&middle, (trp_point){0, 1}, (trp_size){4, 2}, water.shades[4]);
        oval(&middle, (trp_point){0, 0}, (trp_size){4, 2}, grass.shades[1]);
        box(&middle, (trp_rect){-2, -2, 3, column == 7 ? 2 : 0}, 0xffb0cc);
    } else if (column < 14) {
        const int piece = column - 8;
        paint_rails(&on, fences[piece].from, fences[piece].to, fences[piece].northward, fences[piece].southward);
    } else {
        paint_deck(&on, column == 15);
    }
}

static void paint_ground(const trp_picture *picture) {
    for (int column = 0; column < 16; column++) {
        const canvas lawn = tile_of(picture, column, GRASS);
        paint_grass(&lawn, column);
        for (row kind = CLOVER; kind <= WATER; kind++) {
            const canvas on = tile_of(picture, column, kind);
            paint_terrain(&on, kind, column);
        }
        paint_thing(picture, column);
    }
}

static void paint_props(const trp_picture *picture) {
    static const struct {
        prop_painter *paint;
        int variants, frames, lift;
    } props[] = {{paint_tree, 4, 4},     {paint_pine, 2, 4},
                 {paint_bush, 3, 1},     {paint_rock, 2, 1},
                 {paint_reeds, 1, 2},    {paint_tulips, 4, 1},
                 {paint_cottage, 3, 1},  {paint_lantern, 1, 1},
                 {paint_campfire, 1, 6}, {paint_glow, 1, 1, LAMP_HEIGHT}};
    int cell = 0;
    for (int kind = 0; kind < COUNT(props); kind++) {
        for (int index = 0; index < props[kind].variants * props[kind].frames; index++, cell++) {
            const trp_rect part = {cell % PROP_COLUMNS * PROP, cell / PROP_COLUMNS * PROP, PROP, PROP};
            const canvas on = part_of(picture, part, (trp_point){PROP / 2, PROP_FOOT - props[kind].lift});
            props[kind].paint(&on, index / props[kind].frames, index % props[kind].frames);
        }
    }
}

static void paint_heart(const canvas *on, int frame) {
    static const int halves[] = {3, 3, 3, 2, 1};
    const int top = -19 - 2 * frame;
    const int rows = frame == 0 || frame == HEART_FRAMES - 1 ? 2 : COUNT(halves);
    for (int line = COUNT(halves) - rows; line < COUNT(halves); line++) {
        box(on, (trp_rect){1 - halves[line], top + line, 2 * halves[line] - 1, 1}, line < 2 ? 0xff9cb4 : 0xf0587c);
    }
    on->origin[top * on->stride] = (trp_rgba){0};
    outline(on);
}

// A panel, and the frames of a rising heart.
static void paint_hud(const trp_picture *picture) {
    const canvas panel = part_of(picture, (trp_rect){0, 0, 12, 12}, (trp_point){0, 0});
    box(&panel, (trp_rect){2, 1, 8, 10}, wood.shades[1]);
    box(&panel, (trp_rect){1, 2, 10, 8}, wood.shades[1]);
    box(&panel, (trp_rect){2, 1, 8, 1}, wood.shades[0]);
    box(&panel, (trp_rect){2, 10, 8, 1}, wood.shades[3]);
    box(&panel, (trp_rect){3, 3, 6, 6}, 0x382c50);
    outline(&panel);
    for (int frame = 0; frame < HEART_FRAMES; frame++) {
        const canvas on = part_of(picture, (trp_rect){12 + 8 * frame, 0, 8, 32}, (trp_point){4, 32});
        paint_heart(&on, frame);
    }
}

static trp_result write_picture(const char *folder, const char *name, trp_size size,
                                void (*paint)(const trp_picture *)) {
    atlas *art = atlas_create(size);
    if (art == NULL) {
        return trp_error_set(TRP_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    paint(&art->picture);
    const trp_result result = trp_picture_save(&art->picture, path);
    atlas_destroy(art);
    return result;
}

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("Usage: make_game_art FOLDER\n", stderr);
        return 2;
    }
    const char *folder = arguments[1];
    if (write_picture(folder, "ground.png", (trp_size){16 * TILE, ROWS * TILE}, paint_ground) != TRP_OK ||
        write_picture(folder, "props.png", (trp_size){PROP_COLUMNS * PROP, 6 * PROP}, paint_props) != TRP_OK ||
        write_picture(folder, "hud.png", (trp_size){12 + 8 * HEART_FRAMES, 32}, paint_hud) != TRP_OK) {
        fprintf(stderr, "%s\n", trp_error_message());
        return 1;
    }
    return 0;
}
