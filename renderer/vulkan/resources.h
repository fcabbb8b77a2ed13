// What a core holds on the device.
#ifndef TRP_VK_RESOURCES_H
#define TRP_VK_RESOURCES_H

#include "base/list.h"
#include "device.h"
#include "functions.h"

typedef struct trp_vk_core trp_vk_core;

/// Anything that a frame in flight may still use. The first member of such objects.
typedef struct trp_vk_resource {
    trp_link link;    ///< In the retire queue, or in whichever list holds it before or after.
    uint64_t frame;   ///< The last frame that uses it.
    trp_list *spares; ///< Where it goes for reuse once that frame is over. Null to destroy it.
    void (*destroy)(trp_vk_core *core, struct trp_vk_resource *resource);
} trp_vk_resource;

typedef enum trp_vk_placement {
    TRP_VK_FOR_IMAGE,
    TRP_VK_FOR_BUFFER,
    TRP_VK_FOR_UPLOAD,   ///< Mapped and coherent.
    TRP_VK_FOR_DOWNLOAD, ///< Mapped and coherent, and cached if possible.
} trp_vk_placement;

/// A place in device memory. All zero is none.
typedef struct trp_vk_memory {
    struct trp_vk_slab *slab;
    VkDeviceMemory handle;
    VkDeviceSize offset;
    uint8_t *mapped;
} trp_vk_memory;

/// The part of a resource that a copy writes: texels, or for a buffer one row of bytes.
typedef struct trp_vk_area {
    size_t left, top, right, bottom;
} trp_vk_area;

/// What textures and buffers share, as their first member.
typedef struct trp_vk_storage {
    trp_vk_resource resource;
    trp_vk_memory memory;
    bool is_texture;
    size_t queued_copies;
    uint64_t run;        ///< The latest run of copies, with no barrier among them, that wrote to it.
    trp_vk_area written; ///< Bounds of what that run wrote.
} trp_vk_storage;

/// Outside troupe's own commands, its image is always ready for sampling.
struct trp_texture {
    trp_vk_storage storage; ///< In the core's `changed` list while it is `queued` or `recorded`.
    VkImage image;          ///< Null where the view is a host's.
    VkImageView view;
    VkImageLayout layout;      ///< In which it is sampled.
    VkFramebuffer framebuffer; ///< Only a target has one.
    VkExtent2D extent;
    size_t downloads; ///< Those that keep it from being retired, since their frame may yet be dropped.
    bool destroyed;
    bool queued;   ///< It is new or written, and that is not recorded yet.
    bool recorded; ///< The frame being built leaves it ready for sampling.
    bool defined;  ///< A submitted frame has done so.
};

struct trp_buffer {
    trp_vk_storage storage;
    VkBuffer handle;
    VkBufferView view; ///< Null unless it is a stream of texels.
    size_t bytes;
};

/// A write that waits in staging memory until its frame is submitted.
typedef struct trp_vk_copy {
    trp_vk_storage *target;
    trp_vk_area area;
    uint32_t level;
    uint32_t source_offset;
    VkBuffer source;
} trp_vk_copy;

struct trp_download {
    trp_link link;       ///< In the core's `downloads` while it has a target.
    trp_texture *target; ///< Null once the copy has been submitted.
    trp_buffer *buffer;
    VkExtent2D extent;
    bool recorded;
};

struct trp_shader {
    trp_link link; ///< In the core's `effects`.
    VkShaderModule module;
};

#endif
