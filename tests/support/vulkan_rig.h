// A Vulkan device with validation on, driven through device.h, whose driver calls can be counted and made to fail.
#ifndef SUPPORT_VULKAN_RIG_H
#define SUPPORT_VULKAN_RIG_H

#include "support/check.h"
#include "vulkan/owner.h"

enum { RIG_SIDE = 64, RIG_BATCHES = 1024 };

typedef struct vulkan_rig {
    trp_device *device;
    size_t timed_passes;
    double timed_seconds;
    const trp_device_ops *ops;
    trp_vk_core *core;
    trp_vk_functions real; ///< The driver's own functions, which the core's table then wraps.

    size_t host_blocks;     ///< Alive, from the allocator.
    size_t host_requests;   ///< Allocations so far.
    size_t driver_requests; ///< Driver calls so far that make something.
    size_t chances;         ///< Calls so far of either kind, and submissions: all that the rig can fail.
    size_t failing_chance;  ///< The one that fails, counted from 1.
    VkResult submit_result; ///< An error for every submission. A lost device fails waiting too.
    size_t messages;        ///< From validation.

    trp_texture *pages[RIG_BATCHES]; ///< One for each of the latest batches.
    size_t batches_made;

    trp_rgba picture[RIG_SIDE][RIG_SIDE]; ///< The latest rig_read().
} vulkan_rig;

extern vulkan_rig rig;

/// Concerns the instances made from now on.
void rig_validate_across_submissions(void);

/// Options that count allocations and validation messages in `rig`.
trp_device_options rig_options(void);

/// Points `rig` at a Vulkan device, and wraps its functions.
void rig_adopt(trp_device *device);

/// With this as GetFenceStatus, every frame stays in flight until the backend has to wait for it.
VKAPI_ATTR VkResult VKAPI_CALL rig_never_ready(VkDevice device, VkFence fence);

/// An entry for a cmocka test list. A validation message or a leak fails the test.
#define ON_RIG(test) cmocka_unit_test_setup_teardown(test, rig_open, rig_close)
int rig_open(void **state);
int rig_close(void **state);

/// `count` squares of `side` pixels, each the top left of `page`, at the positions that the test writes.
/// Free the batch also on failure.
trp_result rig_make_batch(trp_texture *page, uint32_t count, uint16_t side, trp_batch *batch);
void rig_free_batch(trp_batch *batch);

/// Sets that much of a texture, from its top left, to one colour.
trp_result rig_fill(trp_texture *texture, trp_size size, trp_rgba color);

/// Draws off screen over transparency, RIG_SIDE square.
trp_result rig_draw(const trp_batch *batches, size_t count);
trp_result rig_read(void);

/// The bytes of device memory that the backend holds.
size_t rig_device_bytes(void);

#define assert_rig_pixel(x, y, ...) assert_memory_equal(&rig.picture[y][x], &(__VA_ARGS__), sizeof(trp_rgba))

#endif
