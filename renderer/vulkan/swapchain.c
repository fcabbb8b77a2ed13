// Making and replacing the swapchain.
#include "owner.h"

enum { MOST_FORMATS = 256, MOST_MODES = 16 };

trp_result trp_vk_check_surface(trp_vk_owner *owner, VkResult result, const char *action) {
    owner->swapchain.suboptimal |= result == VK_SUBOPTIMAL_KHR;
    if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_ERROR_SURFACE_LOST_KHR) {
        owner->swapchain.fit = false;
        owner->surface_lost |= result == VK_ERROR_SURFACE_LOST_KHR;
        return TRP_OK;
    }
    return trp_vk_check(result, action);
}

// What the surface allows.
typedef struct offer {
    VkSurfaceCapabilitiesKHR abilities;
    VkSurfaceFormatKHR formats[MOST_FORMATS];
    VkPresentModeKHR modes[MOST_MODES];
    uint32_t format_count, mode_count;
} offer;

static VkResult ask_surface(const trp_vk_owner *owner, offer *offered) {
    const trp_vk_functions *vk = &owner->core.vk;
    VkPhysicalDevice physical = owner->core.physical;
    offered->format_count = MOST_FORMATS;
    offered->mode_count = MOST_MODES;
    VkResult result = vk->GetPhysicalDeviceSurfaceCapabilitiesKHR(physical, owner->surface, &offered->abilities);
    if (result >= VK_SUCCESS) {
        result =
            vk->GetPhysicalDeviceSurfaceFormatsKHR(physical, owner->surface, &offered->format_count, offered->formats);
    }
    if (result >= VK_SUCCESS) {
        result =
            vk->GetPhysicalDeviceSurfacePresentModesKHR(physical, owner->surface, &offered->mode_count, offered->modes);
    }
    return result;
}

// The shaders write encoded colours, so an sRGB format would encode them twice. A surface that has one must offer its
// UNORM twin too.
static VkSurfaceFormatKHR choose_format(const offer *offered) {
    static const VkFormat wishes[] = {
        VK_FORMAT_B8G8R8A8_UNORM,           VK_FORMAT_R8G8B8A8_UNORM,           VK_FORMAT_A8B8G8R8_UNORM_PACK32,
        VK_FORMAT_A2R10G10B10_UNORM_PACK32, VK_FORMAT_A2B10G10R10_UNORM_PACK32,
    };
    for (size_t wish = 0; wish < TRP_COUNT_OF(wishes); wish++) {
        for (uint32_t i = 0; i < offered->format_count; i++) {
            if (offered->formats[i].format == wishes[wish] &&
                offered->formats[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) {
                return offered->formats[i];
            }
        }
    }
    return offered->formats[0];
}

static bool offers_mode(const offer *offered, VkPresentModeKHR mode) {
    bool found = false;
    for (uint32_t i = 0; i < offered->mode_count; i++) {
        found |= offered->modes[i] == mode;
    }
    return found;
}

static VkPresentModeKHR choose_mode(const offer *offered, bool vsync, bool window_paces) {
    if (!vsync && offers_mode(offered, VK_PRESENT_MODE_IMMEDIATE_KHR)) {
        return VK_PRESENT_MODE_IMMEDIATE_KHR;
    }
    const bool waits = vsync && !window_paces;
    return !waits && offers_mode(offered, VK_PRESENT_MODE_MAILBOX_KHR) ? VK_PRESENT_MODE_MAILBOX_KHR
                                                                       : VK_PRESENT_MODE_FIFO_KHR;
}

static VkExtent2D choose_extent(const VkSurfaceCapabilitiesKHR *abilities, trp_size size) {
    if (abilities->currentExtent.width != UINT32_MAX) {
        return abilities->currentExtent;
    }
    const VkExtent2D least = abilities->minImageExtent;
    const VkExtent2D most = abilities->maxImageExtent;
    return (VkExtent2D){TRP_MIN(TRP_MAX((uint32_t)size.width, least.width), most.width),
                        TRP_MIN(TRP_MAX((uint32_t)size.height, least.height), most.height)};
}

static VkSwapchainCreateInfoKHR choose(const trp_vk_owner *owner, const offer *offered, const trp_pass *pass) {
    const VkSurfaceCapabilitiesKHR *abilities = &offered->abilities;
    const VkSurfaceFormatKHR format = choose_format(offered);
    const uint32_t most_images = abilities->maxImageCount > 0 ? abilities->maxImageCount : UINT32_MAX;
    const bool upright = (abilities->supportedTransforms & VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR) != 0;
    const VkCompositeAlphaFlagsKHR alphas = abilities->supportedCompositeAlpha;
    return (VkSwapchainCreateInfoKHR){
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = owner->surface,
        .minImageCount = TRP_MIN(TRP_MAX(abilities->minImageCount, TRP_VK_FRAMES_IN_FLIGHT + 1), most_images),
        .imageFormat = format.format,
        .imageColorSpace = format.colorSpace,
        .imageExtent = choose_extent(abilities, pass->size),
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
        .preTransform = upright ? VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR : abilities->currentTransform,
        // The lowest bit, which is "opaque" where that is offered.
        .compositeAlpha = (VkCompositeAlphaFlagBitsKHR)(alphas & (~alphas + 1)),
        .presentMode = choose_mode(offered, pass->vsync, owner->window.paces),
        .clipped = VK_TRUE,
        .oldSwapchain = owner->swapchain.handle,
    };
}

bool trp_vk_surface_has_changed(const trp_vk_owner *owner, const trp_pass *pass) {
    const trp_vk_swapchain *chain = &owner->swapchain;
    offer offered;
    if (ask_surface(owner, &offered) < VK_SUCCESS) {
        return true;
    }
    const VkExtent2D extent = choose_extent(&offered.abilities, pass->size);
    return extent.width != chain->extent.width || extent.height != chain->extent.height ||
           choose_format(&offered).format != chain->format || offered.abilities.currentTransform != chain->transform;
}

static trp_result ensure_semaphore(const trp_vk_core *core, VkSemaphore *semaphore) {
    if (*semaphore != VK_NULL_HANDLE) {
        return TRP_OK;
    }
    const VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    return TRP_VK_MAKE(*semaphore, core->vk.CreateSemaphore(core->device, &info, NULL, semaphore), "make a semaphore");
}

static trp_result adopt_image(trp_vk_core *core, trp_vk_swapchain *chain, VkImage handle) {
    TRP_TRY(TRP_RESERVE(&core->allocator, chain->images, chain->images.count + 1));
    trp_vk_swap_image *image = &chain->images.items[chain->images.count++];
    *image = (trp_vk_swap_image){0};
    TRP_TRY(trp_vk_create_view(core, handle, chain->format, &image->view));
    TRP_TRY(trp_vk_create_framebuffer(core, chain->render_pass, image->view, chain->extent, &image->framebuffer));
    return ensure_semaphore(core, &image->drawn);
}

static trp_result adopt_images(trp_vk_core *core, trp_vk_swapchain *chain) {
    const char *action = "get the swapchain's images";
    uint32_t count = 0;
    TRP_TRY(trp_vk_check(core->vk.GetSwapchainImagesKHR(core->device, chain->handle, &count, NULL), action));
    VkImage *handles = trp_allocate(&core->allocator, count, sizeof *handles);
    if (handles == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_result result =
        trp_vk_check(core->vk.GetSwapchainImagesKHR(core->device, chain->handle, &count, handles), action);
    for (uint32_t i = 0; i < count && result == TRP_OK; i++) {
        result = adopt_image(core, chain, handles[i]);
    }
    trp_free(&core->allocator, handles);
    return result;
}

static void drop_chain(trp_vk_core *core, trp_vk_swapchain *chain) {
    for (size_t i = 0; i < chain->images.count; i++) {
        core->vk.DestroyFramebuffer(core->device, chain->images.items[i].framebuffer, NULL);
        core->vk.DestroyImageView(core->device, chain->images.items[i].view, NULL);
    }
    if (chain->handle != VK_NULL_HANDLE) {
        core->vk.DestroySwapchainKHR(core->device, chain->handle, NULL);
    }
    // These go last, since an old present may wait on one for as long as its swapchain lives.
    for (size_t i = 0; i < chain->images.count; i++) {
        core->vk.DestroySemaphore(core->device, chain->images.items[i].drawn, NULL);
    }
    chain->images.count = 0;
    chain->handle = VK_NULL_HANDLE;
}

static void drop_render_pass(trp_vk_core *core, trp_vk_swapchain *chain) {
    trp_vk_forget_pipelines(core, chain->render_pass, NULL);
    core->vk.DestroyRenderPass(core->device, chain->render_pass, NULL);
    chain->render_pass = VK_NULL_HANDLE;
}

static trp_result equip(trp_vk_core *core, trp_vk_swapchain *chain, VkFormat format) {
    if (chain->format != format || chain->render_pass == VK_NULL_HANDLE) {
        drop_render_pass(core, chain);
        chain->format = format;
        TRP_TRY(trp_vk_create_render_pass(core, format, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, false, &chain->render_pass));
    }
    for (size_t i = 0; i < TRP_VK_FRAMES_IN_FLIGHT; i++) {
        TRP_TRY(ensure_semaphore(core, &chain->ready[i]));
    }
    return adopt_images(core, chain);
}

trp_result trp_vk_build_swapchain(trp_vk_owner *owner, const trp_pass *pass) {
    trp_vk_core *core = &owner->core;
    trp_vk_swapchain *chain = &owner->swapchain;
    chain->fit = false;
    offer offered;
    VkResult result = ask_surface(owner, &offered);
    if (result < VK_SUCCESS) {
        return trp_vk_check_surface(owner, result, "ask about the window");
    }
    const VkSwapchainCreateInfoKHR info = choose(owner, &offered, pass);
    if (info.imageExtent.width == 0 || info.imageExtent.height == 0) {
        return TRP_OK;
    }
    VkSwapchainKHR handle = VK_NULL_HANDLE;
    result = core->vk.CreateSwapchainKHR(core->device, &info, NULL, &handle);
    // The old one is retired even if that failed.
    drop_chain(core, chain);
    if (result != VK_SUCCESS) {
        return trp_vk_check_surface(owner, result, "make a swapchain");
    }
    chain->handle = handle;
    chain->extent = info.imageExtent;
    chain->size = pass->size;
    chain->vsync = pass->vsync;
    chain->transform = offered.abilities.currentTransform;
    TRP_TRY(equip(core, chain, info.imageFormat));
    chain->fit = true;
    return TRP_OK;
}

void trp_vk_close_swapchain(trp_vk_owner *owner) {
    trp_vk_core *core = &owner->core;
    trp_vk_swapchain *chain = &owner->swapchain;
    drop_chain(core, chain);
    drop_render_pass(core, chain);
    for (size_t i = 0; i < TRP_VK_FRAMES_IN_FLIGHT; i++) {
        core->vk.DestroySemaphore(core->device, chain->ready[i], NULL);
    }
    trp_free(&core->allocator, chain->images.items);
    *chain = (trp_vk_swapchain){0};
}
