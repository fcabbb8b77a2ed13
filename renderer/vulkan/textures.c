#include "core.h"

static void destroy_now(trp_vk_core *core, trp_vk_resource *resource) {
    trp_texture *texture = (trp_texture *)resource;
    if (texture->image != VK_NULL_HANDLE) {
        core->vk.DestroyFramebuffer(core->device, texture->framebuffer, core->callbacks);
        core->vk.DestroyImageView(core->device, texture->view, core->callbacks);
        core->vk.DestroyImage(core->device, texture->image, core->callbacks);
    }
    trp_vk_free(core, &texture->storage.memory);
    trp_free(&core->allocator, texture);
}

trp_result trp_vk_create_view(trp_vk_core *core, VkImage image, VkFormat format, VkImageView *view) {
    const VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = format,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS, 0, 1},
    };
    return TRP_VK_MAKE(*view, core->vk.CreateImageView(core->device, &info, core->callbacks, view),
                       "make an image view");
}

static trp_result build(trp_vk_core *core, const VkImageCreateInfo *info, trp_texture *texture) {
    const trp_vk_functions *vk = &core->vk;
    TRP_TRY(TRP_VK_MAKE(texture->image, vk->CreateImage(core->device, info, core->callbacks, &texture->image),
                        "make an image"));
    VkMemoryRequirements needs;
    vk->GetImageMemoryRequirements(core->device, texture->image, &needs);
    trp_vk_memory *memory = &texture->storage.memory;
    TRP_TRY(trp_vk_allocate(core, &needs, TRP_VK_FOR_IMAGE, memory));
    TRP_TRY(trp_vk_check(vk->BindImageMemory(core->device, texture->image, memory->handle, memory->offset),
                         "give an image its memory"));
    return trp_vk_create_view(core, texture->image, info->format, &texture->view);
}

trp_result trp_vk_wrap_view(trp_vk_core *core, VkImageView view, VkImageLayout layout, trp_texture **texture) {
    trp_texture *made = TRP_NEW(&core->allocator, trp_texture);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    *made =
        (trp_texture){.storage = {.resource.destroy = destroy_now, .is_texture = true}, .view = view, .layout = layout};
    *texture = made;
    return TRP_OK;
}

trp_result trp_vk_create_texture(trp_vk_core *core, trp_size size, uint32_t levels, VkImageUsageFlags usage,
                                 trp_texture **texture) {
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = TRP_VK_COLOR_FORMAT,
        .extent = {(uint32_t)size.width, (uint32_t)size.height, 1},
        .mipLevels = levels,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .tiling = VK_IMAGE_TILING_OPTIMAL,
        .usage = usage | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };
    if (TRP_MAX(info.extent.width, info.extent.height) > core->limits.maxImageDimension2D) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "a texture of %d x %d is past the device's limit of %u a side", size.width,
                        size.height, core->limits.maxImageDimension2D);
    }
    trp_texture *made = NULL;
    TRP_TRY(trp_vk_wrap_view(core, VK_NULL_HANDLE, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, &made));
    made->extent = (VkExtent2D){info.extent.width, info.extent.height};
    const trp_result result = build(core, &info, made);
    if (result != TRP_OK) {
        destroy_now(core, &made->storage.resource);
        return result;
    }
    // It may be bound before it is ever written.
    trp_vk_mark_changed(core, made);
    *texture = made;
    return TRP_OK;
}

void trp_vk_mark_changed(trp_vk_core *core, trp_texture *texture) {
    if (!texture->queued && !texture->recorded) {
        trp_list_append(&core->changed, &texture->storage.resource.link);
    }
    texture->queued = true;
}

void trp_vk_destroy_texture(trp_vk_core *core, trp_texture *texture) {
    if (texture == NULL) {
        return;
    }
    texture->destroyed = true;
    if (texture->downloads > 0) {
        return;
    }
    if (texture->queued || texture->recorded) {
        trp_list_remove(&core->changed, &texture->storage.resource.link);
    }
    trp_vk_cancel_writes(core, &texture->storage);
    trp_vk_retire(core, &texture->storage.resource);
}
