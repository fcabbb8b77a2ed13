// What real window systems answer and Xvfb never does, played to the Vulkan backend.
#include "support/vulkan_rig.h"
#include "window/manager.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

static GLFWwindow *window;

static struct script {
    VkResult acquire, present; ///< Each is answered once.
    bool no_area;
    bool suboptimal; ///< Every present is.
    bool turned;     ///< The screen is on its side.
    int surfaces, swapchains;
    VkSwapchainCreateInfoKHR latest;
} script;

static VkResult take(VkResult *result) {
    const VkResult taken = *result;
    *result = VK_SUCCESS;
    return taken;
}

static VKAPI_ATTR VkResult VKAPI_CALL acquire(VkDevice device, VkSwapchainKHR chain, uint64_t timeout,
                                              VkSemaphore ready, VkFence fence, uint32_t *image) {
    if (script.acquire == VK_SUCCESS || script.acquire == VK_SUBOPTIMAL_KHR) {
        assert_true(rig.real.AcquireNextImageKHR(device, chain, timeout, ready, fence, image) >= VK_SUCCESS);
    }
    return take(&script.acquire);
}

static VKAPI_ATTR VkResult VKAPI_CALL present(VkQueue queue, const VkPresentInfoKHR *info) {
    assert_true(rig.real.QueuePresentKHR(queue, info) >= VK_SUCCESS);
    return script.suboptimal ? VK_SUBOPTIMAL_KHR : take(&script.present);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_swapchain(VkDevice device, const VkSwapchainCreateInfoKHR *info,
                                                       const VkAllocationCallbacks *host, VkSwapchainKHR *chain) {
    script.swapchains++;
    script.latest = *info;
    return rig.real.CreateSwapchainKHR(device, info, host, chain);
}

static VKAPI_ATTR VkResult VKAPI_CALL get_abilities(VkPhysicalDevice physical, VkSurfaceKHR surface,
                                                    VkSurfaceCapabilitiesKHR *abilities) {
    const VkResult result = rig.real.GetPhysicalDeviceSurfaceCapabilitiesKHR(physical, surface, abilities);
    if (script.no_area) {
        abilities->currentExtent = abilities->minImageExtent = abilities->maxImageExtent = (VkExtent2D){0};
    }
    if (script.turned) {
        abilities->currentTransform = VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR;
    }
    return result;
}

static trp_result create_surface(void *handle, void *instance, void *surface) {
    script.surfaces++;
    assert_int_equal(glfwCreateWindowSurface(instance, handle, NULL, surface), VK_SUCCESS);
    return TRP_OK;
}

static int open_device(void **state) {
    (void)state;
    rig = (vulkan_rig){0};
    script = (struct script){0};
    trp_vulkan_window target = {.handle = window, .create_surface = create_surface};
    target.extensions = glfwGetRequiredInstanceExtensions(&target.extension_count);
    const trp_device_options options = rig_options();
    trp_device *device = NULL;
    assert_ok(trp_vulkan_open(&target, &options, &device));
    rig_adopt(device);
    rig.core->vk.AcquireNextImageKHR = acquire;
    rig.core->vk.QueuePresentKHR = present;
    rig.core->vk.CreateSwapchainKHR = create_swapchain;
    rig.core->vk.GetPhysicalDeviceSurfaceCapabilitiesKHR = get_abilities;
    return 0;
}

static trp_result draw(uint8_t red, bool vsync) {
    const trp_pass pass = {.size = {RIG_SIDE, RIG_SIDE},
                           .destination = TRP_TO_SCREEN,
                           .vsync = vsync,
                           .clear = {(float)red / 255, 0, 0, 1}};
    return rig.ops->draw(rig.device, &pass);
}

// One frame, of a colour not seen before, reaches the screen.
static void assert_presents(bool vsync) {
    static uint8_t red;
    red += 7;
    assert_ok(draw(red, vsync));
    for (size_t i = 0; i < (size_t)RIG_SIDE * RIG_SIDE; i++) {
        rig.picture[i / RIG_SIDE][i % RIG_SIDE] = (trp_rgba){red, 0, 0, 255};
    }
    const trp_picture expected = {RIG_SIDE, RIG_SIDE, (uint8_t *)rig.picture};
    repeat_until(0, manager_shows(window, &expected));
}

static void only_a_change_of_vsync_replaces_a_good_swapchain(void **state) {
    (void)state;
    for (int frame = 0; frame < 8; frame++) {
        assert_presents(true);
    }
    assert_int_equal(script.swapchains, 1);
    assert_int_equal(script.latest.presentMode, VK_PRESENT_MODE_FIFO_KHR);
    assert_int_equal(script.latest.imageFormat, VK_FORMAT_B8G8R8A8_UNORM);
    assert_presents(false);
    assert_int_equal(script.swapchains, 2);
    assert_int_equal(script.latest.presentMode, VK_PRESENT_MODE_IMMEDIATE_KHR);
}

static void an_outdated_swapchain_or_a_lost_surface_is_replaced(void **state) {
    (void)state;
    static const VkResult answers[] = {VK_ERROR_OUT_OF_DATE_KHR, VK_ERROR_SURFACE_LOST_KHR};
    assert_presents(true);
    for (size_t i = 0; i < 2 * COUNT_OF(answers); i++) {
        const struct script before = script;
        *(i % 2 == 0 ? &script.acquire : &script.present) = answers[i / 2];
        assert_presents(true);
        assert_presents(true);
        assert_int_equal(script.swapchains, before.swapchains + 1);
        assert_int_equal(script.surfaces, before.surfaces + (answers[i / 2] == VK_ERROR_SURFACE_LOST_KHR));
    }
}

static void draw_frames(int count) {
    for (int frame = 0; frame < count; frame++) {
        assert_ok(draw(0, true));
    }
}

static void a_lasting_suboptimal_replaces_the_swapchain_once_and_then_only_for_a_change(void **state) {
    (void)state;
    script.suboptimal = true;
    draw_frames(3 * TRP_VK_SPELL_FRAMES);
    assert_presents(true);
    assert_int_equal(script.swapchains, 2);
    script.turned = true;
    draw_frames(8);
    assert_int_equal(script.swapchains, 3);

    glfwSetWindowSize(window, RIG_SIDE + 1, RIG_SIDE);
    repeat_until(glfwPollEvents(), manager_place(window).width == RIG_SIDE + 1);
    draw_frames(8);
    assert_int_equal(script.swapchains, 4);
    assert_int_equal(script.latest.imageExtent.width, RIG_SIDE + 1);
    glfwSetWindowSize(window, RIG_SIDE, RIG_SIDE);
    repeat_until(glfwPollEvents(), manager_place(window).width == RIG_SIDE);
}

// A driver may need a few frames to find that a new swapchain is no better.
static void each_spell_of_suboptimal_replaces_the_swapchain_once(void **state) {
    (void)state;
    for (int spell = 1; spell <= 2; spell++) {
        for (int relapse = 0; relapse < 4; relapse++) {
            *(spell == 1 ? &script.acquire : &script.present) = VK_SUBOPTIMAL_KHR;
            draw_frames(3);
        }
        assert_int_equal(script.swapchains, 1 + spell);
        draw_frames(TRP_VK_SPELL_FRAMES);
    }
}

static void frames_are_skipped_while_there_is_no_image(void **state) {
    (void)state;
    assert_presents(true);
    script.acquire = VK_TIMEOUT;
    assert_ok(draw(0, true));
    script.acquire = VK_ERROR_OUT_OF_DATE_KHR;
    script.no_area = true;
    draw_frames(4);
    assert_int_equal(script.swapchains, 1);
    script.no_area = false;
    assert_presents(true);
}

static void any_failed_call_leaves_the_window_usable(void **state) {
    (void)state;
    size_t failures = 0;
    for (size_t nth = 1; rig.chances >= rig.failing_chance; nth++) {
        script.present = VK_ERROR_SURFACE_LOST_KHR;
        assert_presents(true);
        rig.chances = 0;
        rig.failing_chance = nth;
        if (draw(0, true) != TRP_OK) {
            failures++;
            assert_presents(true);
        }
    }
    assert_true(failures > 10);
}

static void a_device_lost_with_an_image_held_can_be_closed(void **state) {
    (void)state;
    assert_presents(true);
    script.present = VK_ERROR_DEVICE_LOST;
    assert_fails(draw(0, true), TRP_ERROR_DEVICE_LOST, "present");
    assert_ok(rig.ops->finish(rig.device));
    rig.submit_result = VK_ERROR_DEVICE_LOST;
    assert_fails(draw(0, true), TRP_ERROR_DEVICE_LOST, "submit");
    rig.submit_result = VK_SUCCESS;
}

static int start(void **state) {
    (void)state;
    manager_start(1);
    assert_true(glfwInit());
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    window = glfwCreateWindow(RIG_SIDE, RIG_SIDE, "swapchain", NULL, NULL);
    assert_non_null(window);
    repeat_until(glfwPollEvents(), glfwGetWindowAttrib(window, GLFW_FOCUSED));
    return 0;
}

#define ON_WINDOW(test) cmocka_unit_test_setup_teardown(test, open_device, rig_close)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_WINDOW(only_a_change_of_vsync_replaces_a_good_swapchain),
        ON_WINDOW(an_outdated_swapchain_or_a_lost_surface_is_replaced),
        ON_WINDOW(a_lasting_suboptimal_replaces_the_swapchain_once_and_then_only_for_a_change),
        ON_WINDOW(each_spell_of_suboptimal_replaces_the_swapchain_once),
        ON_WINDOW(frames_are_skipped_while_there_is_no_image),
        ON_WINDOW(any_failed_call_leaves_the_window_usable),
        ON_WINDOW(a_device_lost_with_an_image_held_can_be_closed),
    };
    return cmocka_run_group_tests(tests, start, manager_stop);
}
