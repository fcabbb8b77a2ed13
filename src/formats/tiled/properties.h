// The nodes of a map, and their attributes.
#ifndef TRP_TILED_PROPERTIES_H
#define TRP_TILED_PROPERTIES_H

#include "formats/tiled/model.h"

/// One of Tiled's own values that the host may want. Its name is its key in the file, after an "@".
typedef struct trp_tiled_setting {
    const char *name;
    trp_attribute_kind kind;
} trp_tiled_setting;

/// Adds `desc` as a node, with the element's name, class and custom properties.
trp_node *trp_tiled_add_node(trp_tiled_map *map, const trp_element *element, trp_node desc);

/// Gives the node those of `settings` that the element has. The list ends with a null name.
void trp_tiled_keep_settings(trp_tiled_map *map, trp_node *node, const trp_element *element,
                             const trp_tiled_setting *settings);

/// Gives the node the members of a JSON object as properties, as files before Tiled 1.2 hold them.
/// `types` names their types, and may be missing.
void trp_tiled_add_members(trp_tiled_map *map, trp_node *node, const trp_element *values, trp_field types);

/// Points the properties that name objects at them, once all are read.
void trp_tiled_resolve_references(trp_tiled_map *map);

#endif
