// An image alone, as a sheet of one frame.
#include "formats/format.h"
#include "image/decode.h"

static bool recognises(const trp_document *document) {
    // Only the host's decoder can tell its formats, and only by decoding.
    const bool host_may_know = document->place.loader->options.read.io.decoder.decode != NULL;
    return trp_codec_of(document->bytes) != NULL || (host_may_know && document->json == NULL && document->xml == NULL);
}

static void read_sheet(trp_draft *draft, const trp_document *document) {
    trp_draft_add_embedded(draft, document, (trp_decoder){0});
}

const trp_sheet_format trp_format_image = {"image", recognises, read_sheet};
