// An LDtk project while it is read, and the values that all of its parts hold.
#ifndef TRP_LDTK_PROJECT_H
#define TRP_LDTK_PROJECT_H

#include "formats/common/json.h"
#include "formats/ldtk/model.h"

/// No length or position is larger, so that the sum of two is still within a tilemap's reach.
enum { TRP_LDTK_REACH = 1 << 22 };

/// A tileset with what only the load needs of it.
typedef struct trp_ldtk_source {
    trp_ldtk_tileset *tileset;
    trp_image_desc image; ///< With no URL if there is none to be had.
    trp_size size;
    trp_held errors; ///< They count if a tile is drawn from it.
    bool has_path;
} trp_ldtk_source;

typedef struct trp_ldtk_project {
    trp_builder *builder;
    trp_loader *loader;
    const trp_document *document; ///< Every path starts from here, also one in a level's own file.
    trp_node *node;
    trp_rgba level_color;
    trp_map sources, definitions; ///< Of tilesets and of layers, by uid.
    TRP_ARRAY(trp_ldtk_source *) source_list;
    TRP_ARRAY(trp_attribute *) references; ///< Each names a node, by its text, that may come later.
    size_t value_bytes;
} trp_ldtk_project;

/// A whole number of pixels or cells, from `least` on. A missing one is `least`, and an error to the second function.
int32_t trp_ldtk_length(trp_field field, int32_t least);
int32_t trp_ldtk_need_length(trp_field field, int32_t least);

/// A member that holds a name; empty if it is missing.
const char *trp_ldtk_name(const trp_field *object, const char *key);

/// A number that is brought within `least` to 1.
float trp_ldtk_fraction(trp_field field, double least, double fallback);

/// Reads a list of `count` numbers that must be there. After an error they are zero, and it returns false.
bool trp_ldtk_numbers(trp_field field, size_t count, double *numbers);
trp_vec2 trp_ldtk_pair(trp_field field);

/// Two whole numbers, each 0 if it is missing.
trp_vec2 trp_ldtk_position(const trp_field *object, const char *x_key, const char *y_key);

/// Remembers a definition under its uid, and finds it by a field that holds one. Both may give null.
void *trp_ldtk_define(trp_map *known, const trp_field *definition, size_t size);
void *trp_ldtk_defined(const trp_map *known, trp_field uid);

/// Adds a node whose id is the object's iid, if it has one.
trp_node *trp_ldtk_add_instance(trp_ldtk_project *project, const trp_field *object, trp_node desc);

/// Gives `node` an attribute that will refer to the node with that id.
void trp_ldtk_refer(trp_ldtk_project *project, trp_node *node, const char *name, const char *id);
void trp_ldtk_resolve_references(trp_ldtk_project *project);

/// Finds and measures an image that the project names. After an error it has no URL. The size stays as it is for a
/// missing image that the load allows.
trp_image_desc trp_ldtk_find_image(trp_ldtk_project *project, trp_field path, trp_size *size);

#endif
