// The regular expressions by which a world finds its maps: characters, classes and their repeats, anchors, and two
// groups that capture. Anything else is refused by name.
#ifndef TRP_TILED_PATTERN_H
#define TRP_TILED_PATTERN_H

#include "formats/common/field.h"

typedef struct trp_pattern trp_pattern;

/// In the load's memory. Null after an error.
const trp_pattern *trp_pattern_read(trp_field regexp);

/// Whether the pattern occurs in a file's name, and if so the parts of the name that its groups capture.
bool trp_pattern_match(const trp_pattern *pattern, const char *name, trp_bytes captures[2]);

#endif
