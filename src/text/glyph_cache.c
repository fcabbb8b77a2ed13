#include "text/glyph_cache.h"

#include "cache/surfaces.h"
#include "image/turn.h"
#include "sheet/frames.h"
#include <math.h>

enum {
    OVERHEAD = 1024,        ///< About what a glyph takes on the host beside its texels.
    LEAST_GROWTH = 2 << 20, ///< Bytes between one trim and the next.
    MOST_BYTES = 128 << 20, ///< Past this, or a quarter of the GPU budget, no glyph is magnified.
    IDLE_FRAMES = 300,      ///< Between two trims, at the most.
    WIDEST_OUTLINE = 256,   ///< Texels.
};

// The visible part of a bitmap font's frame, upright, with the frame's top left for its origin.
static trp_result cut_out(const trp_scene *scene, const trp_track *track, trp_glyph_image *image) {
    trp_entry *entry = trp_track_entry(track, 0);
    entry->is_outlined = true;
    trp_frame_desc frame;
    if (trp_entry_is_surface(entry) || trp_frames_locate(track->binding->definition, track->key.index, entry->desc.url,
                                                         entry->bitmap.size, &frame) != TRP_OK) {
        return TRP_OK;
    }
    const trp_size size = trp_turned_size(frame.rect, frame.turn);
    TRP_TRY(trp_glyph_image_make(scene->allocator, (trp_rect){frame.trim.x, frame.trim.y, size.width, size.height}, 1,
                                 image));
    const trp_pixels stored = trp_bitmap_part(&entry->bitmap, 0, frame.rect);
    for (int32_t y = 0; y < size.height; y++) {
        for (int32_t x = 0; x < size.width; x++) {
            const trp_rect from = trp_turned_part((trp_rect){x, y, 1, 1}, size, frame.turn);
            memcpy(trp_glyph_ink(image, x, y), stored.rgba + (size_t)from.y * stored.stride + (size_t)from.x * 4, 4);
        }
    }
    return TRP_OK;
}

static trp_result paint(const trp_scene *scene, const trp_font *font, const trp_glyph_key *key, const trp_track *frame,
                        trp_glyph_image *image) {
    const trp_raster_request request = {key->glyph, key->density, (float)key->phase / TRP_GLYPH_PHASES, key->hinted};
    trp_glyph_image plain = {0};
    TRP_TRY(frame != NULL ? cut_out(scene, frame, &plain)
                          : font->face->calls->rasterize(font->face, &request, scene->allocator, &plain));
    if (key->outline == 0 || plain.texels == NULL) {
        *image = plain;
        return TRP_OK;
    }
    const float radius = fminf(key->outline * plain.density, WIDEST_OUTLINE);
    const trp_result result = trp_glyph_image_dilate(scene->allocator, &plain, radius, frame != NULL, image);
    trp_free(scene->allocator, plain.texels);
    return result;
}

// Takes the texels over.
static trp_result upload(trp_scene *scene, const trp_glyph_image *image, trp_track **track) {
    const int32_t most = scene->cache->options.limits.image_side;
    trp_entry *entry = NULL;
    trp_result result =
        TRP_MAX(image->size.width, image->size.height) <= most
            ? trp_surface_adopt(scene->cache, &(trp_bitmap){image->size, 1, (uint8_t *)image->texels}, &entry)
            : TRP_FAIL(TRP_ERROR_LIMIT, "%d x %d is over the limit image_side of %d", image->size.width,
                       image->size.height, most);
    if (result != TRP_OK) {
        trp_free(scene->allocator, image->texels);
        return trp_error_at(result, "a glyph");
    }
    trp_binding *binding = NULL;
    result = trp_bind_entry(&scene->bindings, entry, (trp_rect){0}, (trp_size){0}, &binding);
    trp_cache_release(scene->cache, entry);
    TRP_TRY(result);
    return trp_track_find(&scene->bindings, binding, (trp_track_key){TRP_TRACK_FRAME, 0}, track);
}

static trp_result fill_in(trp_scene *scene, const trp_font *font, const trp_track *frame, trp_cached_glyph *glyph) {
    trp_glyph_image image = {0};
    TRP_TRY(paint(scene, font, &glyph->key, frame, &image));
    glyph->bytes = OVERHEAD + (size_t)image.size.width * (size_t)image.size.height * sizeof(trp_rgba);
    if (image.texels == NULL) {
        glyph->texel = 1;
        return TRP_OK;
    }
    glyph->has_color = image.has_color;
    glyph->texel = 1 / image.density;
    glyph->center = (trp_vec2){((float)image.corner.x + (float)image.size.width / 2) / image.density,
                               ((float)image.corner.y + (float)image.size.height / 2) / image.density};
    return upload(scene, &image, &glyph->track);
}

trp_result trp_glyph_cache_search(trp_scene *scene, trp_glyph_cache *cache, const trp_font *font,
                                  const trp_glyph_key *key, const trp_track *frame, trp_cached_glyph **glyph) {
    trp_map_node *node = trp_map_find(&cache->by_key, (trp_bytes){key, sizeof *key});
    if (node != NULL) {
        *glyph = TRP_OWNER(node, trp_cached_glyph, node);
        return TRP_OK;
    }
    const size_t most = TRP_MIN(scene->cache->gpu->budget / 4, (size_t)MOST_BYTES);
    if (cache->bytes > most && key->is_magnified) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "the scene's glyphs take over %zu bytes", most);
    }
    trp_cached_glyph *made = TRP_NEW(scene->allocator, trp_cached_glyph);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    made->key = *key;
    trp_result result = fill_in(scene, font, frame, made);
    result = result == TRP_OK
                 ? trp_map_insert(&cache->by_key, scene->allocator, &made->node, (trp_bytes){&made->key, sizeof *key})
                 : result;
    if (result != TRP_OK) {
        trp_free(scene->allocator, made);
        return result;
    }
    if (made->track != NULL) {
        made->track->binding->users++;
    }
    trp_list_append(&cache->all, &made->link);
    cache->bytes += made->bytes;
    *glyph = made;
    return TRP_OK;
}

static void drop(trp_scene *scene, trp_glyph_cache *cache, trp_cached_glyph *glyph) {
    *trp_recent_glyph(cache, &glyph->key) = NULL;
    if (glyph->track != NULL) {
        trp_binding_leave(&scene->bindings, glyph->track->binding, 1);
    }
    cache->bytes -= glyph->bytes;
    trp_map_remove(&cache->by_key, &glyph->node);
    trp_list_remove(&cache->all, &glyph->link);
    trp_free(scene->allocator, glyph);
}

void trp_glyph_cache_truncate(trp_scene *scene, trp_glyph_cache *cache, size_t count) {
    while (cache->all.count > count) {
        drop(scene, cache, TRP_OWNER(cache->all.last, trp_cached_glyph, link));
    }
    if (count == 0) {
        trp_map_free(&cache->by_key, scene->allocator);
        cache->trim_at = 0;
    }
}

// The next trim waits for growth in proportion to what is shown, so each costs a constant for each new glyph.
void trp_glyph_cache_trim(trp_scene *scene, trp_glyph_cache *cache, bool spares_recent) {
    size_t shown_bytes = 0;
    cache->untrimmed_frames = 0;
    for (trp_link *link = cache->all.first; link != NULL;) {
        trp_cached_glyph *glyph = TRP_OWNER(link, trp_cached_glyph, link);
        link = link->next;
        const bool is_shown = glyph->track != NULL && trp_track_is_held(glyph->track);
        const bool is_kept = is_shown || (spares_recent && glyph->is_recent);
        shown_bytes += is_shown ? glyph->bytes : 0;
        glyph->is_recent = false;
        if (!is_kept) {
            drop(scene, cache, glyph);
        }
    }
    const size_t least_growth = TRP_MIN(scene->cache->gpu->budget / 16, (size_t)LEAST_GROWTH);
    cache->trim_at = cache->bytes + TRP_MAX(shown_bytes / 2, least_growth);
}

bool trp_glyph_cache_age(trp_scene *scene, trp_glyph_cache *cache) {
    const bool is_due = cache->bytes > LEAST_GROWTH && ++cache->untrimmed_frames >= IDLE_FRAMES;
    if (is_due) {
        trp_glyph_cache_trim(scene, cache, true);
    }
    return is_due;
}
