#include "loader/loader.h"

#include "base/memory.h"
#include "image/read.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// What parsing may take: this many times the limit file_bytes, and under a low limit still enough for a usual file.
enum { CLAIMS_PER_FILE_BYTE = 3, LEAST_CLAIM = 64 << 20 };

typedef struct sentence {
    char text[TRP_MESSAGE_SIZE];
    size_t length;
    const char *separator; ///< Goes before the next part of a place.
} sentence;

void trp_loader_begin(trp_loader *loader, const trp_load_options *options) {
    *loader = (trp_loader){0};
    if (options != NULL) {
        loader->options = *options;
    }
    loader->options.read = trp_read_options_filled(&loader->options.read);
    loader->arena.allocator = loader->options.read.allocator;
}

void trp_loader_defer(trp_loader *loader, trp_cleanup *cleanup, void (*run)(trp_cleanup *cleanup)) {
    *cleanup = (trp_cleanup){loader->cleanups, run};
    loader->cleanups = cleanup;
}

trp_result trp_loader_end(trp_loader *loader) {
    for (trp_cleanup *cleanup = loader->cleanups; cleanup != NULL; cleanup = cleanup->next) {
        cleanup->run(cleanup);
    }
    trp_map_free(&loader->probes, &loader->arena.allocator);
    trp_map_free(&loader->listings, &loader->arena.allocator);
    trp_map_free(&loader->document_urls, &loader->arena.allocator);
    trp_arena_free(&loader->arena);
    return loader->result == TRP_OK ? TRP_OK : TRP_FAIL(loader->result, "%s", loader->message);
}

static void deliver(trp_loader *loader, trp_result result, const char *message) {
    // What seems wrong once memory has run out may be no fault of the file's.
    if (loader->out_of_memory) {
        return;
    }
    if (loader->held != NULL && result != TRP_OK && result != TRP_ERROR_LIMIT && result != TRP_ERROR_OUT_OF_MEMORY) {
        const trp_held_error error = {result, trp_loader_copy(loader, message, strlen(message))};
        TRP_APPEND(loader, loader->held->errors, error);
        return;
    }
    loader->out_of_memory = result == TRP_ERROR_OUT_OF_MEMORY;
    if (result != TRP_OK && loader->result == TRP_OK) {
        loader->result = result;
        snprintf(loader->message, sizeof loader->message, "%s", message);
    }
    const trp_problems *problems = &loader->options.problems;
    if (problems->report != NULL) {
        problems->report(problems->context, result == TRP_OK ? TRP_SEVERITY_WARNING : TRP_SEVERITY_ERROR, message);
    }
}

bool trp_loader_check(trp_loader *loader, trp_result result) {
    if (result != TRP_OK) {
        deliver(loader, result, trp_error_message());
    }
    return result == TRP_OK;
}

void trp_loader_deliver(trp_loader *loader, trp_held *held, bool used) {
    for (size_t i = 0; !held->delivered && !loader->out_of_memory && i < held->errors.count; i++) {
        const trp_held_error error = held->errors.items[i];
        char message[TRP_MESSAGE_SIZE];
        snprintf(message, sizeof message, "%s%s", error.message, used ? "" : "; nothing uses it, so it is left out");
        deliver(loader, used ? error.result : TRP_OK, message);
    }
    held->delivered = true;
}

static size_t most_claimed(const trp_loader *loader) {
    const size_t file_bytes = loader->options.read.limits.file_bytes;
    return TRP_MAX(TRP_MIN(file_bytes, SIZE_MAX / CLAIMS_PER_FILE_BYTE) * CLAIMS_PER_FILE_BYTE, LEAST_CLAIM);
}

size_t trp_loader_room(const trp_loader *loader) {
    return most_claimed(loader) - loader->claimed_bytes;
}

bool trp_loader_expect(trp_loader *loader, size_t count, size_t element) {
    // Every parser knows how to stop for want of memory.
    const atomic_bool *cancelled = trp_loader_cancelled(loader);
    if (cancelled != NULL && *cancelled) {
        deliver(loader, TRP_ERROR_OUT_OF_MEMORY, "the load was cancelled");
    }
    if (!loader->out_of_memory && element > 0 && count > trp_loader_room(loader) / element) {
        trp_error_set(TRP_ERROR_LIMIT,
                      "holds so many items that reading it would take over %zu bytes of memory, the most under the "
                      "limit file_bytes of %zu",
                      most_claimed(loader), loader->options.read.limits.file_bytes);
        trp_loader_check(loader, trp_error_at(TRP_ERROR_LIMIT, loader->file != NULL ? loader->file : "the file"));
        loader->out_of_memory = true;
    }
    return !loader->out_of_memory;
}

bool trp_loader_claim(trp_loader *loader, size_t count, size_t element) {
    loader->claimed_bytes += trp_loader_expect(loader, count, element) ? count * element : 0;
    return !loader->out_of_memory;
}

static void *checked(trp_loader *loader, void *block) {
    trp_loader_check(loader, block != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY);
    return block;
}

void *trp_loader_allocate(trp_loader *loader, size_t count, size_t element) {
    return trp_loader_claim(loader, count, element)
               ? checked(loader, trp_arena_allocate(&loader->arena, count, element))
               : NULL;
}

char *trp_loader_copy(trp_loader *loader, const void *data, size_t size) {
    return trp_loader_claim(loader, size + 1, 1) ? checked(loader, trp_arena_copy(&loader->arena, data, size)) : NULL;
}

char *trp_loader_format(trp_loader *loader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    const size_t size = (size_t)TRP_MAX(length, 0) + 1;
    char *text = trp_loader_allocate(loader, size, 1);
    if (text != NULL) {
        va_start(arguments, format);
        vsnprintf(text, size, format, arguments);
        va_end(arguments);
    }
    return text;
}

bool trp_loader_append(trp_loader *loader, void *items, size_t *count, size_t *capacity, const void *item,
                       size_t element) {
    char *block = NULL;
    memcpy(&block, items, sizeof block);
    if (*count == *capacity) {
        char *grown = trp_loader_allocate(loader, *count * 2 + 2, element);
        if (grown == NULL) {
            return false;
        }
        block = *count > 0 ? memcpy(grown, block, *count * element) : grown;
        memcpy(items, &block, sizeof block);
        *capacity = *count * 2 + 2;
    }
    memcpy(block + (*count)++ * element, item, element);
    return true;
}

trp_place trp_place_key(const trp_place *parent, const char *key) {
    return (trp_place){parent->loader, parent, .key = key, .fault = parent->fault, .rounds = parent->rounds};
}

trp_place trp_place_line(const trp_place *parent, size_t line) {
    trp_place place = trp_place_key(parent, NULL);
    place.line = line;
    return place;
}

trp_place trp_place_item(const trp_place *parent, const char *key, size_t index) {
    trp_place place = trp_place_key(parent, key);
    place.has_index = true;
    place.index = index;
    return place;
}

static void say_list(sentence *said, const char *format, va_list arguments) {
    const size_t room = sizeof said->text - said->length;
    const int length = vsnprintf(said->text + said->length, room, format, arguments);
    said->length += TRP_MIN((size_t)TRP_MAX(length, 0), room - 1);
}

TRP_PRINTF(3) static void say(sentence *said, const char *separator, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_list(said, format, arguments);
    va_end(arguments);
    said->separator = separator;
}

static void say_place(sentence *said, const trp_place *place) {
    if (place->parent != NULL) {
        say_place(said, place->parent);
    }
    if (place->file != NULL) {
        say(said, ": ", "%.1000s", place->file);
    }
    if (place->line > 0) {
        say(said, ": ", "%sline %zu", said->separator, place->line);
    }
    if (place->key != NULL) {
        say(said, ".", "%s%.100s", said->separator, place->key);
    }
    if (place->has_index) {
        say(said, ".", "[%zu]", place->index);
    }
    if (place->name != NULL) {
        say(said, ": ", " \"%.200s\"", place->name);
    }
}

static void compose(sentence *said, const trp_place *place, const char *format, va_list arguments) {
    said->text[0] = '\0';
    said->length = 0;
    said->separator = "";
    say_place(said, place);
    say(said, "", "%s", said->length > 0 ? ": " : "");
    say_list(said, format, arguments);
}

// The host may keep every message, so they count as memory too.
static void report_list(const trp_place *place, trp_result result, const char *format, va_list arguments) {
    if (!place->loader->out_of_memory) {
        sentence said;
        compose(&said, place, format, arguments);
        deliver(place->loader, result, said.text);
        trp_loader_claim(place->loader, said.length, 1);
    }
}

const char *trp_report_fault(const trp_place *place, const char *format, ...) {
    sentence said;
    va_list arguments;
    va_start(arguments, format);
    compose(&said, place, format, arguments);
    va_end(arguments);
    deliver(place->loader, place->loader->options.check_images ? TRP_ERROR_UNSUPPORTED : TRP_OK, said.text);
    return trp_loader_copy(place->loader, said.text, said.length);
}

void trp_warn(const trp_place *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(place, TRP_OK, format, arguments);
    va_end(arguments);
}

void trp_complain(const trp_place *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(place, place->fault, format, arguments);
    va_end(arguments);
}

void trp_report(const trp_place *place, trp_result result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(place, result, format, arguments);
    va_end(arguments);
}

bool trp_place_check(const trp_place *place, trp_result result) {
    if (result != TRP_OK) {
        trp_report(place, result, "%s", trp_error_message());
    }
    return result == TRP_OK;
}
