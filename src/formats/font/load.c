// Loading a font: reading its file, and finding which form that is in.
#include "formats/common/open.h"
#include "formats/font/assemble.h"
#include "formats/font/sfnt.h"
#include "image/read.h"
#include <string.h>

// Gives a copy of the file that may be written to.
static trp_result read_file(const trp_load_options *options, const char *url, trp_file *file) {
    const trp_read_options *read = &options->read;
    const trp_bytes content = options->content;
    if (content.data == NULL) {
        return trp_file_read(url, read, file);
    }
    if (content.size > read->limits.file_bytes) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "the font is over the limit file_bytes of %zu", read->limits.file_bytes);
    }
    *file = (trp_file){trp_duplicate(&read->allocator, content.data, content.size), content.size,
                       .allocator = read->allocator};
    return file->data != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
}

static void read_bmfont(const trp_document *document, trp_font **font) {
    trp_bmfont file = {document, document->place.loader};
    const float range = file.loader->options.font.distance_range;
    file.distance_field = (trp_channels){range > 0 ? TRP_ENCODING_FIELD : TRP_ENCODING_COLOR, .range = range};
    if (!trp_bmfont_read_binary(&file) && !trp_bmfont_read_json(&file) && !trp_bmfont_read_xml(&file) &&
        !trp_bmfont_read_text(&file)) {
        trp_complain(&document->place,
                     "is not a BMFont file in text, XML, JSON or binary form, nor a TrueType or OpenType font");
    } else if (file.loader->options.font.face != 0) {
        trp_report(&document->place, TRP_ERROR_NOT_FOUND, "has no face %u: a BMFont has only face 0",
                   file.loader->options.font.face);
    } else if (file.loader->result == TRP_OK || file.pages.count > 0) {
        trp_bmfont_assemble(&file, font);
    }
}

static void read_font(trp_loader *loader, const char *url, trp_file content, trp_font **font) {
    loader->options.content = trp_file_bytes(&content);
    const bool is_sfnt = trp_is_sfnt(loader->options.content);
    if (!is_sfnt && (content.size < 3 || memcmp(content.data, "BMF", 3) != 0)) {
        trp_bmfont_blank_remarks((char *)content.data, content.size);
    }
    const trp_document *document = trp_document_open(loader, url);
    if (document == NULL || !trp_place_check(&document->place, trp_font_check_options(&loader->options.font))) {
        return;
    }
    (is_sfnt ? trp_sfnt_read : read_bmfont)(document, font);
    if (*font != NULL) {
        trp_font_add_fallbacks(*font, &loader->options.font);
    }
}

trp_result trp_font_load(const char *url, const trp_load_options *options, trp_font **font) {
    TRP_NEED(font);
    if (options == NULL || options->content.data == NULL) {
        TRP_NEED(url);
    }
    trp_loader loader;
    trp_loader_begin(&loader, options);
    trp_file content = {0};
    trp_font *made = NULL;
    if (trp_loader_check(&loader, read_file(&loader.options, url, &content))) {
        read_font(&loader, content.moved_to != NULL ? content.moved_to : url, content, &made);
    }
    trp_file_destroy(&content);
    const trp_result result = trp_loader_end(&loader);
    if (result == TRP_OK) {
        *font = made;
    } else {
        trp_font_release(made);
    }
    return result;
}
