#include "theatre.h"

#include <stdlib.h>

enum { ATLAS_SIDE = 2048 };

// The ground shares the characters' image, so that the whole village needs only one texture.
static void paint_everything(theatre *stage, atlas *art) {
    stage->ground = atlas_begin_clip(art, false);
    const canvas ground = atlas_add_frame(art, (trp_rect){0, 0, LAND_WIDTH, LAND_HEIGHT}, 1000);
    paint_ground(&ground, stage->map);
    for (figure_kind kind = 0; kind < FIGURE_KINDS; kind++) {
        const bool dressed = kind >= FIGURE_LAD && kind <= FIGURE_MUSHROOM;
        figure_clips *outfits = stage->figures[kind];
        for (int outfit = 0; outfit < OUTFITS; outfit++) {
            outfits[outfit] = outfit == 0 || dressed ? paint_figure(art, kind, outfit) : outfits[0];
        }
    }
    for (prop_kind kind = 0; kind < PROP_KINDS; kind++) {
        stage->props[kind] = paint_prop(art, kind);
    }
}

static trp_result make_sheet(theatre *stage) {
    atlas *art = atlas_create((trp_size){ATLAS_SIDE, ATLAS_SIDE});
    if (art == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    paint_everything(stage, art);
    const trp_result result = atlas_make_sheet(art, &stage->sheet);
    atlas_destroy(art);
    return result;
}

trp_result theatre_open(theatre *stage, trp_renderer *renderer, uint32_t capacity) {
    *stage = (theatre){.map = malloc(sizeof *stage->map)};
    if (stage->map == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    land_shape(stage->map);
    TRY(make_sheet(stage));
    TRY(trp_scene_create(renderer, &(trp_scene_desc){.background = {36, 28, 60, 255}, .capacity = capacity},
                         &stage->scene));
    trp_layer_desc layer = trp_layer_desc_default();
    layer.order = 1;
    layer.y_sorted = true;
    TRY(trp_layer_create(stage->scene, &layer, &stage->standing));
    layer.order = 2;
    layer.y_sorted = false;
    return trp_layer_create(stage->scene, &layer, &stage->air);
}

void theatre_close(theatre *stage) {
    trp_scene_destroy(stage->scene);
    trp_sheet_release(stage->sheet);
    free(stage->map);
}

trp_actor_desc theatre_actor(const theatre *stage, trp_clip_index clip, trp_vec2 position) {
    trp_actor_desc desc = trp_actor_desc_default();
    desc.sheet = stage->sheet;
    desc.clip = trp_sheet_describe(stage->sheet)->clips[clip].name;
    desc.position = position;
    desc.layer = stage->standing;
    return desc;
}
