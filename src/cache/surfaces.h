// Entries that are never loaded: render targets, textures of the host's, and pictures that troupe has painted.
#ifndef TRP_SURFACES_H
#define TRP_SURFACES_H

#include "cache/cache.h"
#include <troupe/target.h>

/// trp_place_apart(), for which warm entries give way.
trp_result trp_surface_find_room(trp_cache *cache, trp_page shape, trp_region **region);

/// These lease a ready entry. Another surface under that URL, or an entry that is not ready, is taken over.
trp_result trp_surface_make_target(trp_cache *cache, const trp_target_desc *desc, trp_entry **entry);
/// It takes `texture` over if it succeeds.
trp_result trp_surface_wrap(trp_cache *cache, trp_texture *texture, const trp_texture_desc *desc, trp_entry **entry);

/// It takes the bitmap's pixels over if it succeeds.
trp_result trp_surface_adopt(trp_cache *cache, const trp_bitmap *bitmap, trp_entry **entry);

/// Fails the host's textures, which no other device can show.
void trp_surfaces_lose(trp_cache *cache);

#endif
