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

trp_result trp_vk_core_open(trp_vk_core *core) {
    VkPhysicalDeviceProperties properties;
    core->vk.GetPhysicalDeviceProperties(core->physical, &properties);
    core->vk.GetPhysicalDeviceMemoryProperties(core->physical, &core->memory_types);
    core->limits = properties.limits;
    core->frame = 1;
    TRP_TRY(trp_vk_create_layouts(core));
    TRP_TRY(trp_vk_create_stream(core, TRP_STREAM_LOOK, sizeof(trp_gpu_look), &core->dummy_stream));
    TRP_TRY(trp_vk_create_texture(core, (trp_size){1, 1}, 1, &core->dummy_page));
    return create_indices(core);
}

void trp_vk_core_close(trp_vk_core *core) {
    trp_vk_destroy_texture(core, core->dummy_page);
    trp_vk_destroy_buffer(core, core->dummy_stream);
    trp_vk_destroy_buffer(core, core->indices);
    trp_vk_commit(core);
    trp_vk_collect(core, core->frame);
    trp_vk_drop_spares(core);
    trp_free(&core->allocator, core->copies.items);
    core->vk.DestroyPipelineLayout(core->device, core->pipeline_layout, NULL);
    core->vk.DestroyDescriptorSetLayout(core->device, core->set_layout, NULL);
    core->vk.DestroySampler(core->device, core->sampler, NULL);
}

void trp_vk_commit(trp_vk_core *core) {
    for (size_t i = 0; i < core->copies.count; i++) {
        core->copies.items[i].target->queued_copies = 0;
    }
    core->copies.count = 0;
    while (core->changed.first != NULL) {
        trp_texture *texture = TRP_OWNER(core->changed.first, trp_texture, storage.resource.link);
        trp_list_remove(&core->changed, core->changed.first);
        texture->changed = false;
        texture->defined = true;
    }
    trp_vk_retire_all(core, &core->chunks, core->frame);
    trp_vk_retire_all(core, &core->set_pools, core->frame);
    core->frame++;
}

void trp_vk_forget_recording(trp_vk_core *core) {
    trp_vk_retire_all(core, &core->set_pools, core->finished);
}
