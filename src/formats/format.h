// The sheet formats. To add one, write its file, declare it here and give it a row in load.c.
#ifndef TRP_FORMAT_H
#define TRP_FORMAT_H

#include "formats/draft.h"

typedef struct trp_sheet_format {
    const char *name; ///< For trp_sheet_desc.format.
    bool (*recognises)(const trp_document *document);
    void (*read)(trp_draft *draft, const trp_document *document);
} trp_sheet_format;

extern const trp_sheet_format trp_format_image, trp_format_troupe, trp_format_aseprite_json, trp_format_aseprite_native,
    trp_format_texturepacker, trp_format_sparrow, trp_format_libgdx, trp_format_cocos, trp_format_gif;

/// trp_sheet_load() that tries only the given formats, in order.
trp_result trp_sheet_load_as(const trp_sheet_format *const *formats, size_t count, const char *url,
                             const trp_load_options *options, trp_sheet **sheet);

/// trp_sheet_load() as a part of another load, with which it shares what has been listed and fetched.
trp_result trp_sheet_load_within(trp_loader *outer, const char *url, trp_problems problems, trp_sheet **sheet);

#endif
