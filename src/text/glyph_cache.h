// A scene's rasterised glyphs. Each is an image of the renderer's cache, with a track that any number of actors show.
#ifndef TRP_GLYPH_CACHE_H
#define TRP_GLYPH_CACHE_H

#include "scene/scene.h"
#include "text/font.h"

enum { TRP_GLYPH_PHASES = 4, TRP_RECENT_GLYPH_BITS = 8 };

/// Has no padding, since its bytes are hashed.
typedef struct trp_glyph_key {
    uint32_t font; ///< Its serial.
    uint32_t glyph;
    float density;     ///< Texels to a pixel of the font.
    float outline;     ///< Pixels of the font by which it is grown.
    uint16_t phase;    ///< It is moved right by this many TRP_GLYPH_PHASES of a texel.
    bool hinted;       ///< As in trp_raster_request.
    bool is_magnified; ///< Its label could do with a lower density.
    uint32_t version;  ///< For a bitmap font's outline, the cache's `outline_version`.
} trp_glyph_key;

typedef struct trp_cached_glyph {
    trp_glyph_key key;
    bool has_color;
    bool is_recent;   ///< It has been asked for since the cache was last trimmed.
    trp_track *track; ///< Null if it is blank.
    trp_vec2 center;  ///< From its origin, in pixels of the font.
    float texel;      ///< Likewise.
    size_t bytes;
    trp_map_node node;
    trp_link link;
} trp_cached_glyph;

/// All zero is empty.
typedef struct trp_glyph_cache {
    trp_map by_key;
    trp_list all; ///< Oldest first.
    trp_cached_glyph *recent[1 << TRP_RECENT_GLYPH_BITS];
    size_t bytes;
    size_t trim_at; ///< Bytes.
    uint32_t untrimmed_frames;
} trp_glyph_cache;

// By fields, since a wider read of a key that has just been written stalls the processor.
static inline bool trp_same_glyph(const trp_glyph_key *a, const trp_glyph_key *b) {
    return a->glyph == b->glyph && a->font == b->font && a->density == b->density && a->outline == b->outline &&
           a->phase == b->phase && a->hinted == b->hinted && a->is_magnified == b->is_magnified &&
           a->version == b->version;
}

static inline trp_cached_glyph **trp_recent_glyph(trp_glyph_cache *cache, const trp_glyph_key *key) {
    const uint32_t mixed = (key->glyph + key->font * 31) * TRP_GLYPH_PHASES + key->phase +
                           (uint32_t)(int64_t)(key->density * 977 + key->outline * 101);
    return &cache->recent[mixed % (1 << TRP_RECENT_GLYPH_BITS)];
}

trp_result trp_glyph_cache_search(trp_scene *scene, trp_glyph_cache *cache, const trp_font *font,
                                  const trp_glyph_key *key, const trp_track *frame, trp_cached_glyph **glyph);

/// Finds a glyph, or rasterises it. `frame` is null, or for a bitmap font the ready track to make an outline of.
/// Returns TRP_ERROR_LIMIT if there is no room for it, which a lower density may mend.
static inline trp_result trp_glyph_cache_find(trp_scene *scene, trp_glyph_cache *cache, const trp_font *font,
                                              const trp_glyph_key *key, const trp_track *frame,
                                              const trp_cached_glyph **glyph) {
    trp_cached_glyph **recent = trp_recent_glyph(cache, key);
    if (*recent == NULL || !trp_same_glyph(&(*recent)->key, key)) {
        TRP_TRY(trp_glyph_cache_search(scene, cache, font, key, frame, recent));
    }
    (*recent)->is_recent = true;
    *glyph = *recent;
    return TRP_OK;
}

// The calls below leave the images to the next trp_bindings_sweep(), and those that actors show to the one after them.

/// Keeps only the oldest `count`.
void trp_glyph_cache_truncate(trp_scene *scene, trp_glyph_cache *cache, size_t count);

/// Drops the glyphs that no actor shows: all of them, or those that have not been asked for lately.
void trp_glyph_cache_trim(trp_scene *scene, trp_glyph_cache *cache, bool spares_recent);

/// Counts a frame, and now and then trims a large cache that has stopped growing. Returns whether it did.
bool trp_glyph_cache_age(trp_scene *scene, trp_glyph_cache *cache);

#endif
