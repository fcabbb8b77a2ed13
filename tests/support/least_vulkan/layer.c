// A Vulkan layer that makes a device look like the least one that the specification allows, with the kinds of
// memory of a discrete card. It sits under the validation layer, which then holds callers to all that.
#define VK_NO_PROTOTYPES
#include <stdatomic.h>
#include <string.h>
#include <vulkan/vk_layer.h>

enum { SIDE = 4096, IMAGE_ALIGNMENT = 1 << 16, BUFFER_ALIGNMENT = 256, TIMESTAMP_BITS = 36 };
enum { LOCAL_TYPE, INCOHERENT_TYPE, COHERENT_TYPE, TYPES };

// clang-format off
#define INSTANCE_HOOKS(X) \
    X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceProperties2) X(GetPhysicalDeviceMemoryProperties) \
    X(GetPhysicalDeviceQueueFamilyProperties) X(CreateDevice)
#define DEVICE_HOOKS(X) X(AllocateMemory) X(GetBufferMemoryRequirements) X(GetImageMemoryRequirements)
// clang-format on

// What lies under it is the same for every instance and device of a test.
static struct {
#define MEMBER(name) _Atomic(PFN_vk##name) name; // NOLINT(bugprone-macro-parentheses)
    MEMBER(GetInstanceProcAddr)
    MEMBER(GetDeviceProcAddr)
    INSTANCE_HOOKS(MEMBER)
    DEVICE_HOOKS(MEMBER)
} next;

static _Atomic(uint32_t) real_types[TYPES];

static uint32_t first_type_with(const VkPhysicalDeviceMemoryProperties *memory, VkMemoryPropertyFlags wanted) {
    uint32_t type = 0;
    while ((memory->memoryTypes[type].propertyFlags & wanted) != wanted) {
        type++;
    }
    return type;
}

static void lower(VkPhysicalDeviceLimits *limits) {
    limits->maxImageDimension2D = limits->maxFramebufferWidth = limits->maxFramebufferHeight = SIDE;
    limits->maxViewportDimensions[0] = limits->maxViewportDimensions[1] = SIDE;
    limits->viewportBoundsRange[0] = -2 * SIDE;
    limits->viewportBoundsRange[1] = 2 * SIDE - 1;
    limits->maxTexelBufferElements = 65536;
    limits->maxPerStageDescriptorStorageBuffers = 4;
    limits->subPixelPrecisionBits = 4;
    limits->maxPushConstantsSize = 128;
    limits->maxMemoryAllocationCount = 4096;
    limits->maxSamplerAllocationCount = 4000;
    limits->maxBoundDescriptorSets = limits->maxColorAttachments = limits->maxFragmentOutputAttachments = 4;
    limits->maxPerStageDescriptorSamplers = limits->maxPerStageDescriptorSampledImages = 16;
    limits->maxDescriptorSetSamplers = limits->maxDescriptorSetSampledImages = 3 * 16;
    limits->maxPerStageResources = 44;
    limits->maxVertexOutputComponents = limits->maxFragmentInputComponents = 64;
    limits->maxDrawIndexedIndexValue = (1 << 24) - 1;
    limits->bufferImageGranularity = 1 << 17;
    limits->minTexelBufferOffsetAlignment = limits->nonCoherentAtomSize = BUFFER_ALIGNMENT;
    limits->optimalBufferCopyOffsetAlignment = limits->optimalBufferCopyRowPitchAlignment = BUFFER_ALIGNMENT;
}

static VKAPI_ATTR void VKAPI_CALL GetPhysicalDeviceProperties(VkPhysicalDevice physical,
                                                              VkPhysicalDeviceProperties *properties) {
    next.GetPhysicalDeviceProperties(physical, properties);
    lower(&properties->limits);
}

static VKAPI_ATTR void VKAPI_CALL GetPhysicalDeviceProperties2(VkPhysicalDevice physical,
                                                               VkPhysicalDeviceProperties2 *properties) {
    next.GetPhysicalDeviceProperties2(physical, properties);
    lower(&properties->properties.limits);
}

static VKAPI_ATTR void VKAPI_CALL GetPhysicalDeviceQueueFamilyProperties(VkPhysicalDevice physical, uint32_t *count,
                                                                         VkQueueFamilyProperties *families) {
    next.GetPhysicalDeviceQueueFamilyProperties(physical, count, families);
    for (uint32_t i = 0; families != NULL && i < *count; i++) {
        families[i].timestampValidBits = TIMESTAMP_BITS;
    }
}

static VKAPI_ATTR void VKAPI_CALL GetPhysicalDeviceMemoryProperties(VkPhysicalDevice physical,
                                                                    VkPhysicalDeviceMemoryProperties *memory) {
    next.GetPhysicalDeviceMemoryProperties(physical, memory);
    real_types[LOCAL_TYPE] = first_type_with(memory, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    real_types[COHERENT_TYPE] =
        first_type_with(memory, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    const VkDeviceSize bytes = memory->memoryHeaps[0].size;
    *memory = (VkPhysicalDeviceMemoryProperties){
        .memoryTypeCount = TYPES,
        .memoryTypes[LOCAL_TYPE] = {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0},
        .memoryTypes[INCOHERENT_TYPE] = {VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, 1},
        .memoryTypes[COHERENT_TYPE] = {VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT, 1},
        .memoryHeapCount = 2,
        .memoryHeaps = {{bytes, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT}, {bytes, 0}},
    };
}

// troupe never flushes, and nothing under this would show that, so the memory that needs it is refused.
static VKAPI_ATTR VkResult VKAPI_CALL AllocateMemory(VkDevice device, const VkMemoryAllocateInfo *info,
                                                     const VkAllocationCallbacks *callbacks, VkDeviceMemory *memory) {
    VkMemoryAllocateInfo real = *info;
    real.memoryTypeIndex = real_types[info->memoryTypeIndex];
    return info->memoryTypeIndex == INCOHERENT_TYPE ? VK_ERROR_UNKNOWN
                                                    : next.AllocateMemory(device, &real, callbacks, memory);
}

static VKAPI_ATTR void VKAPI_CALL GetBufferMemoryRequirements(VkDevice device, VkBuffer buffer,
                                                              VkMemoryRequirements *needs) {
    next.GetBufferMemoryRequirements(device, buffer, needs);
    *needs = (VkMemoryRequirements){needs->size + BUFFER_ALIGNMENT, BUFFER_ALIGNMENT, (1 << TYPES) - 1};
}

static VKAPI_ATTR void VKAPI_CALL GetImageMemoryRequirements(VkDevice device, VkImage image,
                                                             VkMemoryRequirements *needs) {
    next.GetImageMemoryRequirements(device, image, needs);
    *needs = (VkMemoryRequirements){needs->size + BUFFER_ALIGNMENT, IMAGE_ALIGNMENT, 1 << LOCAL_TYPE};
}

// The loader's record of the layers that are still to be called. It is meant to be changed, though it comes as const.
static void *find_link(const void *chain, VkStructureType type) {
    VkLayerInstanceCreateInfo *each = NULL;
    memcpy(&each, &chain, sizeof each);
    return each->sType == type && each->function == VK_LAYER_LINK_INFO ? each : find_link(each->pNext, type);
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateInstance(const VkInstanceCreateInfo *info,
                                                     const VkAllocationCallbacks *callbacks, VkInstance *instance) {
    VkLayerInstanceCreateInfo *link = find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    next.GetInstanceProcAddr = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    const VkResult result =
        ((PFN_vkCreateInstance)next.GetInstanceProcAddr(NULL, "vkCreateInstance"))(info, callbacks, instance);
    if (result == VK_SUCCESS) {
#define FROM_INSTANCE(name) next.name = (PFN_vk##name)next.GetInstanceProcAddr(*instance, "vk" #name);
        INSTANCE_HOOKS(FROM_INSTANCE)
    }
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                                                   const VkAllocationCallbacks *callbacks, VkDevice *device) {
    VkLayerDeviceCreateInfo *link = find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    next.GetDeviceProcAddr = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    const VkResult result = next.CreateDevice(physical, info, callbacks, device);
    if (result == VK_SUCCESS) {
#define FROM_DEVICE(name) next.name = (PFN_vk##name)next.GetDeviceProcAddr(*device, "vk" #name);
        DEVICE_HOOKS(FROM_DEVICE)
    }
    return result;
}

#define OFFER(hook)                                                                                                    \
    if (strcmp(name, "vk" #hook) == 0) {                                                                               \
        return (PFN_vkVoidFunction)(hook);                                                                             \
    }

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL GetDeviceProcAddr(VkDevice device, const char *name) {
    OFFER(GetDeviceProcAddr)
    DEVICE_HOOKS(OFFER)
    return next.GetDeviceProcAddr(device, name);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL GetInstanceProcAddr(VkInstance instance, const char *name) {
    OFFER(GetInstanceProcAddr)
    OFFER(CreateInstance)
    INSTANCE_HOOKS(OFFER)
    return instance != VK_NULL_HANDLE ? next.GetInstanceProcAddr(instance, name) : NULL;
}

__attribute__((visibility("default"))) VKAPI_ATTR VkResult VKAPI_CALL
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct) {
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = GetInstanceProcAddr;
    pVersionStruct->pfnGetDeviceProcAddr = GetDeviceProcAddr;
    pVersionStruct->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}
