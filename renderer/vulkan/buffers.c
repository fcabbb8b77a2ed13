#include "core.h"

static void destroy_now(trp_vk_core *core, trp_vk_resource *resource) {
    trp_buffer *buffer = (trp_buffer *)resource;
    core->vk.DestroyBufferView(core->device, buffer->view, core->callbacks);
    core->vk.DestroyBuffer(core->device, buffer->handle, core->callbacks);
    trp_vk_free(core, &buffer->storage.memory);
    trp_free(&core->allocator, buffer);
}

static trp_result build(trp_vk_core *core, const VkBufferCreateInfo *info, trp_vk_placement placement,
                        trp_buffer *buffer) {
    const trp_vk_functions *vk = &core->vk;
    TRP_TRY(TRP_VK_MAKE(buffer->handle, vk->CreateBuffer(core->device, info, core->callbacks, &buffer->handle),
                        "make a buffer"));
    VkMemoryRequirements needs;
    vk->GetBufferMemoryRequirements(core->device, buffer->handle, &needs);
    trp_vk_memory *memory = &buffer->storage.memory;
    TRP_TRY(trp_vk_allocate(core, &needs, placement, memory));
    return trp_vk_check(vk->BindBufferMemory(core->device, buffer->handle, memory->handle, memory->offset),
                        "give a buffer its memory");
}

trp_result trp_vk_create_buffer(trp_vk_core *core, size_t bytes, VkBufferUsageFlags usage, trp_vk_placement placement,
                                trp_buffer **buffer) {
    trp_buffer *made = TRP_NEW(&core->allocator, trp_buffer);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    made->storage.resource.destroy = destroy_now;
    made->bytes = bytes;
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes, .usage = usage};
    const trp_result result = build(core, &info, placement, made);
    if (result != TRP_OK) {
        destroy_now(core, &made->storage.resource);
        return result;
    }
    *buffer = made;
    return TRP_OK;
}

// A device may allow a stage only four storage buffers, and then its texel buffers must do.
void trp_vk_choose_stream_type(trp_vk_core *core) {
    enum { MOST_TEXELS = (1 << 30) / 16 }; // Every device can allocate 1 GiB in one piece, and some no more.
    const VkPhysicalDeviceLimits *limits = &core->limits;
    const uint32_t texels = TRP_MIN(limits->maxTexelBufferElements, (uint32_t)MOST_TEXELS);
    const uint32_t stored = TRP_MIN(limits->maxStorageBufferRange / 16, (uint32_t)MOST_TEXELS);
    const bool storage = stored > texels && limits->maxPerStageDescriptorStorageBuffers >= TRP_STREAM_COUNT;
    core->stream_type = storage ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    core->base.max_buffer_texels = storage ? stored : texels;
}

static VkFormat format_of(size_t texel_bytes) {
    if (texel_bytes == 4) {
        return VK_FORMAT_R32_UINT;
    }
    return texel_bytes == 8 ? VK_FORMAT_R32G32_UINT : VK_FORMAT_R32G32B32A32_UINT;
}

trp_result trp_vk_create_stream(trp_vk_core *core, trp_stream stream, size_t bytes, trp_buffer **buffer) {
    const size_t texel_bytes = trp_stream_texel_bytes(stream);
    const size_t texels = bytes > 0 ? (bytes - 1) / texel_bytes + 1 : 1;
    if (texels > core->base.max_buffer_texels) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "a buffer of %zu texels is past the device's limit of %u", texels,
                        core->base.max_buffer_texels);
    }
    const VkBufferUsageFlags usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                     (stream == TRP_STREAM_SCRATCH ? VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT : 0);
    if (core->stream_type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER) {
        return trp_vk_create_buffer(core, texels * texel_bytes, usage, TRP_VK_FOR_BUFFER, buffer);
    }
    trp_buffer *made = NULL;
    TRP_TRY(trp_vk_create_buffer(core, texels * texel_bytes, usage | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT,
                                 TRP_VK_FOR_BUFFER, &made));
    const VkBufferViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
        .buffer = made->handle,
        .format = format_of(texel_bytes),
        .range = texels * texel_bytes,
    };
    const trp_result result = TRP_VK_MAKE(
        made->view, core->vk.CreateBufferView(core->device, &info, core->callbacks, &made->view), "make a buffer view");
    if (result != TRP_OK) {
        destroy_now(core, &made->storage.resource);
        return result;
    }
    *buffer = made;
    return TRP_OK;
}

void trp_vk_destroy_buffer(trp_vk_core *core, trp_buffer *buffer) {
    if (buffer != NULL) {
        trp_vk_cancel_writes(core, &buffer->storage);
        trp_vk_retire(core, &buffer->storage.resource);
    }
}
