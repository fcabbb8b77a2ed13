#include "atlas.h"

#include <stdio.h>
#include <stdlib.h>

atlas *atlas_create(trp_size size) {
    atlas *art = calloc(1, sizeof *art);
    trp_rgba *rgba = calloc((size_t)size.width * (size_t)size.height, sizeof *rgba);
    if (art == NULL || rgba == NULL) {
        free(art);
        free(rgba);
        return NULL;
    }
    art->picture = (trp_picture){.width = size.width, .height = size.height, .rgba = (uint8_t *)rgba};
    return art;
}

void atlas_destroy(atlas *art) {
    if (art != NULL) {
        free(art->picture.rgba);
        free(art);
    }
}

trp_clip_index atlas_begin_clip(atlas *art, bool once) {
    if (art->clip_count == ATLAS_CLIPS) {
        art->overflowed = true;
        return 0;
    }
    snprintf(art->names[art->clip_count], sizeof *art->names, "%u", art->clip_count);
    art->clips[art->clip_count] = (trp_clip_desc){.name = art->names[art->clip_count],
                                                  .frames = art->steps + art->frame_count,
                                                  .durations = art->durations + art->frame_count,
                                                  .once = once};
    return art->clip_count++;
}

canvas atlas_add_frame(atlas *art, trp_rect bounds, int milliseconds) {
    if (art->next.x + bounds.width > art->picture.width) {
        art->next = (trp_point){0, art->next.y + art->row_height};
        art->row_height = 0;
    }
    const trp_rect rect = {art->next.x, art->next.y, bounds.width, bounds.height};
    if (art->frame_count == ATLAS_FRAMES || rect.width > art->picture.width ||
        rect.y + rect.height > art->picture.height) {
        art->overflowed = true;
        return (canvas){0};
    }
    art->next.x += rect.width;
    art->row_height = rect.height > art->row_height ? rect.height : art->row_height;

    const trp_vec2 pivot = {(float)-bounds.x / (float)rect.width, (float)-bounds.y / (float)rect.height};
    const trp_frame_index frame = art->frame_count++;
    art->frames[frame] = (trp_frame_desc){.rect = rect, .has_pivot = true, .pivot = pivot};
    art->steps[frame] = frame;
    art->durations[frame] = milliseconds / 1000.0;
    art->clips[art->clip_count - 1].step_count++;

    const ptrdiff_t stride = art->picture.width;
    return (canvas){(trp_rgba *)art->picture.rgba + (rect.y - bounds.y) * stride + rect.x - bounds.x, stride, bounds};
}

trp_result atlas_make_sheet(const atlas *art, trp_sheet **sheet) {
    if (art->overflowed) {
        return trp_error_set(TRP_ERROR_LIMIT, "the art does not fit in its atlas");
    }
    const trp_image_desc image = {
        .url = "demo:/art",
        .pixels = {.rgba = art->picture.rgba, .width = art->picture.width, .height = art->next.y + art->row_height}};
    return trp_sheet_create(&(trp_sheet_desc){.images = &image,
                                              .image_count = 1,
                                              .frames = art->frames,
                                              .frame_count = art->frame_count,
                                              .clips = art->clips,
                                              .clip_count = art->clip_count},
                            sheet);
}
