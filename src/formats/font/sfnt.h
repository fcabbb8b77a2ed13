// TrueType and OpenType files, which share the container that is called sfnt.
#ifndef TRP_SFNT_H
#define TRP_SFNT_H

#include "formats/common/document.h"
#include <troupe/text.h>

/// Whether a file starts as such a font, a collection of them or a web font does.
bool trp_is_sfnt(trp_bytes file);

/// Makes the font, or reports why not.
void trp_sfnt_read(const trp_document *document, trp_font **font);

#endif
