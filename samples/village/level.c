#include "level.h"

#include "errors.h"
#include <stdlib.h>

enum { ATLAS_SIDE = 2048 };

// The ground shares the characters' image, so that the whole village needs only one texture.
static void paint_everything(village_level *level, atlas *art) {
    level->ground = atlas_begin_clip(art, false);
    const canvas ground = atlas_add_frame(art, (trp_rect){0, 0, LAND_WIDTH, LAND_HEIGHT}, 1000);
    paint_ground(&ground, level->map);
    for (figure_kind kind = 0; kind < FIGURE_KINDS; kind++) {
        const bool dressed = kind >= FIGURE_LAD && kind <= FIGURE_MUSHROOM;
        figure_clips *outfits = level->figures[kind];
        for (int outfit = 0; outfit < OUTFITS; outfit++) {
            outfits[outfit] = outfit == 0 || dressed ? paint_figure(art, kind, outfit) : outfits[0];
        }
    }
    for (prop_kind kind = 0; kind < PROP_KINDS; kind++) {
        level->props[kind] = paint_prop(art, kind);
    }
}

static trp_result make_sheet(village_level *level) {
    atlas *art = atlas_create((trp_size){ATLAS_SIDE, ATLAS_SIDE});
    if (art == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    paint_everything(level, art);
    const trp_result result = atlas_make_sheet(art, &level->sheet);
    atlas_destroy(art);
    return result;
}

trp_result level_open(village_level *level, trp_renderer *renderer, uint32_t capacity) {
    *level = (village_level){.map = malloc(sizeof *level->map)};
    if (level->map == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    land_shape(level->map);
    TRY(make_sheet(level));
    TRY(trp_scene_create(renderer, &(trp_scene_desc){.background = {36, 28, 60, 255}, .capacity = capacity},
                         &level->scene));
    trp_layer_desc layer = trp_layer_desc_default();
    layer.order = 1;
    layer.y_sorted = true;
    TRY(trp_layer_create(level->scene, &layer, &level->standing));
    layer.order = 2;
    layer.y_sorted = false;
    return trp_layer_create(level->scene, &layer, &level->air);
}

void level_close(village_level *level) {
    trp_scene_destroy(level->scene);
    trp_sheet_release(level->sheet);
    free(level->map);
}

trp_actor_desc level_actor(const village_level *level, trp_clip_index clip, trp_vec2 position) {
    trp_actor_desc desc = trp_actor_desc_default();
    desc.sheet = level->sheet;
    desc.clip = trp_sheet_describe(level->sheet)->clips[clip].name;
    desc.position = position;
    desc.layer = level->standing;
    return desc;
}
