#include "support/spy.h"

#include "base/error.h"
#include "base/memory.h"
#include "platform/headless.h"
#include "support/check.h"
#include <stdlib.h>

// Real blocks, so that AddressSanitizer sees a leak, a second destroy or a use after one on any backend.
struct trp_texture {
    trp_texture *inner;
    trp_size size;
    uint32_t levels;
    bool is_target;
    size_t bytes;
};

struct trp_buffer {
    trp_buffer *inner;
    size_t bytes;
};

#define EXPECT(watcher, condition) expect(watcher, condition, #condition)

static void expect(spy *watcher, bool holds, const char *condition) {
    if (!holds) {
        print_error("the device expects %s\n", condition);
        watcher->faults++;
    }
}

static trp_result admit(spy *watcher) {
    const bool chosen = ++watcher->calls == watcher->fail_at;
    watcher->lost |= chosen && watcher->failure == TRP_ERROR_DEVICE_LOST;
    if (watcher->lost) {
        return TRP_FAIL(TRP_ERROR_DEVICE_LOST, "the spy's device is lost");
    }
    return chosen ? trp_error_set(watcher->failure, "the spy refused") : TRP_OK;
}

static void count_bytes(spy *watcher, size_t bytes) {
    watcher->bytes += bytes;
    watcher->peak_bytes = TRP_MAX(watcher->peak_bytes, watcher->bytes);
}

static void destroy(trp_device *device) {
    spy *watcher = (spy *)device;
    EXPECT(watcher,
           watcher->textures == 0 && watcher->buffers == 0 && watcher->downloads == 0 && watcher->shaders == 0);
    if (watcher->inner != watcher->borrowed) {
        watcher->inner->ops->destroy(watcher->inner);
    } else {
        // Its passes' tickets must come back while their renderer lives.
        EXPECT(watcher, watcher->inner->ops->finish(watcher->inner) == TRP_OK);
    }
    watcher->inner = NULL;
}

static void enter(trp_device *device) {
    trp_device *inner = ((spy *)device)->inner;
    if (inner->ops->enter != NULL) {
        inner->ops->enter(inner);
    }
}

static void leave(trp_device *device) {
    trp_device *inner = ((spy *)device)->inner;
    if (inner->ops->leave != NULL) {
        inner->ops->leave(inner);
    }
}

static trp_result add_texture(spy *watcher, trp_texture made, trp_texture **texture) {
    const trp_size size = made.size;
    trp_device *inner = watcher->inner;
    EXPECT(watcher, TRP_MAX(size.width, size.height) <= watcher->device.info.max_image_side);
    EXPECT(watcher, made.levels > 0 && (size.width | size.height) % (1 << (made.levels - 1)) == 0);
    TRP_TRY(admit(watcher));
    TRP_TRY(made.is_target ? inner->ops->create_target(inner, size, &made.inner)
                           : inner->ops->create_texture(inner, size, made.levels, &made.inner));
    for (uint32_t level = 0; level < made.levels; level++) {
        made.bytes += (size_t)(size.width >> level) * (size_t)(size.height >> level) * 4;
    }
    watcher->textures++;
    watcher->texture_bytes += made.bytes;
    count_bytes(watcher, made.bytes);
    *texture = trp_duplicate(&(trp_allocator){0}, &made, sizeof made);
    return TRP_OK;
}

static trp_result create_texture(trp_device *device, trp_size size, uint32_t levels, trp_texture **texture) {
    return add_texture((spy *)device, (trp_texture){.size = size, .levels = levels}, texture);
}

static trp_result create_target(trp_device *device, trp_size size, trp_texture **texture) {
    return add_texture((spy *)device, (trp_texture){.size = size, .levels = 1, .is_target = true}, texture);
}

static void destroy_texture(trp_device *device, trp_texture *texture) {
    spy *watcher = (spy *)device;
    if (watcher->before_texture_dies != NULL) {
        watcher->before_texture_dies(watcher->context);
    }
    watcher->inner->ops->destroy_texture(watcher->inner, texture->inner);
    watcher->textures--;
    watcher->texture_bytes -= texture->bytes;
    watcher->bytes -= texture->bytes;
    free(texture);
}

static trp_result write_texture(trp_device *device, trp_texture *texture, uint32_t level, trp_point corner,
                                const trp_pixels *pixels) {
    spy *watcher = (spy *)device;
    EXPECT(watcher, level < texture->levels && corner.x >= 0 && corner.y >= 0);
    EXPECT(watcher, corner.x + pixels->width <= texture->size.width >> level);
    EXPECT(watcher, corner.y + pixels->height <= texture->size.height >> level);
    EXPECT(watcher, pixels->stride >= (size_t)pixels->width * 4 && pixels->stride % 4 == 0);
    TRP_TRY(admit(watcher));
    watcher->written_texture_bytes += (size_t)pixels->width * (size_t)pixels->height * 4;
    return watcher->inner->ops->write_texture(watcher->inner, texture->inner, level, corner, pixels);
}

static trp_result create_buffer(trp_device *device, trp_stream stream, size_t bytes, trp_buffer **buffer) {
    spy *watcher = (spy *)device;
    EXPECT(watcher, bytes > 0 && bytes <= (size_t)device->max_buffer_texels * 16);
    TRP_TRY(admit(watcher));
    trp_buffer made = {.bytes = bytes};
    TRP_TRY(watcher->inner->ops->create_buffer(watcher->inner, stream, bytes, &made.inner));
    watcher->buffers++;
    count_bytes(watcher, bytes);
    *buffer = trp_duplicate(&(trp_allocator){0}, &made, sizeof made);
    return TRP_OK;
}

static void destroy_buffer(trp_device *device, trp_buffer *buffer) {
    spy *watcher = (spy *)device;
    watcher->inner->ops->destroy_buffer(watcher->inner, buffer->inner);
    watcher->buffers--;
    watcher->bytes -= buffer->bytes;
    free(buffer);
}

static trp_result write_buffer(trp_device *device, trp_buffer *buffer, size_t offset, trp_bytes bytes) {
    spy *watcher = (spy *)device;
    EXPECT(watcher, offset + bytes.size <= buffer->bytes);
    TRP_TRY(admit(watcher));
    watcher->buffer_writes++;
    return watcher->inner->ops->write_buffer(watcher->inner, buffer->inner, offset, bytes);
}

static trp_buffer *inner_of(const trp_buffer *buffer) {
    return buffer != NULL ? buffer->inner : NULL;
}

// `pages` has room for the batch's.
static trp_batch unwrapped(spy *watcher, const trp_pass *pass, trp_batch batch, trp_texture **pages) {
    for (size_t i = 0; i < TRP_STREAM_COUNT; i++) {
        batch.streams[i] = inner_of(batch.streams[i]);
    }
    const size_t end = (size_t)batch.constants.first + batch.constants.count;
    EXPECT(watcher, batch.sort.keys == TRP_SORT_NONE || end <= watcher->device.most_sorted);
    batch.sort = (trp_sort){batch.sort.keys, batch.sort.layer, inner_of(batch.sort.depths), inner_of(batch.sort.sorted),
                            inner_of(batch.sort.scratch)};
    EXPECT(watcher, (batch.effect != NULL) == ((batch.features & TRP_FEATURE_EFFECT) != 0));
    EXPECT(watcher, batch.page_count <= (batch.effect != NULL ? TRP_PAGE_SLOTS : watcher->device.page_slots));
    for (size_t i = 0; i < batch.page_count; i++) {
        EXPECT(watcher, (batch.pages[i] == NULL) == (batch.pages[0] == NULL));
        EXPECT(watcher, pass->target == NULL || batch.pages[i] != pass->target);
        pages[i] = batch.pages[i] != NULL ? batch.pages[i]->inner : NULL;
    }
    batch.pages = pages;
    return batch;
}

static void take_counts(spy *watcher) {
    watcher->device.compiles = watcher->inner->compiles;
    watcher->device.general_calls = watcher->inner->general_calls;
    watcher->device.sorter_is_compiled = watcher->inner->sorter_is_compiled;
    watcher->device.hidden = watcher->inner->hidden;
}

static trp_result draw(trp_device *device, const trp_pass *pass) {
    spy *watcher = (spy *)device;
    EXPECT(watcher, pass->size.width > 0 && pass->size.height > 0);
    EXPECT(watcher, TRP_MAX(pass->size.width, pass->size.height) <= device->max_target_side);
    EXPECT(watcher, (pass->destination == TRP_TO_TARGET) == (pass->target != NULL && pass->target->is_target));
    TRP_TRY(admit(watcher));
    trp_batch *batches = calloc(pass->batch_count + 1, sizeof *batches);
    trp_texture **pages = calloc((pass->batch_count + 1) * device->page_slots, sizeof(trp_texture *));
    for (size_t i = 0; i < pass->batch_count; i++) {
        batches[i] = unwrapped(watcher, pass, pass->batches[i], pages + i * device->page_slots);
    }
    trp_pass inner_pass = *pass;
    inner_pass.target = pass->target != NULL ? pass->target->inner : NULL;
    inner_pass.batches = batches;
    const trp_result result = watcher->inner->ops->draw(watcher->inner, &inner_pass);
    free(batches);
    free(pages);
    watcher->passes++;
    take_counts(watcher);
    return result;
}

static trp_result read_pass(trp_device *device, uint8_t *rgba, size_t stride) {
    spy *watcher = (spy *)device;
    watcher->waits++;
    TRP_TRY(admit(watcher));
    return watcher->inner->ops->read(watcher->inner, rgba, stride);
}

static trp_result finish(trp_device *device) {
    spy *watcher = (spy *)device;
    watcher->waits++;
    TRP_TRY(admit(watcher));
    return watcher->inner->ops->finish(watcher->inner);
}

static trp_result create_download(trp_device *device, trp_texture *target, trp_size size, trp_download **download) {
    spy *watcher = (spy *)device;
    EXPECT(watcher, target->is_target && size.width == target->size.width && size.height == target->size.height);
    TRP_TRY(admit(watcher));
    TRP_TRY(watcher->inner->ops->create_download(watcher->inner, target->inner, size, download));
    watcher->downloads++;
    return TRP_OK;
}

static void destroy_download(trp_device *device, trp_download *download) {
    spy *watcher = (spy *)device;
    watcher->inner->ops->destroy_download(watcher->inner, download);
    watcher->downloads--;
}

static trp_result read_download(trp_device *device, trp_download *download, double seconds, uint8_t *rgba) {
    spy *watcher = (spy *)device;
    watcher->waits += seconds > 0;
    TRP_TRY(admit(watcher));
    return watcher->inner->ops->read_download(watcher->inner, download, seconds, rgba);
}

static trp_result create_shader(trp_device *device, const trp_effect_desc *desc, trp_shader **shader) {
    spy *watcher = (spy *)device;
    TRP_TRY(admit(watcher));
    TRP_TRY(watcher->inner->ops->create_shader(watcher->inner, desc, shader));
    watcher->shaders++;
    take_counts(watcher);
    return TRP_OK;
}

static void destroy_shader(trp_device *device, trp_shader *shader) {
    spy *watcher = (spy *)device;
    watcher->inner->ops->destroy_shader(watcher->inner, shader);
    watcher->shaders--;
}

static trp_result compile(trp_device *device, trp_features features, trp_shader *effect) {
    spy *watcher = (spy *)device;
    TRP_TRY(admit(watcher));
    const trp_result result =
        watcher->inner->ops->compile != NULL ? watcher->inner->ops->compile(watcher->inner, features, effect) : TRP_OK;
    take_counts(watcher);
    return result;
}

// A borrowed device has another allocator than the renderer's, which the cache is in.
static trp_result save_cache(trp_device *device, trp_byte_array *cache) {
    spy *watcher = (spy *)device;
    EXPECT(watcher, watcher->inner != watcher->borrowed);
    TRP_TRY(admit(watcher));
    return watcher->inner->ops->save_cache != NULL ? watcher->inner->ops->save_cache(watcher->inner, cache) : TRP_OK;
}

static trp_result load_cache(trp_device *device, trp_bytes cache) {
    spy *watcher = (spy *)device;
    TRP_TRY(admit(watcher));
    return watcher->inner->ops->load_cache != NULL ? watcher->inner->ops->load_cache(watcher->inner, cache) : TRP_OK;
}

static trp_result compile_sorter(trp_device *device, bool waits) {
    spy *watcher = (spy *)device;
    TRP_TRY(admit(watcher));
    const trp_result result = watcher->inner->ops->compile_sorter(watcher->inner, waits);
    take_counts(watcher);
    return result;
}

static trp_result open_spy(void *context, trp_backend backend, const trp_device_options *options, trp_device **device) {
    static const trp_device_ops ops = {
        destroy,          enter,         leave,         create_texture, destroy_texture, write_texture, create_buffer,
        destroy_buffer,   write_buffer,  draw,          read_pass,      finish,          create_target, create_download,
        destroy_download, read_download, create_shader, destroy_shader, compile,         save_cache,    load_cache,
        compile_sorter,
    };
    spy *watcher = context;
    EXPECT(watcher, watcher->inner == NULL);
    if (watcher->unplugged) {
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "the spy is unplugged");
    }
    trp_device *inner = watcher->borrowed;
    if (inner == NULL) {
        TRP_TRY(trp_headless_open(NULL, backend, options, &inner));
    }
    watcher->inner = inner;
    watcher->lost = false;
    watcher->opens++;
    trp_device *outer = &watcher->device;
    *outer = *inner;
    outer->ops = &ops;
    outer->info.max_image_side = watcher->max_image_side > 0 ? watcher->max_image_side : inner->info.max_image_side;
    outer->max_target_side = watcher->max_target_side > 0 ? watcher->max_target_side : inner->max_target_side;
    outer->max_buffer_texels = watcher->max_buffer_texels > 0 ? watcher->max_buffer_texels : inner->max_buffer_texels;
    outer->most_sorted = TRP_MIN(inner->most_sorted, outer->max_buffer_texels / 2);
    outer->info.software &= !watcher->poses_as_hardware;
    outer->page_slots = watcher->page_slots > 0 ? watcher->page_slots : inner->page_slots;
    outer->subpixel_bits = watcher->subpixel_bits > 0 ? watcher->subpixel_bits : inner->subpixel_bits;
    *device = outer;
    return TRP_OK;
}

trp_device_opener spy_opener(spy *watcher) {
    return (trp_device_opener){open_spy, watcher};
}
