#include "frame/canvas.h"

#include "cache/surfaces.h"

enum { SHARP_SPRITE, SMOOTH_SPRITE, SPRITES };

static trp_result add_target(trp_canvas *canvas, trp_cache *cache, trp_size size) {
    TRP_TRY(TRP_RESERVE(&cache->options.allocator, canvas->targets, canvas->targets.count + 1));
    const trp_page shape = {.kind = TRP_PAGE_TARGET, .shelves.size = size, .levels = 1};
    TRP_TRY(trp_surface_find_room(cache, shape, &canvas->targets.items[canvas->targets.count]));
    canvas->targets.count++;
    return TRP_OK;
}

static trp_result fill_stream(trp_canvas *canvas, trp_cache *cache, trp_stream stream, trp_bytes bytes) {
    const size_t texels = bytes.size / trp_stream_texel_bytes(stream);
    bool made = false;
    TRP_TRY(trp_mirror_fit(&canvas->mirror, cache, stream, texels, texels, &made));
    return made ? trp_mirror_write(&canvas->mirror, cache, stream, bytes.data, 0, texels) : TRP_OK;
}

static trp_result send_sprites(trp_canvas *canvas, trp_cache *cache, trp_size size) {
    const trp_vec2 positions[SPRITES] = {0};
    const trp_gpu_look looks[SPRITES] = {
        [SHARP_SPRITE] = {.tint = {255, 255, 255}, .opacity = 255},
        [SMOOTH_SPRITE] = {.tint = {255, 255, 255}, .opacity = 255, .flags = TRP_LOOK_PIXEL_ART},
    };
    const trp_gpu_frame frame = {.width = (uint16_t)size.width,
                                 .height = (uint16_t)size.height,
                                 .unit = 1,
                                 .size = {(float)size.width, (float)size.height}};
    TRP_TRY(fill_stream(canvas, cache, TRP_STREAM_POSITION, (trp_bytes){positions, sizeof positions}));
    TRP_TRY(fill_stream(canvas, cache, TRP_STREAM_LOOK, (trp_bytes){looks, sizeof looks}));
    return fill_stream(canvas, cache, TRP_STREAM_FRAME, (trp_bytes){&frame, sizeof frame});
}

trp_result trp_canvas_fit(trp_canvas *canvas, trp_cache *cache, trp_size size, size_t count) {
    trp_result result = send_sprites(canvas, cache, size);
    while (result == TRP_OK && canvas->targets.count < count) {
        result = add_target(canvas, cache, size);
    }
    if (result != TRP_OK) {
        trp_canvas_empty(canvas, cache);
        return trp_error_at(result, "the pixelated screen");
    }
    return TRP_OK;
}

static trp_features features_of(const trp_screen *screen, bool smooth) {
    return (smooth ? TRP_FEATURE_SMOOTH : 0) | (screen->coarse ? TRP_FEATURE_COARSE : 0);
}

trp_batch trp_canvas_batch(const trp_canvas *canvas, uint32_t index, const trp_screen *screen) {
    const trp_page *page = trp_canvas_page(canvas, index);
    const trp_size size = page->shelves.size;
    const trp_rect bounds = screen->bounds;
    // At any other scale the nearest filter would make some rows and columns wider than the rest.
    const bool whole = bounds.width % size.width == 0 && bounds.height % size.height == 0;
    const trp_features features = features_of(screen, !whole);
    const trp_gpu_basis scale = {.a = (float)bounds.width / (float)size.width,
                                 .d = (float)bounds.height / (float)size.height};
    trp_batch batch = {
        .features = features,
        .instances = 1,
        .view = index,
        .label = "troupe: enlarge",
        .scissor = trp_screen_bounds_in_tile(screen),
        .constants = {.mapping = {.view = scale, .offset = {(float)bounds.x, (float)bounds.y}},
                      .tile = {(float)screen->tile.x, (float)screen->tile.y},
                      .first = whole ? SHARP_SPRITE : SMOOTH_SPRITE,
                      .count = 1,
                      .instance_quads = 1,
                      .features = features},
        .pages = &page->texture,
        .page_count = 1,
    };
    for (trp_stream stream = 0; stream < TRP_STREAM_COUNT; stream++) {
        const trp_mirrored *mirrored = &canvas->mirror.streams[stream];
        batch.streams[stream] = mirrored->chunks.count > 0 ? mirrored->chunks.items[0] : NULL;
    }
    return batch;
}

trp_result trp_canvas_compile(trp_gpu *gpu, const trp_screen *screen) {
    TRP_TRY(trp_gpu_compile(gpu, features_of(screen, false), NULL));
    return trp_gpu_compile(gpu, features_of(screen, true), NULL);
}

void trp_canvas_empty(trp_canvas *canvas, trp_cache *cache) {
    trp_mirror_drop(&canvas->mirror, cache);
    for (size_t i = 0; i < canvas->targets.count; i++) {
        trp_atlas_remove(&cache->atlas, canvas->targets.items[i]);
    }
    trp_free(&cache->options.allocator, canvas->targets.items);
    *canvas = (trp_canvas){0};
}
