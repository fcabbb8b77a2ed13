// Opening documents: finding, reading and parsing each file once.
#ifndef TRP_OPEN_H
#define TRP_OPEN_H

#include "formats/common/document.h"

/// Opens what the caller of the load asked for: the options' content, else `url`. Null after an error.
trp_document *trp_document_open(trp_loader *loader, const char *url);

/// Opens a file that `from` names at `place`. Returns false after an error, or a warning that it cannot be read.
/// A file that the load has open already leaves `sibling` as it is.
bool trp_document_open_sibling(const trp_document *from, const trp_place *place, const char *path,
                               const trp_document **sibling);

/// Opens a file that `from` names at `place` and cannot do without, or gives it again if the load has it open.
/// Null after an error, which is reported only the first time. Messages call the file a `noun`.
const trp_document *trp_document_open_part(const trp_document *from, const trp_place *place, const char *noun,
                                           const char *path);

/// Frees the tree of a JSON file that has been read through, so that a load of many holds only one at a time.
void trp_document_drop_json(const trp_document *document);

#endif
