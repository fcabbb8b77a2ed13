// One load of any kind of file: its memory, and the problems it finds.
//
// A parser reports a problem and goes on, so that one run lists them all. The first error becomes the load's result.
// Running out of memory counts as one, so a parser that gets no memory only has to stay safe.
#ifndef TRP_LOADER_H
#define TRP_LOADER_H

#include "base/arena.h"
#include "base/error.h"
#include "base/map.h"
#include "base/memory.h"
#include <stdatomic.h>
#include <troupe/load.h>

typedef struct trp_held_error {
    trp_result result;
    const char *message;
} trp_held_error;

/// The errors in a part of a file, which count only if that part turns out to be used. All zero is none.
typedef struct trp_held {
    TRP_ARRAY(trp_held_error) errors;
    bool delivered;
} trp_held;

/// Part of something that holds more than the load's memory.
typedef struct trp_cleanup {
    struct trp_cleanup *next;
    void (*run)(struct trp_cleanup *cleanup);
} trp_cleanup;

/// What a load shares with another thread, which follows it and may stop it.
typedef struct trp_monitor {
    const atomic_bool *cancelled; ///< May be null.
    atomic_size_t files, bytes;   ///< Read so far.
} trp_monitor;

typedef struct trp_loader {
    trp_load_options options; ///< With the defaults filled in.
    trp_arena arena;          ///< Everything that the parsers make.
    trp_cleanup *cleanups;
    trp_monitor *monitor; ///< May be null.
    const char *file;     ///< What messages call the first file that was opened.
    struct trp_document *documents;
    trp_map document_urls;
    size_t document_count, document_bytes;
    size_t claimed_bytes;
    trp_held *held;           ///< While it is set, errors go there, but for those of limits and memory.
    struct trp_loader *outer; ///< The load that this one is part of, if any. It keeps the next three for both.
    trp_map listings, probes;
    size_t download_bytes;
    struct z_stream_s *inflater; ///< Null until trp_inflate() needs it.
    bool out_of_memory;          ///< The allocator has refused, or the load has had all that it may take.
    trp_result result;
    char message[TRP_MESSAGE_SIZE];
} trp_loader;

/// Where in a file something stands, as a chain that ends at the file. It reads `hero.json: frames[3] "walk": rect.w`.
typedef struct trp_place {
    trp_loader *loader;
    const struct trp_place *parent;
    const char *file;
    size_t line; ///< From 1.
    const char *key;
    bool has_index;
    size_t index;
    const char *name;
    trp_result fault; ///< What trp_complain() fails with here.
    bool rounds;      ///< A fraction where a whole number belongs is a warning here, not an error.
} trp_place;

/// `options` may be null.
void trp_loader_begin(trp_loader *loader, const trp_load_options *options);

/// Has trp_loader_end() call `run`. `cleanup` lies in the load's memory.
void trp_loader_defer(trp_loader *loader, trp_cleanup *cleanup, void (*run)(trp_cleanup *cleanup));

/// Frees all that the load took, and returns its first error with that error's message.
trp_result trp_loader_end(trp_loader *loader);

/// Counts a failed call, whose message is this thread's, as an error. Returns whether the call succeeded.
bool trp_loader_check(trp_loader *loader, trp_result result);

/// The load that all others are part of.
static inline trp_loader *trp_loader_outermost(trp_loader *loader) {
    return loader->outer != NULL ? loader->outer : loader;
}

/// The flag that stops the load, for its trp_request. May be null.
static inline const atomic_bool *trp_loader_cancelled(const trp_loader *loader) {
    return loader->monitor != NULL ? loader->monitor->cancelled : NULL;
}

/// Delivers held errors, unless that has been done: as errors if their part is `used`, and else as warnings.
void trp_loader_deliver(trp_loader *loader, trp_held *held, bool used);

/// Counts memory towards the most that a load may take, which follows from the limit file_bytes. The calls below do
/// so by themselves. Past the most, or once the load is cancelled, it reports an error, and returns false from then on.
bool trp_loader_claim(trp_loader *loader, size_t count, size_t element);

/// The bytes that may yet be claimed.
size_t trp_loader_room(const trp_loader *loader);

/// Whether that much could be claimed. If not, it is an error as for trp_loader_claim().
bool trp_loader_expect(trp_loader *loader, size_t count, size_t element);

/// Zeroed memory that lasts as long as the load, or null.
void *trp_loader_allocate(trp_loader *loader, size_t count, size_t element);

/// A copy, with a zero byte after it, that lasts as long as the load, or null.
char *trp_loader_copy(trp_loader *loader, const void *data, size_t size);

/// Like trp_loader_copy(), for text that is formatted first.
char *trp_loader_format(trp_loader *loader, const char *format, ...) TRP_PRINTF(2);

/// Appends the variable `item` to a TRP_ARRAY in the load's memory, and gives whether there was room.
#define TRP_APPEND(loader, array, item)                                                                                \
    trp_loader_append(loader, &(array).items, &(array).count, &(array).capacity, true ? &(item) : (array).items,       \
                      sizeof *(array).items)
bool trp_loader_append(trp_loader *loader, void *items, size_t *count, size_t *capacity, const void *item,
                       size_t element);

/// Places inside `parent`, which must outlive them.
trp_place trp_place_line(const trp_place *parent, size_t line);
trp_place trp_place_key(const trp_place *parent, const char *key);
trp_place trp_place_item(const trp_place *parent, const char *key, size_t index);

void trp_warn(const trp_place *place, const char *format, ...) TRP_PRINTF(2);

/// Reports an error of the kind that is usual for the place.
void trp_complain(const trp_place *place, const char *format, ...) TRP_PRINTF(2);

/// Reports what cannot be drawn right, and returns the message for a trp_frame_desc.fault. It is a warning, since only
/// what shows the frame will fail, unless the load checks images.
const char *trp_report_fault(const trp_place *place, const char *format, ...) TRP_PRINTF(2);

/// trp_loader_check() for a call that fails because of what stands at `place`.
bool trp_place_check(const trp_place *place, trp_result result);

/// Reports an error of a given kind, or a warning for TRP_OK.
void trp_report(const trp_place *place, trp_result result, const char *format, ...) TRP_PRINTF(3);

#endif
