#include "formats/common/image_path.h"
#include "formats/draft.h"
#include "image/decode.h"
#include "image/read.h"
#include <inttypes.h>

static trp_result measure(const trp_read_options *options, const trp_image_desc *image, const char *label,
                          trp_size *size) {
    trp_content content = {0};
    if (image->encoded.data == NULL) {
        TRP_TRY(trp_read_url(options, image->url, &content));
    }
    trp_picture picture = {0};
    const trp_bytes file = content.data != NULL ? (trp_bytes){content.data, content.size} : image->encoded;
    const trp_result result = trp_decode(options, image->decoder, file, &picture);
    *size = (trp_size){picture.width, picture.height};
    trp_picture_destroy(&picture);
    trp_free(&options->allocator, content.data);
    return result == TRP_OK || label == NULL ? result : trp_error_at(result, label);
}

uint32_t trp_draft_add_image(trp_draft *draft, const trp_place *place, trp_image_desc image, const char *label) {
    const trp_load_options *options = &draft->loader->options;
    trp_draft_page page = {label != NULL ? label : "the image"};
    if (options->check_images && image.url != NULL) {
        const trp_result result = measure(&options->read, &image, label, &page.size);
        // A missing image has been reported by the search for it.
        trp_place_check(place, result != TRP_ERROR_NOT_FOUND ? result : TRP_OK);
    }
    const uint32_t index = (uint32_t)draft->images.count;
    TRP_APPEND(draft->loader, draft->images, image);
    TRP_APPEND(draft->loader, draft->pages, page);
    return index;
}

uint32_t trp_draft_add_page(trp_draft *draft, const trp_document *document, const trp_place *place,
                            trp_page_desc page) {
    const char *given = draft->images.count == 0 ? draft->loader->options.image_url : NULL;
    const char *url =
        given != NULL ? trp_find_given_image(place, given) : trp_find_image(document, place, page.path, page.first);
    const trp_image_desc image = {.url = url, .premultiplied = page.premultiplied};
    return trp_draft_add_image(draft, place, image, url != NULL ? trp_short_url(document, url) : NULL);
}

uint32_t trp_draft_add_embedded(trp_draft *draft, const trp_document *document, trp_decoder decoder) {
    trp_image_desc image = {.url = document->url, .decoder = decoder};
    if (document->from_memory) {
        image.url = trp_loader_format(draft->loader, "memory:/%016" PRIx64, trp_hash(0, document->bytes));
        image.encoded = document->bytes;
    }
    return trp_draft_add_image(draft, &document->place, image, NULL);
}

void trp_draft_set_resolution(trp_draft *draft, const trp_place *place, double resolution) {
    if (draft->desc.resolution == 0) {
        draft->desc.resolution = (float)resolution;
    } else if (draft->desc.resolution != (float)resolution) {
        trp_warn(place, "pages of different scales are not supported; this one takes the scale of the first");
    }
}
