// Checking the sprites of a submit before any is stored, and finding the runs of them that are alike.
#ifndef TRP_SPRITE_CHECK_H
#define TRP_SPRITE_CHECK_H

#include <troupe/sprite.h>

/// The sprites of one submit, aligned.
typedef struct trp_sprite_array {
    const char *first;
    size_t stride, count;
} trp_sprite_array;

static inline const trp_sprite *trp_sprite_at(trp_sprite_array sprites, size_t index) {
    return (const void *)(sprites.first + index * sprites.stride);
}

/// Puts each sprite's track in the scene's `resolved`, and where each run starts in its workspace's `found`, with the
/// count of sprites just past the end. Both have room.
trp_result trp_sprites_check(trp_scene *scene, trp_sprite_array sprites);

#endif
