#include "embed_vulkan/engine.h"

static VkDeviceMemory allocate(const engine *on, VkMemoryRequirements needs, VkMemoryPropertyFlags wanted) {
    VkPhysicalDeviceMemoryProperties offered;
    vkGetPhysicalDeviceMemoryProperties(on->host.physical_device, &offered);
    uint32_t type = 0;
    while ((needs.memoryTypeBits >> type & 1) == 0 || (offered.memoryTypes[type].propertyFlags & wanted) != wanted) {
        assert_true(++type < offered.memoryTypeCount);
    }
    const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size, type};
    VkDeviceMemory memory = VK_NULL_HANDLE;
    assert_vk(vkAllocateMemory(on->host.device, &info, NULL, &memory));
    return memory;
}

static VkImageSubresourceRange range_of(bool depth) {
    return (VkImageSubresourceRange){
        depth ? VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
}

engine_image engine_create_image(engine *on, VkFormat format, int32_t side, VkSampleCountFlagBits samples,
                                 VkImageUsageFlags usage) {
    engine_image made;
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = format,
        .extent = {(uint32_t)side, (uint32_t)side, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = samples,
        .usage = usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };
    assert_vk(vkCreateImage(on->host.device, &info, NULL, &made.image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(on->host.device, made.image, &needs);
    made.memory = allocate(on, needs, 0);
    assert_vk(vkBindImageMemory(on->host.device, made.image, made.memory, 0));
    const VkImageViewCreateInfo view = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = made.image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = format,
        .subresourceRange = range_of(usage == VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT),
    };
    assert_vk(vkCreateImageView(on->host.device, &view, NULL, &made.view));
    return made;
}

void engine_destroy_image(engine *on, engine_image image) {
    vkDestroyImageView(on->host.device, image.view, NULL);
    vkDestroyImage(on->host.device, image.image, NULL);
    vkFreeMemory(on->host.device, image.memory, NULL);
}

engine_buffer engine_create_buffer(engine *on, size_t bytes) {
    engine_buffer made;
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = bytes,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
    };
    assert_vk(vkCreateBuffer(on->host.device, &info, NULL, &made.buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(on->host.device, made.buffer, &needs);
    made.memory = allocate(on, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    assert_vk(vkBindBufferMemory(on->host.device, made.buffer, made.memory, 0));
    void *mapped = NULL;
    assert_vk(vkMapMemory(on->host.device, made.memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    made.mapped = mapped;
    return made;
}

void engine_destroy_buffer(engine *on, engine_buffer buffer) {
    vkDestroyBuffer(on->host.device, buffer.buffer, NULL);
    vkFreeMemory(on->host.device, buffer.memory, NULL);
}

static const struct {
    VkImageLayout layout;
    VkPipelineStageFlags stages;
    VkAccessFlags access;
} uses[] = {
    [USE_NONE] = {VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, 0},
    [USE_COLOR] = {VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                   VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT},
    [USE_DEPTH] = {VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
                   VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
                   VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT},
    [USE_SOURCE] = {VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT},
    [USE_DESTINATION] = {VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                         VK_ACCESS_TRANSFER_WRITE_BIT},
    [USE_SAMPLED] = {VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                     VK_ACCESS_SHADER_READ_BIT},
    [USE_GENERAL] = {VK_IMAGE_LAYOUT_GENERAL, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT},
};

void engine_change_use(engine *on, VkImage image, engine_use from, engine_use to) {
    const VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          NULL,
                                          uses[from].access,
                                          uses[to].access,
                                          uses[from].layout,
                                          uses[to].layout,
                                          VK_QUEUE_FAMILY_IGNORED,
                                          VK_QUEUE_FAMILY_IGNORED,
                                          image,
                                          range_of(to == USE_DEPTH)};
    vkCmdPipelineBarrier(on->commands, uses[from].stages, uses[to].stages, 0, 0, NULL, 0, NULL, 1, &barrier);
}
