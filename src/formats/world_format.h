// The formats of scenes and maps.
#ifndef TRP_WORLD_FORMAT_H
#define TRP_WORLD_FORMAT_H

#include "formats/common/document.h"
#include "world/builder.h"

/// To add a format, write its folder, declare it here and give it a row in load_world.c.
typedef struct trp_world_format {
    const char *name; ///< For trp_world_info.format.
    bool (*recognises)(const trp_document *document);
    /// Adds the nodes, and finds every problem. A format without layouts adds its layers and actors here too.
    void (*read)(trp_builder *builder, const trp_document *document);
    /// Adds one layout's layers and actors, with the document gone. Null for a format without layouts.
    void (*show)(trp_builder *builder, const trp_node *layout);
} trp_world_format;

extern const trp_world_format trp_format_kumo, trp_format_ldtk, trp_format_tiled;

#endif
