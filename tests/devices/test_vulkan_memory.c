// How much device memory the backend holds, and of which kind.
#include "support/vulkan_rig.h"

enum { MIB = 1 << 20, MOST_STAGING = (TRP_VK_FRAMES_IN_FLIGHT + 1) * TRP_VK_CHUNKS_PER_FRAME * TRP_VK_CHUNK_BYTES };

static const trp_rgba red = {255, 0, 0, 255};
static const trp_size one_mib = {512, 512};

static trp_texture *filled_texture(trp_size size) {
    trp_texture *texture = NULL;
    assert_ok(rig.ops->create_texture(rig.device, size, 1, &texture));
    assert_ok(rig_fill(texture, size, red));
    return texture;
}

static void a_steady_frame_allocates_nothing(void **state) {
    (void)state;
    need_usual_limits();
    rig.core->vk.GetFenceStatus = rig_never_ready;
    enum { BLOCKS = 1200, BLOCK_ACTORS = 256 };
    static const trp_vec2 positions[BLOCK_ACTORS];
    trp_batch batch;
    assert_ok(rig_make_batch(filled_texture((trp_size){8, 8}), 1, 8, &batch));
    trp_buffer *stream = NULL;
    assert_ok(rig.ops->create_buffer(rig.device, TRP_STREAM_POSITION, sizeof positions * BLOCKS * 2, &stream));
    size_t requests = 0;
    for (int frame = 0; frame < 12; frame++) {
        requests = frame <= 6 ? rig.host_requests + rig.driver_requests : requests;
        for (size_t block = 0; block < BLOCKS; block++) {
            assert_ok(rig.ops->write_buffer(rig.device, stream, block * 2 * sizeof positions,
                                            (trp_bytes){positions, sizeof positions}));
        }
        assert_ok(rig_draw(&batch, 1));
    }
    assert_int_equal(rig.host_requests + rig.driver_requests, requests);
    rig.ops->destroy_buffer(rig.device, stream);
    rig.ops->destroy_texture(rig.device, batch.pages[0]);
    rig_free_batch(&batch);
}

static void loading_without_drawing_holds_bounded_memory(void **state) {
    (void)state;
    trp_texture *page = filled_texture(one_mib);
    for (int i = 0; i < 100; i++) {
        assert_ok(rig_fill(page, one_mib, red));
        rig.ops->destroy_texture(rig.device, filled_texture(one_mib));
        assert_in_range(rig_device_bytes(), MIB, MOST_STAGING + 8 * MIB);
    }
    rig.ops->destroy_texture(rig.device, page);
    assert_ok(rig.ops->finish(rig.device));
}

static void staging_memory_shrinks_after_a_burst(void **state) {
    (void)state;
    trp_texture *page = filled_texture(one_mib);
    for (int i = 0; i < 40; i++) {
        assert_ok(rig_fill(page, one_mib, red));
    }
    assert_true(rig_device_bytes() > (size_t)16 * MIB);
    for (int frame = 0; frame < TRP_SPARE_FRAMES + 8; frame++) {
        assert_ok(rig_fill(page, (trp_size){1, 1}, red));
        assert_ok(rig_draw(NULL, 0));
    }
    assert_in_range(rig_device_bytes(), MIB, 6 * MIB);
    rig.ops->destroy_texture(rig.device, page);
}

// Leaves a 4 MiB page destroyed while the frame that drew it seems to be in flight.
static void retire_a_page(void) {
    rig.core->vk.GetFenceStatus = rig_never_ready;
    trp_batch batch;
    assert_ok(rig_make_batch(filled_texture((trp_size){1024, 1024}), 1, 8, &batch));
    assert_ok(rig_draw(&batch, 1));
    rig.ops->destroy_texture(rig.device, batch.pages[0]);
    rig_free_batch(&batch);
}

static void a_retired_texture_comes_back_without_another_frame(void **state) {
    (void)state;
    trp_texture *kept = filled_texture((trp_size){1, 1});
    retire_a_page();
    const size_t held = rig_device_bytes();
    rig.core->vk.GetFenceStatus = rig.real.GetFenceStatus;
    assert_int_equal(rig.real.DeviceWaitIdle(rig.core->device), VK_SUCCESS);
    rig.ops->enter(rig.device);
    rig.ops->leave(rig.device);
    assert_true(rig_device_bytes() <= held - (size_t)4 * MIB);
    rig.ops->destroy_texture(rig.device, kept);
}

static void the_last_texture_takes_the_staging_memory_with_it(void **state) {
    (void)state;
    retire_a_page();
    assert_true(rig_device_bytes() < (size_t)2 * MIB);
}

static void small_textures_share_allocations(void **state) {
    (void)state;
    enum { COUNT = 1000 };
    rig.core->limits.maxMemoryAllocationCount = 40;
    static trp_texture *textures[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        assert_ok(rig.ops->create_texture(rig.device, (trp_size){16, 16}, 1, &textures[i]));
    }
    size_t large_count = 0;
    trp_texture *large[40];
    while (rig.ops->create_texture(rig.device, one_mib, 1, &large[large_count]) == TRP_OK) {
        assert_true(++large_count < COUNT_OF(large));
    }
    assert_contains(trp_error_message(), "as many objects as it can");
    for (size_t i = 0; i < COUNT + large_count; i++) {
        rig.ops->destroy_texture(rig.device, i < COUNT ? textures[i] : large[i - COUNT]);
    }
}

// A discrete card as the backend sees it, over the software device's single type of memory.
enum { PROTECTED_TYPE, CARD_TYPE, HOST_TYPE, CACHED_TYPE, TYPE_COUNT, CARD_ALIGNMENT = 4096 };
static struct {
    PFN_vkAllocateMemory allocate;
    bool full;
    size_t allocations[TYPE_COUNT];
} card;

static VKAPI_ATTR VkResult VKAPI_CALL card_allocate(VkDevice device, const VkMemoryAllocateInfo *info,
                                                    const VkAllocationCallbacks *host, VkDeviceMemory *memory) {
    if (card.full && info->memoryTypeIndex == CARD_TYPE) {
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    card.allocations[info->memoryTypeIndex]++;
    VkMemoryAllocateInfo real = *info;
    real.memoryTypeIndex = 0;
    return card.allocate(device, &real, host, memory);
}

static void raise_needs(VkMemoryRequirements *needs) {
    needs->alignment = CARD_ALIGNMENT;
    needs->memoryTypeBits = (1U << TYPE_COUNT) - 1;
}

static VKAPI_ATTR void VKAPI_CALL card_image_needs(VkDevice device, VkImage image, VkMemoryRequirements *needs) {
    rig.real.GetImageMemoryRequirements(device, image, needs);
    raise_needs(needs);
}

static VKAPI_ATTR void VKAPI_CALL card_buffer_needs(VkDevice device, VkBuffer buffer, VkMemoryRequirements *needs) {
    rig.real.GetBufferMemoryRequirements(device, buffer, needs);
    raise_needs(needs);
}

static void become_a_card(void) {
    const VkMemoryPropertyFlags mappable = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    rig.core->memory_types = (VkPhysicalDeviceMemoryProperties){
        .memoryTypeCount = TYPE_COUNT,
        .memoryTypes[PROTECTED_TYPE] = {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_PROTECTED_BIT, 0},
        .memoryTypes[CARD_TYPE] = {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0},
        .memoryTypes[HOST_TYPE] = {mappable, 1},
        .memoryTypes[CACHED_TYPE] = {mappable | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, 1},
        .memoryHeapCount = 2,
        .memoryHeaps = {{.size = 1U << 30}, {.size = 1U << 30}},
    };
    rig.core->limits.optimalBufferCopyOffsetAlignment = 256;
    card.allocate = rig.core->vk.AllocateMemory;
    rig.core->vk.AllocateMemory = card_allocate;
    rig.core->vk.GetImageMemoryRequirements = card_image_needs;
    rig.core->vk.GetBufferMemoryRequirements = card_buffer_needs;
}

static void memory_types_and_alignments_suit_a_discrete_card(void **state) {
    (void)state;
    need_usual_limits();
    if (rig.core->memory_types.memoryTypeCount > 1) {
        skip();
    }
    become_a_card();
    trp_batch batch;
    assert_ok(rig_make_batch(filled_texture((trp_size){3, 3}), 1, 3, &batch));
    trp_texture *second = filled_texture((trp_size){3, 3});
    assert_int_equal(rig.core->copies.items[rig.core->copies.count - 1].source_offset % 256, 0);
    assert_int_equal(second->storage.memory.offset, CARD_ALIGNMENT);
    assert_int_equal(batch.streams[TRP_STREAM_LOOK]->storage.memory.offset, CARD_ALIGNMENT);
    assert_true(batch.streams[TRP_STREAM_LOOK]->storage.memory.handle != second->storage.memory.handle);
    assert_memory_equal(card.allocations, ((size_t[TYPE_COUNT]){[CARD_TYPE] = 2}), sizeof card.allocations);

    rig.ops->destroy_texture(rig.device, second);
    second = filled_texture(one_mib);
    assert_int_equal(card.allocations[HOST_TYPE], 1);
    assert_ok(rig_draw(&batch, 1));
    assert_ok(rig_read());
    assert_rig_pixel(2, 2, red);
    assert_int_equal(card.allocations[CACHED_TYPE], 1);

    card.full = true;
    trp_texture *spilled = NULL;
    assert_ok(rig.ops->create_texture(rig.device, one_mib, 1, &spilled));
    assert_int_equal(card.allocations[HOST_TYPE], 2);
    assert_int_equal(card.allocations[PROTECTED_TYPE], 0);
    rig.ops->destroy_texture(rig.device, spilled);
    rig.ops->destroy_texture(rig.device, second);
    rig.ops->destroy_texture(rig.device, batch.pages[0]);
    rig_free_batch(&batch);
}

static void downloads_of_one_size_share_their_memory_and_other_sizes_do_not_pile_up(void **state) {
    (void)state;
    trp_texture *kept = NULL;
    assert_ok(rig.ops->create_target(rig.device, (trp_size){1, 1}, &kept));
    for (int32_t round = 0; round < 30; round++) {
        const trp_size size = {RIG_SIDE, round < 10 ? 1 : round};
        trp_texture *target = NULL;
        trp_download *download = NULL;
        assert_ok(rig.ops->create_target(rig.device, size, &target));
        const size_t requests = rig.driver_requests;
        assert_ok(rig.ops->create_download(rig.device, target, size, &download));
        assert_int_equal(rig.driver_requests > requests, round == 0 || round >= 10);
        assert_ok(rig.ops->read_download(rig.device, download, 60, &rig.picture[0][0].r));
        rig.ops->destroy_download(rig.device, download);
        rig.ops->destroy_texture(rig.device, target);
        assert_in_range(rig.core->spare_downloads.count, 1, TRP_SPARE_DOWNLOADS + 1);
    }
    rig.ops->destroy_texture(rig.device, kept);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_RIG(a_steady_frame_allocates_nothing),
        ON_RIG(loading_without_drawing_holds_bounded_memory),
        ON_RIG(staging_memory_shrinks_after_a_burst),
        ON_RIG(a_retired_texture_comes_back_without_another_frame),
        ON_RIG(the_last_texture_takes_the_staging_memory_with_it),
        ON_RIG(small_textures_share_allocations),
        ON_RIG(memory_types_and_alignments_suit_a_discrete_card),
        ON_RIG(downloads_of_one_size_share_their_memory_and_other_sizes_do_not_pile_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
