// A GameKumo project being read. The tree comes first, then the links between its objects, then their textures.
#ifndef TRP_KUMO_PROJECT_H
#define TRP_KUMO_PROJECT_H

#include "base/map.h"
#include "base/memory.h"
#include "formats/common/document.h"
#include "formats/kumo/settings.h"
#include <cjson/cJSON.h>

/// An id that waits until every object is known.
typedef struct trp_kumo_link {
    trp_node *node;
    const char *id;
    trp_attribute *attribute; ///< Null for what the node inherits from.
    const char *type;         ///< What it should refer to, if that is known.
    bool drawn;               ///< The picture depends on it.
} trp_kumo_link;

typedef struct trp_kumo_project {
    trp_builder *builder;
    const trp_document *document;
    TRP_ARRAY(trp_node *) nodes; ///< In file order.
    TRP_ARRAY(trp_kumo_link) links;
    trp_map textures; ///< By URL.
} trp_kumo_project;

/// Reports a problem with an object, or with its attribute `key`; a warning for TRP_OK.
void trp_kumo_report(const trp_kumo_project *project, const trp_node *node, const char *key, trp_result result,
                     const char *format, ...) TRP_PRINTF(5);

/// A place for the same, which costs too much to make unless there may be something to report.
trp_place trp_kumo_place(const trp_kumo_project *project, const trp_node *node);

/// An object as a message names it, such as `class "Hero" (id "7")`. A file can have a problem in every few bytes, so
/// reporting one takes none of the load's memory.
typedef struct trp_kumo_label {
    char text[400];
} trp_kumo_label;
trp_kumo_label trp_kumo_label_of(const trp_node *node);

/// The member that has the first of two names, else the second. Null if it is missing or null.
const cJSON *trp_kumo_member(const cJSON *object, const char *name, const char *other_name);

/// The game's object, or null if the document is no project.
const cJSON *trp_kumo_game(const trp_document *document);

/// Any value as text that lasts as long as the load. Empty for a missing value.
const char *trp_kumo_text(const trp_kumo_project *project, const cJSON *value);

/// The same for an id, reporting a value that cannot be one.
const char *trp_kumo_id(const trp_kumo_project *project, const trp_node *node, const char *key, const cJSON *value);

void trp_kumo_read_tree(trp_kumo_project *project, const cJSON *game);
void trp_kumo_read_config(trp_kumo_project *project, trp_node *node, const cJSON *config);

/// Resolves inheritance and references. Returns whether chains of bases are now safe to follow.
bool trp_kumo_resolve_links(trp_kumo_project *project);

/// Loads what an instance shows, and checks that it has the frame or clip named.
void trp_kumo_load_image(trp_kumo_project *project, const trp_kumo_settings *settings);

#endif
