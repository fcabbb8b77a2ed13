#include "engine.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_CHOICES = 64 };

void engine_check(bool ok, const char *what) {
    if (!ok) {
        fprintf(stderr, "Failed: %s\n", what);
        exit(1);
    }
}

static void open_window(engine *game) {
    engine_check(glfwInit() && glfwVulkanSupported(), "finding a display and Vulkan");
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    game->window = glfwCreateWindow(1280, 720, "Vulkan host", NULL, NULL);
    engine_check(game->window != NULL, "opening a window");
    glfwSetInputMode(game->window, GLFW_STICKY_KEYS, GLFW_TRUE);
    const VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1};
    VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    info.ppEnabledExtensionNames = glfwGetRequiredInstanceExtensions(&info.enabledExtensionCount);
    CHECK(vkCreateInstance(&info, NULL, &game->instance));
    CHECK(glfwCreateWindowSurface(game->instance, game->window, NULL, &game->surface));
}

static bool choose_family(engine *game) {
    VkQueueFamilyProperties families[MOST_CHOICES];
    uint32_t count = MOST_CHOICES;
    vkGetPhysicalDeviceQueueFamilyProperties(game->physical_device, &count, families);
    for (game->queue_family = 0; game->queue_family < count; game->queue_family++) {
        VkBool32 presents = VK_FALSE;
        CHECK(
            vkGetPhysicalDeviceSurfaceSupportKHR(game->physical_device, game->queue_family, game->surface, &presents));
        if (presents && (families[game->queue_family].queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0) {
            return true;
        }
    }
    return false;
}

static void open_device(engine *game) {
    VkPhysicalDevice devices[MOST_CHOICES];
    uint32_t count = MOST_CHOICES;
    CHECK(vkEnumeratePhysicalDevices(game->instance, &count, devices));
    bool found = false;
    for (uint32_t i = 0; i < count && !found; i++) {
        game->physical_device = devices[i];
        found = choose_family(game);
    }
    engine_check(found, "finding a device that draws to the window");
    const VkDeviceQueueCreateInfo queue = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = game->queue_family,
        .queueCount = 1,
        .pQueuePriorities = &(float){1},
    };
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = 1,
        .ppEnabledExtensionNames = &(const char *){VK_KHR_SWAPCHAIN_EXTENSION_NAME},
    };
    CHECK(vkCreateDevice(game->physical_device, &info, NULL, &game->device));
    vkGetDeviceQueue(game->device, game->queue_family, 0, &game->queue);
}

static void choose_format(engine *game) {
    VkSurfaceFormatKHR formats[MOST_CHOICES];
    uint32_t count = MOST_CHOICES;
    CHECK(vkGetPhysicalDeviceSurfaceFormatsKHR(game->physical_device, game->surface, &count, formats));
    for (uint32_t i = 0; i < count; i++) {
        if (formats[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
            (formats[i].format == VK_FORMAT_B8G8R8A8_SRGB || formats[i].format == VK_FORMAT_R8G8B8A8_SRGB)) {
            game->format = formats[i].format;
        }
    }
    engine_check(game->format != VK_FORMAT_UNDEFINED, "finding an sRGB format for the window");
}

void engine_open(engine *game) {
    *game = (engine){0};
    open_window(game);
    open_device(game);
    choose_format(game);
    engine_open_frames(game);
    engine_open_shapes(game);
}

void engine_close(engine *game) {
    vkDestroyPipeline(game->device, game->shape_pipeline, NULL);
    vkDestroyPipelineLayout(game->device, game->shape_layout, NULL);
    engine_close_frames(game);
    vkDestroyDevice(game->device, NULL);
    vkDestroySurfaceKHR(game->instance, game->surface, NULL);
    vkDestroyInstance(game->instance, NULL);
    glfwTerminate();
}

bool engine_poll(engine *game) {
    glfwPollEvents();
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(game->window, &width, &height);
    // A minimised window has no area, and so no swapchain.
    while ((width == 0 || height == 0) && !glfwWindowShouldClose(game->window)) {
        glfwWaitEvents();
        glfwGetFramebufferSize(game->window, &width, &height);
    }
    game->outdated |= game->extent.width != (uint32_t)width || game->extent.height != (uint32_t)height;
    game->extent = (VkExtent2D){(uint32_t)width, (uint32_t)height};
    game->elapsed = glfwGetTime() - game->time;
    game->time += game->elapsed;
    return !glfwWindowShouldClose(game->window) && glfwGetKey(game->window, GLFW_KEY_ESCAPE) != GLFW_PRESS;
}
