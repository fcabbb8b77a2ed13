#include "core.h"

static trp_result create_indices(trp_vk_core *core) {
    const size_t bytes = sizeof(uint16_t) * TRP_INSTANCE_QUADS * TRP_QUAD_INDICES;
    TRP_TRY(trp_vk_create_buffer(core, bytes, VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                                 TRP_VK_FOR_BUFFER, &core->indices));
    uint16_t *indices = trp_allocate(&core->allocator, bytes, 1);
    if (indices == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_fill_quad_indices(indices);
    const trp_result result = trp_vk_write_buffer(core, core->indices, 0, (trp_bytes){indices, bytes});
    trp_free(&core->allocator, indices);
    return result;
}

static int32_t max_target_side(const VkPhysicalDeviceLimits *limits) {
    const uint32_t framebuffer = TRP_MIN(limits->maxFramebufferWidth, limits->maxFramebufferHeight);
    const uint32_t viewport = TRP_MIN(limits->maxViewportDimensions[0], limits->maxViewportDimensions[1]);
    return (int32_t)TRP_MIN(TRP_MIN(framebuffer, viewport), limits->maxImageDimension2D);
}

trp_result trp_vk_core_open(trp_vk_core *core) {
    core->base.write_cost_bytes = core->base.info.software ? 256 : TRP_HARDWARE_WRITE_COST_BYTES;
    VkPhysicalDeviceProperties properties;
    core->vk.GetPhysicalDeviceProperties(core->physical, &properties);
    core->vk.GetPhysicalDeviceMemoryProperties(core->physical, &core->memory_types);
    core->limits = properties.limits;
    core->base.max_target_side = max_target_side(&core->limits);
    core->base.subpixel_bits = core->limits.subPixelPrecisionBits;
    core->base.rounding = trp_rounding_features(&core->base.info);
    trp_vk_choose_stream_type(core);
    core->base.most_sorted = trp_vk_most_sorted(core);
    core->frame = 1;
    TRP_TRY(trp_vk_open_pipeline_cache(core));
    TRP_TRY(trp_vk_create_layouts(core));
    const VkImageLayout layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    TRP_TRY(trp_vk_create_render_pass(core, TRP_VK_COLOR_FORMAT, layout, false, &core->clearing_pass));
    TRP_TRY(trp_vk_create_render_pass(core, TRP_VK_COLOR_FORMAT, layout, true, &core->keeping_pass));
    TRP_TRY(trp_vk_create_stream(core, TRP_STREAM_LOOK, sizeof(trp_gpu_look), &core->dummy_stream));
    TRP_TRY(trp_vk_create_texture(core, (trp_size){1, 1}, 1, 0, &core->dummy_page));
    return create_indices(core);
}

void trp_vk_core_close(trp_vk_core *core) {
    trp_vk_await_pipelines(core);
    trp_vk_destroy_texture(core, core->dummy_page);
    trp_vk_destroy_buffer(core, core->dummy_stream);
    trp_vk_destroy_buffer(core, core->indices);
    trp_vk_drop(core);
    trp_vk_retire_all(core, &core->chunks, core->frame);
    trp_vk_retire_all(core, &core->pipelines, core->frame);
    trp_vk_retire_all(core, &core->timers, core->frame);
    trp_vk_collect(core, core->frame);
    trp_vk_drop_spares(core);
    trp_free(&core->allocator, core->copies.items);
    trp_free(&core->allocator, core->calls.items);
    trp_free(&core->allocator, core->canvases.items);
    if (core->owns_pipeline_cache) {
        core->vk.DestroyPipelineCache(core->device, core->pipeline_cache, core->callbacks);
    }
    core->vk.DestroyRenderPass(core->device, core->clearing_pass, core->callbacks);
    core->vk.DestroyRenderPass(core->device, core->keeping_pass, core->callbacks);
    core->vk.DestroyPipelineLayout(core->device, core->pipeline_layout, core->callbacks);
    core->vk.DestroyPipelineLayout(core->device, core->sort_layout, core->callbacks);
    core->vk.DestroyDescriptorSetLayout(core->device, core->set_layout, core->callbacks);
    core->vk.DestroySampler(core->device, core->sampler, core->callbacks);
}

void trp_vk_begin(trp_vk_core *core, VkCommandBuffer commands) {
    core->commands = commands;
}

static void settle_textures(trp_vk_core *core, bool submitted) {
    for (trp_link *link = core->changed.first; link != NULL;) {
        trp_texture *texture = TRP_OWNER(link, trp_texture, storage.resource.link);
        link = link->next;
        texture->defined |= submitted && texture->recorded;
        texture->queued |= !submitted;
        texture->recorded = false;
        if (!texture->queued) {
            trp_list_remove(&core->changed, &texture->storage.resource.link);
        }
    }
}

static void end_frame(trp_vk_core *core, bool submitted) {
    settle_textures(core, submitted);
    trp_vk_settle_downloads(core, submitted);
    trp_vk_settle_timer(core, submitted);
    trp_vk_retire_all(core, &core->set_pools, submitted ? core->frame : core->finished);
    core->recorded_copies = 0;
    core->calls.count = 0;
    core->commands = VK_NULL_HANDLE;
}

void trp_vk_commit(trp_vk_core *core) {
    trp_vk_commit_writes(core);
    end_frame(core, true);
    core->frame++;
}

void trp_vk_drop(trp_vk_core *core) {
    end_frame(core, false);
}
