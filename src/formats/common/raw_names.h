// Adobe Animate writes the names in a Sparrow atlas as they are, with no escapes, which no XML parser takes.
#ifndef TRP_RAW_NAMES_H
#define TRP_RAW_NAMES_H

#include "loader/loader.h"

/// `text` with such names escaped, in the load's memory; or `text` itself if it has none. Null if memory ran out.
char *trp_escape_raw_names(trp_loader *loader, char *text);

#endif
