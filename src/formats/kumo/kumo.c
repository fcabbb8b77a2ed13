// GameKumo projects.
#include "formats/common/json.h"
#include "formats/world/builder.h"

static bool recognises(const trp_document *document) {
    const trp_field root = trp_json_root(document);
    return trp_json_has(&root, "game");
}

static void read_project(trp_builder *builder, const trp_document *document) {
    (void)builder;
    trp_report(&document->place, TRP_ERROR_UNSUPPORTED, "GameKumo projects cannot be read yet");
}

const trp_world_format trp_format_kumo = {"gamekumo", recognises, read_project};
