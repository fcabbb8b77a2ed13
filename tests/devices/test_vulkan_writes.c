// Writes and passes reach the device whole and in order.
#include "support/vulkan_rig.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const trp_rgba red = {255, 0, 0, 255};
static const trp_rgba blue = {0, 0, 255, 255};
static const trp_rgba nothing = {0};
static const trp_size whole = {RIG_SIDE, RIG_SIDE};

static int32_t random_below(uint32_t *seed, int32_t bound) {
    *seed = *seed * 1664525U + 1013904223U;
    return (int32_t)((*seed >> 8) % (uint32_t)bound);
}

static trp_texture *filled_texture(trp_size size, trp_rgba color) {
    trp_texture *texture = NULL;
    assert_ok(rig.ops->create_texture(rig.device, size, 1, &texture));
    assert_ok(rig_fill(texture, size, color));
    return texture;
}

static void capture(const trp_batch *batches, size_t count) {
    assert_ok(rig_draw(batches, count));
    assert_ok(rig_read());
}

static void tear_down(trp_batch *batch) {
    rig.ops->destroy_texture(rig.device, batch->pages[0]);
    rig_free_batch(batch);
}

static void overlapping_texture_writes_keep_their_order(void **state) {
    (void)state;
    static trp_rgba model[RIG_SIDE][RIG_SIDE];
    trp_batch batch;
    assert_ok(rig_make_batch(filled_texture(whole, nothing), 1, RIG_SIDE, &batch));
    uint32_t seed = 1;
    for (int step = 1; step <= 600; step++) {
        const trp_point corner = {random_below(&seed, RIG_SIDE - 8), random_below(&seed, RIG_SIDE - 8)};
        const trp_size size = {1 + random_below(&seed, 9), 1 + random_below(&seed, 9)};
        for (int32_t y = corner.y; y < corner.y + size.height; y++) {
            for (int32_t x = corner.x; x < corner.x + size.width; x++) {
                model[y][x] = (trp_rgba){(uint8_t)step, (uint8_t)x, (uint8_t)y, 255};
            }
        }
        const trp_pixels pixels = {&model[corner.y][corner.x].r, size.width, size.height, sizeof model[0]};
        assert_ok(rig.ops->write_texture(rig.device, batch.pages[0], 0, corner, &pixels));
        if (step % 50 == 0) {
            assert_ok(rig_draw(&batch, 1));
        }
    }
    assert_ok(rig_read());
    assert_memory_equal(rig.picture, model, sizeof model);
    tear_down(&batch);
}

static void overlapping_buffer_writes_keep_their_order(void **state) {
    (void)state;
    enum { COUNT = RIG_SIDE * RIG_SIDE };
    static trp_gpu_look looks[COUNT];
    trp_batch batch;
    assert_ok(rig_make_batch(filled_texture((trp_size){1, 1}, (trp_rgba){255, 255, 255, 255}), COUNT, 1, &batch));
    for (size_t i = 0; i < COUNT; i++) {
        const trp_vec2 position = {(float)(i % RIG_SIDE), (float)(int)(i / RIG_SIDE)};
        assert_ok(rig.ops->write_buffer(rig.device, batch.streams[TRP_STREAM_POSITION], i * sizeof position,
                                        (trp_bytes){&position, sizeof position}));
        looks[i].tint = (trp_rgb){255, 255, 255};
    }
    uint32_t seed = 2;
    for (int step = 1; step <= 3000; step++) {
        const size_t first = (size_t)random_below(&seed, COUNT - 8);
        const size_t count = 1 + (size_t)random_below(&seed, 8);
        for (size_t i = first; i < first + count; i++) {
            looks[i] = (trp_gpu_look){.tint = {(uint8_t)step, (uint8_t)(step >> 8), (uint8_t)i}, .opacity = 255};
        }
        assert_ok(rig.ops->write_buffer(rig.device, batch.streams[TRP_STREAM_LOOK], first * sizeof *looks,
                                        (trp_bytes){&looks[first], count * sizeof *looks}));
        if (step % 1000 == 0) {
            assert_ok(rig_draw(&batch, 1));
        }
    }
    assert_ok(rig_read());
    for (size_t i = 0; i < COUNT; i++) {
        assert_memory_equal(&rig.picture[i / RIG_SIDE][i % RIG_SIDE], &looks[i].tint, sizeof(trp_rgb));
    }
    tear_down(&batch);
}

static void a_write_is_seen_by_later_passes_only(void **state) {
    (void)state;
    trp_batch batch;
    assert_ok(rig_make_batch(filled_texture(whole, red), 1, 8, &batch));
    assert_ok(rig_draw(&batch, 1));
    assert_ok(rig_fill(batch.pages[0], whole, blue));
    assert_ok(rig_read());
    assert_rig_pixel(7, 7, red);
    assert_rig_pixel(8, 7, nothing);
    capture(&batch, 1);
    assert_rig_pixel(7, 7, blue);
    tear_down(&batch);
}

static void a_write_is_not_merged_into_one_that_is_recorded(void **state) {
    (void)state;
    trp_vk_owner *owner = (trp_vk_owner *)rig.device;
    trp_batch batch;
    assert_ok(rig_make_batch(filled_texture(whole, red), 2, 1, &batch));
    trp_buffer *positions = batch.streams[TRP_STREAM_POSITION];
    const trp_bytes moved = {&(trp_vec2){4, 0}, sizeof(trp_vec2)};
    assert_ok(rig.ops->write_buffer(rig.device, positions, 0, moved));
    assert_ok(trp_vk_begin_frame(owner, false));
    trp_vk_record_transfers(rig.core);
    assert_ok(rig.ops->write_buffer(rig.device, positions, moved.size, moved));
    assert_ok(trp_vk_submit_frame(owner, VK_NULL_HANDLE, VK_NULL_HANDLE));
    capture(&batch, 1);
    assert_rig_pixel(0, 0, nothing);
    assert_rig_pixel(4, 0, red);
    tear_down(&batch);
}

static void a_write_larger_than_staging_memory_arrives_whole(void **state) {
    (void)state;
    enum { SIDE = 2100 };
    uint32_t(*texels)[SIDE] = malloc(sizeof(uint32_t[SIDE][SIDE]));
    assert_non_null(texels);
    assert_true(sizeof(uint32_t[SIDE][SIDE]) > (size_t)TRP_VK_CHUNKS_PER_FRAME * TRP_VK_CHUNK_BYTES);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        texels[i / SIDE][i % SIDE] = 0xff000000U | i;
    }
    trp_texture *page = NULL;
    assert_ok(rig.ops->create_texture(rig.device, (trp_size){SIDE, SIDE}, 1, &page));
    const trp_pixels pixels = {(const uint8_t *)texels, SIDE, SIDE, sizeof texels[0]};
    assert_ok(rig.ops->write_texture(rig.device, page, 0, (trp_point){0}, &pixels));
    trp_batch batch;
    assert_ok(rig_make_batch(page, 1, SIDE, &batch));
    for (size_t corner = 0; corner + RIG_SIDE <= SIDE; corner += RIG_SIDE) {
        batch.constants.mapping.offset = (trp_vec2){-(float)corner, -(float)corner};
        capture(&batch, 1);
        for (size_t row = 0; row < RIG_SIDE; row++) {
            assert_memory_equal(rig.picture[row], &texels[corner + row][corner], sizeof rig.picture[row]);
        }
    }
    free(texels);
    tear_down(&batch);
}

static void what_a_frame_in_flight_uses_may_be_destroyed(void **state) {
    (void)state;
    trp_texture *kept = filled_texture(whole, nothing);
    for (uint8_t round = 0; round < 30; round++) {
        trp_batch batch;
        assert_ok(rig_make_batch(filled_texture(whole, (trp_rgba){round, 0, 0, 255}), 1, 8, &batch));
        assert_ok(rig_draw(&batch, 1));
        assert_ok(rig_fill(batch.pages[0], whole, blue));
        tear_down(&batch);
    }
    assert_ok(rig_read());
    assert_rig_pixel(0, 0, (trp_rgba){29, 0, 0, 255});
    rig.ops->destroy_texture(rig.device, kept);
}

static void each_batch_draws_with_its_own_page(void **state) {
    (void)state;
    trp_batch batches[RIG_SIDE];
    for (int i = 0; i < RIG_SIDE; i++) {
        assert_ok(
            rig_make_batch(filled_texture((trp_size){1, 1}, (trp_rgba){(uint8_t)i, 0, 0, 255}), 1, 1, &batches[i]));
        batches[i].constants.mapping.offset.x = (float)i;
        batches[i].features = i % 2 == 0 ? 0 : TRP_FEATURE_PAGES_2;
    }
    capture(batches, RIG_SIDE);
    for (int i = 0; i < RIG_SIDE; i++) {
        assert_rig_pixel(i, 0, (trp_rgba){(uint8_t)i, 0, 0, 255});
        tear_down(&batches[i]);
    }
}

static void each_equation_blends_as_it_is_defined(void **state) {
    (void)state;
    // Source (0.2, 0.4, 0, 0.4) on destination (0.8, 0.2, 0.4, 0.8).
    static const int expected[TRP_EQUATION_COUNT][4] = {
        [TRP_EQUATION_OVER] = {173, 133, 61, 224},
        [TRP_EQUATION_MULTIPLY] = {163, 51, 61, 204},
        [TRP_EQUATION_SCREEN] = {214, 133, 102, 224},
    };
    trp_batch batch;
    assert_ok(rig_make_batch(filled_texture(whole, (trp_rgba){51, 102, 0, 102}), 1, 8, &batch));
    const trp_pass pass = {.size = whole, .clear = {0.8F, 0.2F, 0.4F, 0.8F}, .batches = &batch, .batch_count = 1};
    for (batch.equation = 0; batch.equation < TRP_EQUATION_COUNT; batch.equation++) {
        assert_ok(rig.ops->draw(rig.device, &pass));
        assert_ok(rig_read());
        for (size_t channel = 0; channel < 4; channel++) {
            assert_true(abs(((const uint8_t *)rig.picture)[channel] - expected[batch.equation][channel]) <= 1);
        }
    }
    tear_down(&batch);
}

static trp_result draw_into(trp_texture *target, const trp_batch *batch) {
    const trp_pass pass = {
        .size = whole, .destination = TRP_TO_TARGET, .target = target, .batches = batch, .batch_count = 1};
    return rig.ops->draw(rig.device, &pass);
}

static size_t waits;

static VKAPI_ATTR VkResult VKAPI_CALL count_waits(VkDevice device, uint32_t count, const VkFence *fences, VkBool32 all,
                                                  uint64_t timeout) {
    waits++;
    return timeout < UINT64_MAX ? VK_TIMEOUT : rig.real.WaitForFences(device, count, fences, all, timeout);
}

// Each pass shows the target of the one before.
static void passes_into_targets_and_downloads_do_not_stall(void **state) {
    (void)state;
    enum { TARGETS = 4 };
    trp_texture *textures[TARGETS + 1] = {filled_texture(whole, red)};
    trp_download *downloads[TRP_VK_FRAMES_IN_FLIGHT];
    trp_batch batch;
    assert_ok(rig_make_batch(NULL, 1, 8, &batch));
    for (size_t i = 1; i <= TARGETS; i++) {
        assert_ok(rig.ops->create_target(rig.device, whole, &textures[i]));
    }
    rig.core->vk.GetFenceStatus = rig_never_ready;
    rig.core->vk.WaitForFences = count_waits;
    for (size_t frame = 0; frame < TRP_VK_FRAMES_IN_FLIGHT; frame++) {
        for (size_t i = 0; i <= TARGETS; i++) {
            batch.pages = &textures[i];
            assert_ok(i < TARGETS ? draw_into(textures[i + 1], &batch) : rig_draw(&batch, 1));
        }
        assert_ok(rig.ops->create_download(rig.device, textures[TARGETS], whole, &downloads[frame]));
        assert_ok(rig_fill(textures[0], whole, blue));
    }
    assert_int_equal(waits, 0);
    // One frame more than may be in flight does wait.
    assert_ok(rig_draw(&batch, 1));
    assert_true(waits > 0);
    for (size_t frame = 0; frame < TRP_VK_FRAMES_IN_FLIGHT; frame++) {
        assert_fails(rig.ops->read_download(rig.device, downloads[frame], 0.5, &rig.picture[0][0].r), TRP_ERROR_TIMEOUT,
                     "not arrived");
        assert_ok(rig.ops->read_download(rig.device, downloads[frame], INFINITY, &rig.picture[0][0].r));
        assert_rig_pixel(7, 7, *(frame == 0 ? &red : &blue));
        assert_rig_pixel(7, 8, nothing);
        rig.ops->destroy_download(rig.device, downloads[frame]);
    }
    for (size_t i = 0; i <= TARGETS; i++) {
        rig.ops->destroy_texture(rig.device, textures[i]);
    }
    rig_free_batch(&batch);
}

static void device_time_is_known_once_a_pass_is_over(void **state) {
    (void)state;
    assert_ok(rig.ops->finish(rig.device));
    assert_int_equal(rig.timed_passes, 0);
    assert_ok(rig_draw(NULL, 0));
    assert_ok(rig.ops->finish(rig.device));
    assert_int_equal(rig.timed_passes, 1);
}

static VKAPI_ATTR VkResult VKAPI_CALL wrapped_ticks(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count,
                                                    size_t size, void *data, VkDeviceSize stride,
                                                    VkQueryResultFlags flags) {
    assert_int_equal(flags & VK_QUERY_RESULT_WAIT_BIT, 0);
    const VkResult result = rig.real.GetQueryPoolResults(device, pool, first, count, size, data, stride, flags);
    const uint64_t ticks[] = {(UINT64_C(1) << 36) - 400, 100, 5000, 5500};
    assert_int_equal(count, COUNT_OF(ticks));
    memcpy(data, ticks, sizeof ticks);
    return result;
}

static void device_time_honours_the_counters_bits_and_period(void **state) {
    (void)state;
    rig.core->timestamp_bits = 36;
    rig.core->limits.timestampPeriod = 80;
    rig.core->vk.GetQueryPoolResults = wrapped_ticks;
    assert_ok(rig_draw(NULL, 0));
    assert_ok(rig.ops->finish(rig.device));
    assert_int_equal(llround(rig.timed_seconds * 1e9), 80000);
}

static VKAPI_ATTR VkResult VKAPI_CALL refuse_pool(VkDevice device, const VkQueryPoolCreateInfo *info,
                                                  const VkAllocationCallbacks *callbacks, VkQueryPool *pool) {
    (void)device;
    (void)info;
    (void)callbacks;
    *pool = VK_NULL_HANDLE;
    rig.driver_requests++;
    return VK_ERROR_INITIALIZATION_FAILED;
}

static void a_device_without_timestamps_or_pools_draws_untimed(void **state) {
    (void)state;
    rig.core->vk.CreateQueryPool = refuse_pool;
    rig.core->timestamp_bits = 0;
    capture(NULL, 0);
    const size_t requests = rig.driver_requests;
    rig.core->timestamp_bits = 64;
    capture(NULL, 0);
    capture(NULL, 0);
    assert_int_equal(rig.driver_requests, requests + 1);
    assert_int_equal(rig.timed_passes, 0);
}

static const char *latest_label;

static VKAPI_ATTR void VKAPI_CALL note_label(VkCommandBuffer commands, const VkDebugUtilsLabelEXT *label) {
    latest_label = label->pLabelName;
    rig.real.CmdInsertDebugUtilsLabelEXT(commands, label);
}

static void a_draw_call_is_labelled_for_frame_debuggers(void **state) {
    (void)state;
    trp_batch batch;
    assert_ok(rig_make_batch(filled_texture(whole, nothing), 1, RIG_SIDE, &batch));
    batch.label = "troupe: view";
    rig.core->vk.CmdInsertDebugUtilsLabelEXT = note_label;
    capture(&batch, 1);
    assert_ptr_equal(latest_label, batch.label);
    tear_down(&batch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_RIG(a_draw_call_is_labelled_for_frame_debuggers),
        ON_RIG(overlapping_texture_writes_keep_their_order),
        ON_RIG(overlapping_buffer_writes_keep_their_order),
        ON_RIG(a_write_is_seen_by_later_passes_only),
        ON_RIG(a_write_is_not_merged_into_one_that_is_recorded),
        ON_RIG(a_write_larger_than_staging_memory_arrives_whole),
        ON_RIG(what_a_frame_in_flight_uses_may_be_destroyed),
        ON_RIG(each_batch_draws_with_its_own_page),
        ON_RIG(each_equation_blends_as_it_is_defined),
        ON_RIG(passes_into_targets_and_downloads_do_not_stall),
        ON_RIG(a_device_without_timestamps_or_pools_draws_untimed),
        ON_RIG(device_time_is_known_once_a_pass_is_over),
        ON_RIG(device_time_honours_the_counters_bits_and_period),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
