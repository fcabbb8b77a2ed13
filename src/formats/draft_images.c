// A draft's images: finding them, and checking that they are those that the sheet was made for.
#include "formats/common/paths.h"
#include "formats/common/probe.h"
#include "formats/draft.h"
#include "image/url.h"
#include <inttypes.h>
#include <math.h>
#include <string.h>

// Packers' rectangles overhang their image by this many pixels.
enum { SLIP = 2 };

static void check_image(trp_loader *loader, const trp_place *place, const trp_image_desc *image, const char *label,
                        trp_size *size) {
    const trp_result result = trp_probe_decoded_size(loader, image, size);
    // A missing image has been reported by the search for it.
    if (result != TRP_OK && result != TRP_ERROR_NOT_FOUND) {
        trp_place_check(place, label != NULL ? trp_error_at(result, label) : result);
    }
}

uint32_t trp_draft_add_image(trp_draft *draft, const trp_place *place, trp_image_desc image, const char *label) {
    trp_draft_page page = {.label = label != NULL ? label : "the image"};
    if (image.url != NULL && image.encoded.data == NULL) {
        const trp_probe *probe = trp_probe_url(draft->loader, image.url);
        image.download = probe->download;
        // The header gives the size of one frame, and an image's own decoder may give all of them.
        page.size = image.decoder.decode == NULL ? probe->size : (trp_size){0};
    }
    if (draft->loader->options.check_images && image.url != NULL) {
        check_image(draft->loader, place, &image, label, &page.size);
    }
    const uint32_t index = (uint32_t)draft->images.count;
    TRP_APPEND(draft->loader, draft->images, image);
    TRP_APPEND(draft->loader, draft->pages, page);
    return index;
}

uint32_t trp_draft_add_page(trp_draft *draft, const trp_document *document, const trp_place *place,
                            trp_page_desc page) {
    const char *given = draft->images.count == 0 ? draft->loader->options.image_url : NULL;
    const bool unnamed = page.path == NULL || page.path[0] == '\0';
    const trp_reference reference = {"image", page.path, .by_stem = page.first && (unnamed || page.path_ignored)};
    const char *url = given != NULL ? trp_find_given_image(place, given) : trp_find_image(document, place, reference);
    const trp_image_desc image = {.url = url, .premultiplied = page.premultiplied};
    const uint32_t index = trp_draft_add_image(draft, place, image, url != NULL ? trp_short_url(document, url) : NULL);
    if (index < draft->pages.count) {
        draft->pages.items[index].desc = page;
        draft->pages.items[index].document = document;
    }
    return index;
}

uint32_t trp_draft_add_embedded(trp_draft *draft, const trp_document *document, trp_decoder decoder) {
    trp_image_desc image = {.url = document->url, .decoder = decoder};
    if (document->from_memory) {
        // What was fetched ahead keeps its URL. A path may be no more than a name for the content.
        image.url = image.url != NULL && trp_url_is_network(image.url)
                        ? image.url
                        : trp_loader_format(draft->loader, "memory:/%016" PRIx64, trp_hash(0, document->bytes));
        image.encoded = document->bytes;
    }
    return trp_draft_add_image(draft, &document->place, image, NULL);
}

void trp_draft_set_resolution(trp_draft *draft, double resolution) {
    if (draft->desc.resolution == 0) {
        draft->desc.resolution = (float)resolution;
    } else if (draft->desc.resolution != (float)resolution && draft->pages.count > 0) {
        draft->pages.items[draft->pages.count - 1].resolution = (float)resolution;
    }
}

// Whether one factor, and rounding, takes both sides of a size to those of another.
static bool is_in_proportion(trp_size from, trp_size to) {
    const double skew = fabs((double)from.width * to.height - (double)from.height * to.width);
    const bool both_change =
        (to.width != from.width || from.width == 1) && (to.height != from.height || from.height == 1);
    return both_change && skew < (double)from.width + from.height &&
           fmax(fabs((double)to.width - from.width), fabs((double)to.height - from.height)) > 1;
}

// Padding is transparent or, where scaling is no likelier a cause, all of one colour.
static bool is_padded(const trp_picture *picture, trp_size declared, bool may_be_opaque) {
    const uint8_t *last = picture->rgba + ((size_t)picture->width * (size_t)picture->height - 1) * 4;
    for (int32_t y = 0; y < picture->height; y++) {
        for (int32_t x = y < declared.height ? declared.width : 0; x < picture->width; x++) {
            const uint8_t *pixel = picture->rgba + ((size_t)y * (size_t)picture->width + (size_t)x) * 4;
            if (pixel[3] != 0 && !(may_be_opaque && memcmp(pixel, last, 4) == 0)) {
                return false;
            }
        }
    }
    return true;
}

static bool was_scaled(trp_loader *loader, const trp_draft_page *page, const trp_image_desc *image) {
    const trp_size declared = page->desc.size;
    const trp_size size = page->size;
    // A size that the sheet's own frames do not fit in says nothing.
    if (declared.width == 0 || size.width == 0 || page->reach.width - SLIP > declared.width ||
        page->reach.height - SLIP > declared.height) {
        return false;
    }
    const bool in_proportion = is_in_proportion(declared, size);
    if ((page->reach.width - SLIP > size.width && size.width < declared.width) ||
        (page->reach.height - SLIP > size.height && size.height < declared.height)) {
        return true;
    }
    if ((size.width <= declared.width && size.height <= declared.height) || (page->desc.shared && !in_proportion)) {
        return in_proportion;
    }
    trp_picture picture = {0};
    const trp_result result = trp_probe_decode(loader, image, &picture);
    trp_loader_check(loader, result == TRP_ERROR_OUT_OF_MEMORY ? result : TRP_OK);
    const bool scaled = result == TRP_OK && !is_padded(&picture, declared, !in_proportion);
    trp_picture_destroy(&picture);
    return scaled;
}

void trp_draft_check_pages(trp_draft *draft) {
    for (size_t i = 0; !draft->loader->out_of_memory && i < draft->pages.count; i++) {
        const trp_draft_page *page = &draft->pages.items[i];
        if (was_scaled(draft->loader, page, &draft->images.items[i])) {
            trp_report(&page->document->place, TRP_ERROR_FRAME_BOUNDS,
                       "was made for an image of %d x %d, but %.500s is %d x %d; export the two together, or correct "
                       "the size in the file",
                       page->desc.size.width, page->desc.size.height, page->label, page->size.width, page->size.height);
        }
    }
}
