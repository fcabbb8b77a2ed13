// Drawing a frame to the window, whatever has happened to it since the last.
#include "owner.h"

enum {
    ACQUIRE_TRIES = 3, ///< A window that is being dragged can outdate each new swapchain; the frame is then skipped.
    ACQUIRE_NANOSECONDS = 1000000000, ///< A hidden window may never be given an image.
};

trp_result trp_vk_open_surface(trp_vk_owner *owner) {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    TRP_TRY(owner->window.create_surface(owner->window.handle, owner->instance, &surface));
    owner->surface = surface;
    owner->surface_lost = false;
    return TRP_OK;
}

static trp_result replace_surface(trp_vk_owner *owner) {
    const trp_vk_core *core = &owner->core;
    trp_vk_close_swapchain(owner);
    core->vk.DestroySurfaceKHR(owner->instance, owner->surface, NULL);
    owner->surface = VK_NULL_HANDLE;
    TRP_TRY(trp_vk_open_surface(owner));
    VkBool32 presents = VK_FALSE;
    TRP_TRY(trp_vk_check(
        core->vk.GetPhysicalDeviceSurfaceSupportKHR(core->physical, owner->family, owner->surface, &presents),
        "ask about the window"));
    return presents ? TRP_OK : TRP_FAIL(TRP_ERROR_DEVICE_LOST, "the Vulkan device can no longer draw to the window");
}

// Some drivers call every swapchain suboptimal, as when the compositor has to turn or copy the picture. So a new one
// is tried once in each spell, and after that only if it would differ.
static void heed_suboptimal(trp_vk_owner *owner, const trp_pass *pass) {
    trp_vk_swapchain *chain = &owner->swapchain;
    if (chain->suboptimal) {
        chain->fit = chain->fit && chain->spell > 0 && !trp_vk_surface_has_changed(owner, pass);
        chain->spell = TRP_VK_SPELL_FRAMES;
        chain->suboptimal = false;
    } else if (chain->spell > 0) {
        chain->spell--;
    }
}

static trp_result refit(trp_vk_owner *owner, const trp_pass *pass) {
    const trp_vk_swapchain *chain = &owner->swapchain;
    if (chain->fit && chain->vsync == pass->vsync && chain->size.width == pass->size.width &&
        chain->size.height == pass->size.height) {
        return TRP_OK;
    }
    TRP_TRY(trp_vk_check(owner->core.vk.DeviceWaitIdle(owner->core.device), "finish drawing"));
    if (owner->surface_lost) {
        TRP_TRY(replace_surface(owner));
    }
    return trp_vk_build_swapchain(owner, pass);
}

// An image that a failed frame left held is used first, since it cannot be given back undrawn.
static trp_result acquire(trp_vk_owner *owner, const trp_pass *pass) {
    trp_vk_swapchain *chain = &owner->swapchain;
    heed_suboptimal(owner, pass);
    for (int tries = 0; tries < ACQUIRE_TRIES && !chain->held; tries++) {
        TRP_TRY(refit(owner, pass));
        if (!chain->fit) {
            continue;
        }
        const VkResult result =
            owner->core.vk.AcquireNextImageKHR(owner->core.device, chain->handle, ACQUIRE_NANOSECONDS,
                                               chain->ready[chain->turn], VK_NULL_HANDLE, &chain->image);
        if (result == VK_TIMEOUT) {
            break;
        }
        chain->held = result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
        TRP_TRY(trp_vk_check_surface(owner, result, "get the window's next image"));
    }
    return TRP_OK;
}

static trp_result present(trp_vk_owner *owner, VkSemaphore drawn) {
    trp_vk_swapchain *chain = &owner->swapchain;
    const VkPresentInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &drawn,
        .swapchainCount = 1,
        .pSwapchains = &chain->handle,
        .pImageIndices = &chain->image,
    };
    chain->held = false;
    chain->turn = (chain->turn + 1) % TRP_VK_FRAMES_IN_FLIGHT;
    const VkResult result = owner->core.vk.QueuePresentKHR(owner->queue, &info);
    // After any failure the image may still be ours, with its semaphore signalled.
    chain->fit &= result >= VK_SUCCESS;
    return trp_vk_check_surface(owner, result, "present a frame");
}

trp_result trp_vk_draw_to_window(trp_vk_owner *owner, const trp_pass *pass) {
    trp_vk_swapchain *chain = &owner->swapchain;
    // Beginning waits for an old frame, which frees the semaphore that the next image signals.
    TRP_TRY(trp_vk_begin_frame(owner, true));
    TRP_TRY(acquire(owner, pass));
    if (!chain->held) {
        trp_vk_record_transfers(&owner->core);
        return trp_vk_submit_frame(owner, VK_NULL_HANDLE, VK_NULL_HANDLE);
    }
    const trp_vk_swap_image *image = &chain->images.items[chain->image];
    TRP_TRY(trp_vk_record_pass(&owner->core, &(trp_vk_target){chain->render_pass, image->framebuffer, chain->extent},
                               pass));
    TRP_TRY(trp_vk_submit_frame(owner, chain->ready[chain->turn], image->drawn));
    return present(owner, image->drawn);
}

void trp_vk_settle_window(trp_vk_owner *owner) {
    const trp_vk_swapchain *chain = &owner->swapchain;
    if (!chain->held) {
        return;
    }
    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &chain->ready[chain->turn],
        .pWaitDstStageMask = &stage,
    };
    (void)owner->core.vk.QueueSubmit(owner->queue, 1, &info, VK_NULL_HANDLE);
}
