#include "support/vulkan_rig.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ALLOCATIONS = 4096 };

vulkan_rig rig;

static struct {
    VkDeviceMemory handle;
    size_t bytes;
} allocations[MOST_ALLOCATIONS];
static size_t allocation_count;

static bool fails_now(void) {
    return ++rig.chances == rig.failing_chance;
}

static void *reallocate(void *context, void *block, size_t size) {
    (void)context;
    if (size == 0) {
        rig.host_blocks--;
        free(block);
        return NULL;
    }
    rig.host_requests++;
    if (fails_now()) {
        return NULL;
    }
    rig.host_blocks += block == NULL;
    return realloc(block, size);
}

static void report(void *context, const char *message) {
    (void)context;
    print_error("validation: %s\n", message);
    rig.messages++;
}

void rig_validate_across_submissions(void) {
#if VK_HEADER_VERSION < 280
    // Older layers look for hazards between one submission and the next only when asked.
    setenv("VK_LAYER_ENABLES", "VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT", 0);
#endif
}

trp_device_options rig_options(void) {
    rig_validate_across_submissions();
    return (trp_device_options){
        .allocator.reallocate = reallocate, .validation.report = report, .variants = TRP_VARIANTS_INLINE};
}

// A failed call may leave anything in its output, so these leave rubbish.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define WRAP_CREATE(name)                                                                                              \
    static VKAPI_ATTR VkResult VKAPI_CALL create_##name(VkDevice device, const Vk##name##CreateInfo *info,             \
                                                        const VkAllocationCallbacks *host, Vk##name *made) {           \
        rig.driver_requests++;                                                                                         \
        memset(made, 0xab, sizeof *made);                                                                              \
        return fails_now() ? VK_ERROR_OUT_OF_DEVICE_MEMORY : rig.real.Create##name(device, info, host, made);          \
    }
// NOLINTEND(bugprone-macro-parentheses)
#define INSTALL_CREATE(name) rig.core->vk.Create##name = create_##name;
// clang-format off
#define CREATED_KINDS(X) \
    X(Buffer) X(BufferView) X(DescriptorPool) X(Framebuffer) X(Image) X(ImageView) X(QueryPool) X(RenderPass) \
    X(Semaphore) X(ShaderModule)
// clang-format on

CREATED_KINDS(WRAP_CREATE)

static VKAPI_ATTR VkResult VKAPI_CALL allocate_memory(VkDevice device, const VkMemoryAllocateInfo *info,
                                                      const VkAllocationCallbacks *host, VkDeviceMemory *memory) {
    rig.driver_requests++;
    if (fails_now()) {
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    assert_true(allocation_count < MOST_ALLOCATIONS);
    assert_int_equal(rig.real.AllocateMemory(device, info, host, memory), VK_SUCCESS);
    allocations[allocation_count].handle = *memory;
    allocations[allocation_count++].bytes = info->allocationSize;
    return VK_SUCCESS;
}

static VKAPI_ATTR void VKAPI_CALL free_memory(VkDevice device, VkDeviceMemory memory,
                                              const VkAllocationCallbacks *host) {
    for (size_t i = 0; i < allocation_count; i++) {
        if (allocations[i].handle == memory) {
            allocations[i] = allocations[--allocation_count];
        }
    }
    rig.real.FreeMemory(device, memory, host);
}

static VKAPI_ATTR VkResult VKAPI_CALL map_memory(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset,
                                                 VkDeviceSize size, VkMemoryMapFlags flags, void **mapped) {
    return fails_now() ? VK_ERROR_MEMORY_MAP_FAILED : rig.real.MapMemory(device, memory, offset, size, flags, mapped);
}

static VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, uint32_t count, const VkSubmitInfo *info, VkFence fence) {
    if (rig.submit_result != VK_SUCCESS) {
        return rig.submit_result;
    }
    return fails_now() ? VK_ERROR_OUT_OF_HOST_MEMORY : rig.real.QueueSubmit(queue, count, info, fence);
}

static VKAPI_ATTR VkResult VKAPI_CALL wait_for_fences(VkDevice device, uint32_t count, const VkFence *fences,
                                                      VkBool32 all, uint64_t timeout) {
    return rig.submit_result == VK_ERROR_DEVICE_LOST ? VK_ERROR_DEVICE_LOST
                                                     : rig.real.WaitForFences(device, count, fences, all, timeout);
}

VKAPI_ATTR VkResult VKAPI_CALL rig_never_ready(VkDevice device, VkFence fence) {
    (void)device;
    (void)fence;
    return VK_NOT_READY;
}

void rig_adopt(trp_device *device) {
    rig.device = device;
    rig.ops = device->ops;
    rig.core = &((trp_vk_owner *)device)->core;
    rig.real = rig.core->vk;
    CREATED_KINDS(INSTALL_CREATE)
    rig.core->vk.AllocateMemory = allocate_memory;
    rig.core->vk.FreeMemory = free_memory;
    rig.core->vk.MapMemory = map_memory;
    rig.core->vk.QueueSubmit = submit;
    rig.core->vk.WaitForFences = wait_for_fences;
    allocation_count = 0;
}

int rig_open(void **state) {
    (void)state;
    rig = (vulkan_rig){0};
    const trp_device_options options = rig_options();
    trp_device *device = NULL;
    assert_ok(trp_vulkan_open(NULL, &options, &device));
    rig_adopt(device);
    return 0;
}

int rig_close(void **state) {
    (void)state;
    rig.ops->destroy(rig.device);
    return rig.messages == 0 && rig.host_blocks == 0 && allocation_count == 0 ? 0 : -1;
}

size_t rig_device_bytes(void) {
    size_t total = 0;
    for (size_t i = 0; i < allocation_count; i++) {
        total += allocations[i].bytes;
    }
    return total;
}

static trp_result make_stream(trp_batch *batch, trp_stream stream, size_t count, trp_bytes element) {
    TRP_TRY(rig.ops->create_buffer(rig.device, stream, count * element.size, &batch->streams[stream]));
    for (size_t i = 0; i < count; i++) {
        TRP_TRY(rig.ops->write_buffer(rig.device, batch->streams[stream], i * element.size, element));
    }
    return TRP_OK;
}

trp_result rig_make_batch(trp_texture *page, uint32_t count, uint16_t side, trp_batch *batch) {
    trp_texture **pages = &rig.pages[rig.batches_made++ % RIG_BATCHES];
    *batch = (trp_batch){.instances = 1, .scissor = {0, 0, RIG_SIDE, RIG_SIDE}, .pages = pages, .page_count = 1};
    pages[0] = page;
    batch->constants = (trp_gpu_constants){
        .mapping.view = {1, 0, 0, 1},
        .count = count,
        .instance_quads = (uint16_t)count,
        .slot_mask = TRP_PAGE_SLOTS - 1,
    };
    const trp_vec2 position = {0};
    const trp_gpu_look look = {.tint = {255, 255, 255}, .opacity = 255, .steps_and_layer = 1};
    const trp_gpu_frame frame = {.width = side, .height = side, .unit = 1, .size = {side, side}};
    TRP_TRY(make_stream(batch, TRP_STREAM_POSITION, count, (trp_bytes){&position, sizeof position}));
    TRP_TRY(make_stream(batch, TRP_STREAM_LOOK, count, (trp_bytes){&look, sizeof look}));
    return make_stream(batch, TRP_STREAM_FRAME, 1, (trp_bytes){&frame, sizeof frame});
}

void rig_free_batch(trp_batch *batch) {
    for (size_t i = 0; i < TRP_STREAM_COUNT; i++) {
        if (batch->streams[i] != NULL) {
            rig.ops->destroy_buffer(rig.device, batch->streams[i]);
        }
    }
    *batch = (trp_batch){0};
}

trp_result rig_fill(trp_texture *texture, trp_size size, trp_rgba color) {
    const size_t row_bytes = (size_t)size.width * sizeof color;
    uint8_t *rgba = malloc(row_bytes * (size_t)size.height);
    assert_non_null(rgba);
    for (size_t offset = 0; offset < row_bytes; offset += sizeof color) {
        memcpy(rgba + offset, &color, sizeof color);
    }
    for (size_t row = 1; row < (size_t)size.height; row++) {
        memcpy(rgba + row * row_bytes, rgba, row_bytes);
    }
    const trp_pixels pixels = {rgba, size.width, size.height, row_bytes};
    const trp_result result = rig.ops->write_texture(rig.device, texture, 0, (trp_point){0}, &pixels);
    free(rgba);
    return result;
}

static void add_span(void *context, const trp_timed_span *span) {
    (void)context;
    rig.timed_seconds += span->seconds;
    rig.timed_passes += span->ends_pass;
}

trp_result rig_draw(const trp_batch *batches, size_t count) {
    const trp_pass pass = {
        .size = {RIG_SIDE, RIG_SIDE}, .batches = batches, .batch_count = count, .ticket.report = add_span};
    return rig.ops->draw(rig.device, &pass);
}

trp_result rig_read(void) {
    return rig.ops->read(rig.device, (uint8_t *)rig.picture, sizeof rig.picture[0]);
}
