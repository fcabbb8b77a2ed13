// What stands behind a sheet's handle. It never changes once made, so threads and scenes share it freely.
#ifndef TRP_DEFINITION_H
#define TRP_DEFINITION_H

#include "sheet/contents.h"

struct trp_sheet {
    atomic_size_t holds;
    trp_allocator allocator;
    trp_definition *definition;
    uint64_t version; ///< Counts replacements.
};

trp_result trp_definition_create(const trp_sheet_desc *desc, trp_definition **definition);
trp_definition *trp_definition_retain(trp_definition *definition);
void trp_definition_release(trp_definition *definition);
trp_sheet *trp_sheet_retain(trp_sheet *sheet);

/// What messages call the sheet.
const char *trp_definition_label(const trp_definition *definition);

#endif
