// A world's load, in its two steps: reading, on any thread, and then entering the scene, on the renderer's.
#ifndef TRP_WORLD_LOADING_H
#define TRP_WORLD_LOADING_H

#include "world/builder.h"

/// Reads a file into the builder, and gives the file's place for messages. Null if it has read no world.
typedef const trp_place *trp_world_reader(trp_builder *builder, const char *url, const trp_world_options *options);

/// These fill a new, empty world: at once, and off the frame. After a failure the caller destroys it.
trp_result trp_world_fill(trp_world *world, trp_world_reader *reader, const char *url,
                          const trp_world_options *options);
trp_result trp_world_begin_filling(trp_world *world, trp_world_reader *reader, const char *url,
                                   const trp_world_options *options);

#endif
