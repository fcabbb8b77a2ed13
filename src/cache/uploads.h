// Getting pixels onto the device: finished loads, the atlas's moves, edits and recovery.
#ifndef TRP_UPLOADS_H
#define TRP_UPLOADS_H

#include "cache/cache.h"

/// Takes in finished loads and spends one frame's budget on them, and what is left of it on compaction.
void trp_uploads_step(trp_cache *cache);

/// Takes in finished loads and uploads them, whatever the budget.
void trp_uploads_flush(trp_cache *cache);

/// Blocks until another load may have finished. False if `deadline` has passed already.
bool trp_uploads_await(trp_cache *cache, double deadline);

/// TRP_ERROR_TIMEOUT, naming the entry.
trp_result trp_fail_timeout(const trp_entry *entry);

/// Ends the entry's load, if any, with this thread's message. A ready entry stays ready.
void trp_uploads_fail(trp_cache *cache, trp_entry *entry, trp_result result);

/// The time on trp_os_seconds() that a wait of `seconds` ends at. Refuses a negative time and NaN.
trp_result trp_deadline_in(double seconds, double *deadline);

/// Overwrites part of a ready entry. The pixels are checked, and fit.
trp_result trp_uploads_edit(trp_cache *cache, trp_entry *entry, trp_point corner, const trp_pixels *pixels);

/// The same, for pixels that are premultiplied and tightly packed.
trp_result trp_uploads_overwrite(trp_cache *cache, trp_entry *entry, trp_point corner, trp_pixels pixels);

/// Finds room in the atlas, for which warm images give way.
trp_result trp_uploads_find_room(trp_cache *cache, const trp_bitmap *bitmap, trp_entry *owner, trp_region **region);

/// Fills a new device with every page and image.
trp_result trp_uploads_restore(trp_cache *cache);

#endif
