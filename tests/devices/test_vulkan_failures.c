// Whatever fails, the backend says why, leaks nothing and goes on working.
#include "support/files.h"
#include "support/vulkan_rig.h"

#include <math.h>
#include <stdlib.h>

static const trp_rgba red = {255, 0, 0, 255};

static trp_result draw_red(trp_batch *batch, int32_t side) {
    trp_texture *page = NULL;
    TRP_TRY(rig.ops->draw(rig.device, &(trp_pass){.size = {1, 1}}));
    TRP_TRY(rig.ops->create_texture(rig.device, (trp_size){side, side}, 1, &page));
    TRP_TRY(rig_make_batch(page, 1, 8, batch));
    TRP_TRY(rig_fill(page, (trp_size){side, side}, red));
    TRP_TRY(rig_draw(batch, 1));
    return rig_read();
}

static void free_red(trp_batch *batch) {
    if (batch->pages != NULL) {
        rig.ops->destroy_texture(rig.device, batch->pages[0]);
    }
    rig_free_batch(batch);
}

static trp_result try_drawing(void) {
    trp_batch batch = {0};
    rig.picture[7][7] = (trp_rgba){0};
    const trp_result result = draw_red(&batch, 600);
    if (result == TRP_OK) {
        assert_rig_pixel(7, 7, red);
    }
    free_red(&batch);
    return result;
}

// Takes the device back to where nothing has been made on demand.
static void forget_everything(void) {
    trp_vk_owner *owner = (trp_vk_owner *)rig.device;
    assert_ok(rig.ops->finish(rig.device));
    trp_vk_retire_capture(owner);
    trp_vk_forget_pipelines(rig.core, rig.core->clearing_pass, NULL);
    trp_vk_drop_spares(rig.core);
}

static void any_failed_call_leaves_the_device_usable(void **state) {
    (void)state;
    size_t failures = 0;
    for (size_t nth = 1; rig.chances >= rig.failing_chance; nth++) {
        forget_everything();
        rig.chances = 0;
        rig.failing_chance = nth;
        const trp_result result = try_drawing();
        if (result != TRP_OK) {
            assert_int_equal(result, TRP_ERROR_OUT_OF_MEMORY);
            assert_contains(trp_error_message(), "out of");
            failures++;
            assert_ok(try_drawing());
        }
    }
    rig.failing_chance = 0;
    assert_true(failures > 30);
}

typedef struct errand {
    trp_texture *target;
    trp_shader *shader;
    trp_download *download;
} errand;

static trp_result run_errand(errand *made) {
    const trp_size size = {RIG_SIDE, RIG_SIDE};
    const trp_effect_desc desc = {.spirv = read_bytes(SOURCE_FOLDER "/tests/devices/effect_v1.spv")};
    TRP_TRY(rig.ops->create_shader(rig.device, &desc, &made->shader));
    TRP_TRY(rig.ops->create_target(rig.device, size, &made->target));
    TRP_TRY(rig.ops->draw(rig.device, &(trp_pass){size, TRP_TO_TARGET, made->target, .clear = {1, 0, 0, 1}}));
    TRP_TRY(rig.ops->create_download(rig.device, made->target, size, &made->download));
    return rig.ops->read_download(rig.device, made->download, INFINITY, &rig.picture[0][0].r);
}

static void targets_downloads_and_effects_survive_any_failed_call(void **state) {
    (void)state;
    size_t failures = 0;
    for (size_t nth = 1; rig.chances >= rig.failing_chance; nth++) {
        rig.failing_chance = 0;
        forget_everything();
        rig.chances = 0;
        rig.failing_chance = nth;
        rig.picture[7][7] = (trp_rgba){0};
        errand made = {0};
        const trp_result result = run_errand(&made);
        failures += result != TRP_OK;
        assert_int_equal(result, rig.picture[7][7].r == 255 ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY);
        rig.ops->destroy_texture(rig.device, made.target);
        rig.ops->destroy_download(rig.device, made.download);
        rig.ops->destroy_shader(rig.device, made.shader);
    }
    assert_rig_pixel(7, 7, red);
    assert_true(failures > 10);
}

static void failed_frames_lose_no_write_and_take_no_memory(void **state) {
    (void)state;
    trp_texture *page = NULL;
    trp_batch batch;
    assert_ok(rig.ops->create_texture(rig.device, (trp_size){8, 8}, 1, &page));
    assert_ok(rig_make_batch(page, 1, 8, &batch));
    assert_ok(rig_fill(page, (trp_size){8, 8}, red));
    rig.submit_result = VK_ERROR_OUT_OF_HOST_MEMORY;
    size_t blocks = 0;
    for (int frame = 0; frame < 100; frame++) {
        assert_fails(rig_draw(&batch, 1), TRP_ERROR_OUT_OF_MEMORY, "submit a frame");
        blocks = frame == 0 ? rig.host_blocks : blocks;
    }
    assert_int_equal(rig.host_blocks, blocks);
    rig.submit_result = VK_SUCCESS;
    assert_ok(rig_draw(&batch, 1));
    assert_ok(rig_read());
    assert_rig_pixel(7, 7, red);
    rig.ops->destroy_texture(rig.device, page);
    rig_free_batch(&batch);
}

static void a_lost_device_is_reported_and_can_be_closed(void **state) {
    (void)state;
    trp_batch batch = {0};
    assert_ok(draw_red(&batch, 8));
    assert_ok(rig_draw(&batch, 1));
    rig.submit_result = VK_ERROR_DEVICE_LOST;
    assert_fails(rig_draw(&batch, 1), TRP_ERROR_DEVICE_LOST, "the device was lost");
    free_red(&batch);
}

static void sizes_past_the_devices_limits_are_refused(void **state) {
    (void)state;
    rig.core->limits.maxImageDimension2D = 4096;
    rig.device->max_buffer_texels = 65536;
    trp_texture *texture = NULL;
    assert_fails(rig.ops->create_texture(rig.device, (trp_size){1, 4097}, 1, &texture), TRP_ERROR_LIMIT, "4096");
    assert_ok(rig.ops->create_texture(rig.device, (trp_size){1, 4096}, 1, &texture));
    rig.ops->destroy_texture(rig.device, texture);
    trp_buffer *buffer = NULL;
    const size_t most = (size_t)65536 * 16;
    assert_fails(rig.ops->create_buffer(rig.device, TRP_STREAM_LOOK, most + 1, &buffer), TRP_ERROR_LIMIT, "65536");
    assert_ok(rig.ops->create_buffer(rig.device, TRP_STREAM_LOOK, most, &buffer));
    rig.ops->destroy_buffer(rig.device, buffer);
}

static VKAPI_ATTR void VKAPI_CALL no_barrier(VkCommandBuffer commands, VkPipelineStageFlags from,
                                             VkPipelineStageFlags to, VkDependencyFlags flags, uint32_t memory_count,
                                             const VkMemoryBarrier *memory, uint32_t buffer_count,
                                             const VkBufferMemoryBarrier *buffers, uint32_t image_count,
                                             const VkImageMemoryBarrier *images) {
    if (memory_count == 0) {
        rig.real.CmdPipelineBarrier(commands, from, to, flags, 0, memory, buffer_count, buffers, image_count, images);
    }
}

static void keep_message(void *context, const char *message) {
    *(const char **)context = text_of("%s", message);
}

static void validation_reports_a_missing_barrier(void **state) {
    (void)state;
    const char *message = "";
    ((trp_vk_owner *)rig.device)->validation = (trp_validation){keep_message, &message};
    rig.core->vk.CmdPipelineBarrier = no_barrier;
    assert_ok(try_drawing());
    ((trp_vk_owner *)rig.device)->validation = rig_options().validation;
    assert_contains(message, "SYNC-HAZARD");
}

static void opening_survives_any_failed_allocation(void **state) {
    (void)state;
    trp_result result = TRP_ERROR_OUT_OF_MEMORY;
    trp_device *device = NULL;
    for (size_t nth = 1; result != TRP_OK; nth++) {
        rig = (vulkan_rig){.failing_chance = nth};
        const trp_device_options options = rig_options();
        result = trp_vulkan_open(NULL, &options, &device);
        if (result == TRP_OK) {
            assert_true(rig.chances < nth);
            device->ops->destroy(device);
        } else {
            assert_int_equal(result, TRP_ERROR_OUT_OF_MEMORY);
        }
        assert_int_equal(rig.host_blocks, 0);
        assert_int_equal(rig.messages, 0);
    }
}

static void a_device_is_opened_by_its_listed_index(void **state) {
    (void)state;
    trp_device_info listed[16];
    size_t count = 0;
    assert_ok(trp_vulkan_list(listed, COUNT_OF(listed), &count));
    trp_device_options options = {.has_index = true, .index = listed[count - 1].index};
    trp_device *device = NULL;
    assert_ok(trp_vulkan_open(NULL, &options, &device));
    assert_string_equal(device->info.name, listed[count - 1].name);
    device->ops->destroy(device);
    options.index++;
    assert_fails(trp_vulkan_open(NULL, &options, &device), TRP_ERROR_NO_DEVICE,
                 text_of("no Vulkan device %u", options.index));
}

static void assert_refused_without(const char *variable, const char *cause) {
    const char *before = getenv(variable) != NULL ? text_of("%s", getenv(variable)) : NULL;
    setenv(variable, scratch_path("absent.json"), 1);
    rig = (vulkan_rig){0};
    const trp_device_options options = rig_options();
    trp_device *device = NULL;
    const trp_result result = trp_vulkan_open(NULL, &options, &device);
    (void)(before != NULL ? setenv(variable, before, 1) : unsetenv(variable));
    assert_fails(result, TRP_ERROR_NO_DEVICE, cause);
    assert_int_equal(rig.host_blocks, 0);
}

static void a_missing_driver_or_layer_is_named(void **state) {
    (void)state;
    assert_refused_without("VK_DRIVER_FILES", "no Vulkan driver is installed");
    assert_refused_without("VK_LAYER_PATH", "validation layers are not installed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_RIG(any_failed_call_leaves_the_device_usable),
        ON_RIG(targets_downloads_and_effects_survive_any_failed_call),
        ON_RIG(failed_frames_lose_no_write_and_take_no_memory),
        ON_RIG(a_lost_device_is_reported_and_can_be_closed),
        ON_RIG(sizes_past_the_devices_limits_are_refused),
        ON_RIG(validation_reports_a_missing_barrier),
        cmocka_unit_test(opening_survives_any_failed_allocation),
        cmocka_unit_test(a_device_is_opened_by_its_listed_index),
        cmocka_unit_test(a_missing_driver_or_layer_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
