// samples/vulkan_host, run as its README says, under validation.
#include "desktop/desktop.h"
#include "support/command_output.h"
#include "support/stage.h"

#include <stdlib.h>

static const trp_rgba fox_fur = {0xf8, 0x96, 0x4c, 255};

static bool shows_the_fox(const trp_picture *screen, void *context) {
    (void)context;
    const trp_rgba field = pixel_at(screen, 0, screen->height - 1);
    return count_pixels_of(screen, fox_fur) > 2000 && field.g > field.r;
}

static void the_sprite_is_over_the_landscape_and_under_the_fence(void **state) {
    (void)state;
    setenv("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation", 0);
    setenv("VK_LAYER_ENABLES", "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT", 0);
    desktop_start(SOURCE_FOLDER, "vulkan_host");
    const trp_picture *screen = desktop_await(shows_the_fox, NULL);
    assert_true(pixel_at(screen, 640, 0).b > 240);
    // The rail crosses the fox's legs.
    for (int32_t x = 590; x < 690; x++) {
        assert_pixel(screen, x, 476, (trp_rgba){149, 101, 48, 255});
    }
    size_t near_rail = 0;
    for (int32_t x = 590; x < 690; x++) {
        near_rail += pixel_at(screen, x, 466).g != pixel_at(screen, 0, 466).g;
    }
    assert_true(near_rail > 30);
    assert_int_equal(run_command("xdotool key Escape").status, 0);
    const command_run run = desktop_finish();
    assert_int_equal(run.status, 0);
    assert_string_equal(run.out, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESKTOP_ONE(the_sprite_is_over_the_landscape_and_under_the_fence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
