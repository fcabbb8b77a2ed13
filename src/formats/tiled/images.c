#include "formats/tiled/images.h"

#include "formats/common/paths.h"
#include "formats/common/probe.h"
#include "image/url.h"

// Tiled cuts up the image as it is now, whatever size it had when the file was saved.
static void find_size(trp_tiled_map *map, const trp_element *element, trp_tiled_image *image) {
    const trp_result result = trp_probe_size(map->loader, &image->desc, &image->size);
    if (result == TRP_ERROR_NOT_FOUND) {
        image->size.width = trp_field_at_least(trp_element_at_either(element, "width", "imagewidth"), 0, 0);
        image->size.height = trp_field_at_least(trp_element_at_either(element, "height", "imageheight"), 0, 0);
    } else if (result != TRP_OK) {
        trp_report(&element->field.place, result, "%.400s: %s", trp_short_url(element->document, image->desc.url),
                   trp_error_message());
        image->size = (trp_size){0};
    }
}

static void find_file(trp_tiled_map *map, const trp_element *element, const char *path, trp_tiled_image *image) {
    const trp_place *place = &element->field.place;
    const char *given = map->stock->known_images.count == 1 ? map->loader->options.image_url : NULL;
    image->desc.url = given != NULL ? trp_find_given_image(place, given)
                                    : trp_find_image(element->document, place, (trp_reference){"image", path});
    if (image->desc.url != NULL) {
        trp_builder_list_image(map->builder, image->desc.url);
        image->desc.download = trp_probe_url(map->loader, image->desc.url)->download;
        find_size(map, element, image);
    }
}

static const char *path_of(trp_tiled_map *map, const trp_element *element) {
    const trp_element data = trp_element_child(element, "data");
    if (data.xml != NULL) {
        return trp_loader_format(map->loader, "data:;base64,%s", data.xml->text);
    }
    return trp_field_text(trp_element_at_either(element, "source", "image"));
}

trp_tiled_image *trp_tiled_read_image(trp_tiled_map *map, const trp_element *owner, trp_held **broken) {
    const trp_element element = trp_element_part(owner, "image");
    const char *path = path_of(map, &element);
    if (path == NULL || path[0] == '\0') {
        return NULL;
    }
    const trp_rgba key = trp_field_color(trp_element_at_either(&element, "trans", "transparentcolor"), (trp_rgba){0});
    // The tiles of a collection may be a thousand parts of one image, and each map of a world may embed one tileset.
    const char *location = owner->document->location != NULL ? owner->document->location : "";
    const char *name = trp_loader_format(map->loader, "%d %d %d %d %.*s\n%s", key.r, key.g, key.b, key.a,
                                         (int)trp_url_folder_length(location), location, path);
    if (name == NULL) {
        return NULL;
    }
    trp_tiled_image *image = trp_recall(&map->stock->known_images, trp_text_bytes(name));
    if (image == NULL &&
        (image = trp_remember(map->loader, &map->stock->known_images, trp_text_bytes(name), sizeof *image)) != NULL) {
        image->desc = (trp_image_desc){.has_color_key = key.a != 0, .color_key = {key.r, key.g, key.b}};
        trp_held held = {0};
        trp_held *outer = trp_tiled_begin_holding(map, &held);
        find_file(map, &element, path, image);
        image->broken = trp_tiled_end_holding(map, outer);
    }
    if (image == NULL) {
        return NULL;
    }
    *broken = image->broken;
    return image->size.width > 0 && image->size.height > 0 ? image : NULL;
}

trp_frame_index trp_tiled_frame_of(trp_tiled_map *map, trp_tiled_tile *tile) {
    trp_tiled_image *image = tile->image;
    if (!image->in_sheet) {
        image->index = (uint32_t)map->stock->images.count;
        image->in_sheet = TRP_APPEND(map->loader, map->stock->images, image->desc);
    }
    if (!tile->has_frame) {
        const trp_tiled_tile *shown = tile;
        tile->frame = (trp_frame_index)map->stock->frames.count;
        tile->has_frame = TRP_APPEND(map->loader, map->stock->frames, shown);
    }
    return tile->frame;
}

static void add_clip(trp_tiled_map *map, trp_tiled_tile *tile) {
    const size_t count = tile->steps.count;
    trp_frame_index *frames = trp_loader_allocate(map->loader, count, sizeof *frames);
    double *durations = trp_loader_allocate(map->loader, count, sizeof *durations);
    if (frames == NULL || durations == NULL) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        frames[i] = trp_tiled_frame_of(map, tile->steps.items[i].tile);
        durations[i] = tile->steps.items[i].seconds;
    }
    const trp_clip_desc clip = {.name = tile->name,
                                .frames = frames,
                                .step_count = (uint32_t)count,
                                .durations = durations,
                                .once = tile->halts};
    tile->has_clip = TRP_APPEND(map->loader, map->stock->clips, clip);
}

trp_tiled_stamp trp_tiled_use_tile(trp_tiled_map *map, trp_tiled_tile *tile, uint32_t gid) {
    if (tile->steps.count > 0 && !tile->has_clip) {
        add_clip(map, tile);
    }
    return trp_tiled_frame_of(map, tile) | (gid & ~TRP_TILE_NUMBER);
}

trp_sheet *trp_tiled_create_sheet(trp_tiled_map *map) {
    trp_frame_desc *frames = trp_loader_allocate(map->loader, map->stock->frames.count, sizeof *frames);
    if (frames == NULL || map->stock->frames.count == 0 || trp_builder_failed(map->builder)) {
        return NULL;
    }
    for (size_t i = 0; i < map->stock->frames.count; i++) {
        const trp_tiled_tile *tile = map->stock->frames.items[i];
        frames[i] =
            (trp_frame_desc){.name = tile->name, .rect = tile->rect, .image = tile->image->index, .fault = tile->fault};
    }
    const trp_sheet_desc desc = {
        .images = map->stock->images.items,
        .image_count = (uint32_t)map->stock->images.count,
        .frames = frames,
        .frame_count = (uint32_t)map->stock->frames.count,
        .clips = map->stock->clips.items,
        .clip_count = (uint32_t)map->stock->clips.count,
    };
    return trp_builder_create_sheet(map->builder, &map->document->place, &desc);
}
