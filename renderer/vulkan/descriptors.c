// Descriptor sets: a binding for each stream, and one for the pages. Sets are rewritten, never freed.
#include "core.h"

// Users' SPIR-V holds the binding of the pages.
enum { PAGES_BINDING = 9, BINDINGS = TRP_STREAM_KINDS + 1, SETS_PER_POOL = 16 };

static uint32_t binding_of(uint32_t stream) {
    return stream < PAGES_BINDING ? stream : stream + 1;
}

// Those of a sort are storage buffers on any device.
static VkDescriptorType type_of(const trp_vk_core *core, uint32_t stream) {
    return stream < TRP_STREAM_COUNT ? core->stream_type : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

// Each stage reads TRP_STREAM_COUNT streams, since a sort has no use for extras.
static VkShaderStageFlags stages_of(uint32_t stream) {
    if (stream >= TRP_STREAM_COUNT) {
        return VK_SHADER_STAGE_COMPUTE_BIT;
    }
    return VK_SHADER_STAGE_VERTEX_BIT | (stream < TRP_STREAM_EXTRA ? VK_SHADER_STAGE_COMPUTE_BIT : 0);
}

typedef struct set_pool {
    trp_vk_resource resource;
    VkDescriptorPool handle;
    VkDescriptorSet sets[SETS_PER_POOL];
} set_pool;

static trp_result create_sampler(trp_vk_core *core) {
    const VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = VK_FILTER_LINEAR,
        .minFilter = VK_FILTER_LINEAR,
        .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
        .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .maxLod = VK_LOD_CLAMP_NONE,
    };
    return TRP_VK_MAKE(core->sampler, core->vk.CreateSampler(core->device, &info, core->callbacks, &core->sampler),
                       "make a sampler");
}

static trp_result create_set_layout(trp_vk_core *core) {
    VkDescriptorSetLayoutBinding bindings[BINDINGS];
    for (uint32_t i = 0; i < TRP_STREAM_KINDS; i++) {
        bindings[i] = (VkDescriptorSetLayoutBinding){binding_of(i), type_of(core, i), 1, stages_of(i), NULL};
    }
    bindings[TRP_STREAM_KINDS] =
        (VkDescriptorSetLayoutBinding){PAGES_BINDING, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, core->base.page_slots,
                                       VK_SHADER_STAGE_FRAGMENT_BIT, NULL};
    const VkDescriptorBindingFlagsEXT flags[BINDINGS] = {[TRP_STREAM_KINDS] =
                                                             VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT_EXT};
    const VkDescriptorSetLayoutBindingFlagsCreateInfoEXT partly_bound = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO_EXT,
        .bindingCount = BINDINGS,
        .pBindingFlags = flags,
    };
    const VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .pNext = core->indexes_pages ? &partly_bound : NULL,
        .bindingCount = BINDINGS,
        .pBindings = bindings,
    };
    return TRP_VK_MAKE(core->set_layout,
                       core->vk.CreateDescriptorSetLayout(core->device, &info, core->callbacks, &core->set_layout),
                       "make a descriptor set layout");
}

static uint32_t count_page_slots(const trp_vk_core *core) {
    const VkPhysicalDeviceLimits *limits = &core->limits;
    const uint32_t samplers = TRP_MIN(limits->maxPerStageDescriptorSamplers, limits->maxDescriptorSetSamplers);
    const uint32_t images =
        TRP_MIN(limits->maxPerStageDescriptorSampledImages, limits->maxDescriptorSetSampledImages - TRP_STREAM_COUNT);
    const uint32_t most = TRP_MIN(TRP_MIN(samplers, images), limits->maxPerStageResources - TRP_VK_MOST_COLORS);
    uint32_t slots = TRP_PAGE_SLOTS;
    while (core->indexes_pages && slots < TRP_MOST_PAGE_SLOTS && slots * 2 <= most) {
        slots *= 2;
    }
    return slots;
}

static trp_result create_pipeline_layout(trp_vk_core *core, const VkPushConstantRange *constants, uint32_t count,
                                         VkPipelineLayout *layout) {
    const VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &core->set_layout,
        .pushConstantRangeCount = count,
        .pPushConstantRanges = constants,
    };
    return TRP_VK_MAKE(*layout, core->vk.CreatePipelineLayout(core->device, &info, core->callbacks, layout),
                       "make a pipeline layout");
}

trp_result trp_vk_create_layouts(trp_vk_core *core) {
    core->base.page_slots = count_page_slots(core);
    TRP_TRY(create_sampler(core));
    TRP_TRY(create_set_layout(core));
    // Together they are the 128 bytes that every device has.
    const VkPushConstantRange constants[] = {
        {VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(trp_gpu_constants)},
        {VK_SHADER_STAGE_FRAGMENT_BIT, sizeof(trp_gpu_constants), sizeof(float[TRP_EFFECT_PARAMETERS])},
    };
    TRP_TRY(create_pipeline_layout(core, constants, TRP_COUNT_OF(constants), &core->pipeline_layout));
    const VkPushConstantRange of_sort = {VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(trp_vk_sort_constants)};
    return create_pipeline_layout(core, &of_sort, 1, &core->sort_layout);
}

static void destroy_pool(trp_vk_core *core, trp_vk_resource *resource) {
    set_pool *pool = (set_pool *)resource;
    core->vk.DestroyDescriptorPool(core->device, pool->handle, core->callbacks);
    trp_free(&core->allocator, pool);
}

static trp_result fill_pool(trp_vk_core *core, set_pool *pool) {
    const VkDescriptorPoolSize sizes[] = {
        {core->stream_type, SETS_PER_POOL * TRP_STREAM_COUNT},
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, SETS_PER_POOL * (TRP_STREAM_KINDS - TRP_STREAM_COUNT)},
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, SETS_PER_POOL * core->base.page_slots},
    };
    const VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = SETS_PER_POOL,
        .poolSizeCount = TRP_COUNT_OF(sizes),
        .pPoolSizes = sizes,
    };
    TRP_TRY(TRP_VK_MAKE(pool->handle,
                        core->vk.CreateDescriptorPool(core->device, &info, core->callbacks, &pool->handle),
                        "make a descriptor pool"));
    VkDescriptorSetLayout layouts[SETS_PER_POOL];
    for (size_t i = 0; i < SETS_PER_POOL; i++) {
        layouts[i] = core->set_layout;
    }
    const VkDescriptorSetAllocateInfo sets = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool->handle,
        .descriptorSetCount = SETS_PER_POOL,
        .pSetLayouts = layouts,
    };
    return trp_vk_check(core->vk.AllocateDescriptorSets(core->device, &sets, pool->sets), "make descriptor sets");
}

static trp_result add_pool(trp_vk_core *core) {
    if (trp_vk_reuse(&core->spare_set_pools, &core->set_pools)) {
        return TRP_OK;
    }
    set_pool *pool = TRP_NEW(&core->allocator, set_pool);
    if (pool == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    pool->resource = (trp_vk_resource){.spares = &core->spare_set_pools, .destroy = destroy_pool};
    const trp_result result = fill_pool(core, pool);
    if (result != TRP_OK) {
        destroy_pool(core, &pool->resource);
        return result;
    }
    trp_list_append(&core->set_pools, &pool->resource.link);
    return TRP_OK;
}

static void write_set(trp_vk_core *core, const trp_batch *batch, VkDescriptorSet set) {
    VkWriteDescriptorSet writes[BINDINGS];
    VkDescriptorBufferInfo buffers[TRP_STREAM_KINDS];
    trp_buffer *const of_sort[] = {batch->sort.depths, batch->sort.sorted, batch->sort.scratch};
    for (uint32_t i = 0; i < TRP_STREAM_KINDS; i++) {
        trp_buffer *stream = i < TRP_STREAM_COUNT ? batch->streams[i] : of_sort[i - TRP_STREAM_COUNT];
        stream = stream != NULL ? stream : core->dummy_stream;
        stream->storage.resource.frame = core->frame;
        buffers[i] = (VkDescriptorBufferInfo){stream->handle, 0, VK_WHOLE_SIZE};
        writes[i] = (VkWriteDescriptorSet){
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = set,
            .dstBinding = binding_of(i),
            .descriptorCount = 1,
            .descriptorType = type_of(core, i),
            .pBufferInfo = &buffers[i],
            .pTexelBufferView = &stream->view,
        };
    }
    VkDescriptorImageInfo images[TRP_MOST_PAGE_SLOTS];
    const uint32_t slots = TRP_MAX(batch->page_count, (uint32_t)TRP_PAGE_SLOTS);
    for (uint32_t i = 0; i < slots; i++) {
        trp_texture *page = batch->pages[0] != NULL ? trp_batch_page(batch, i) : core->dummy_page;
        page->storage.resource.frame = core->frame;
        images[i] = (VkDescriptorImageInfo){core->sampler, page->view, page->layout};
    }
    writes[TRP_STREAM_KINDS] = (VkWriteDescriptorSet){
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set,
        .dstBinding = PAGES_BINDING,
        .descriptorCount = slots,
        .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        .pImageInfo = images,
    };
    core->vk.UpdateDescriptorSets(core->device, BINDINGS, writes, 0, NULL);
}

trp_result trp_vk_describe(trp_vk_core *core, const trp_batch *batch, VkDescriptorSet *set) {
    if (core->set_pools.last == NULL || core->sets_used == SETS_PER_POOL) {
        TRP_TRY(add_pool(core));
        core->sets_used = 0;
    }
    *set = TRP_OWNER(core->set_pools.last, set_pool, resource.link)->sets[core->sets_used++];
    write_set(core, batch, *set);
    return TRP_OK;
}
