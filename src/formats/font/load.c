// Loading a font: reading its file, and finding which form that is in.
#include "formats/font/bmfont.h"
#include "image/read.h"
#include "image/url.h"
#include <string.h>

// Gives a copy of the file that may be written to, and that the caller frees.
static trp_result read_file(const trp_load_options *options, const char *url, trp_content *content) {
    const trp_read_options *read = &options->read;
    if (options->content.data == NULL) {
        char *resolved = NULL;
        TRP_TRY(trp_url_resolve(&read->allocator, read->io.base_url, url, &resolved));
        const trp_result result = trp_read_url(read, resolved, content);
        trp_free(&read->allocator, resolved);
        return result;
    }
    if (options->content.size > read->limits.file_bytes) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "the font is over the limit file_bytes of %zu", read->limits.file_bytes);
    }
    content->size = options->content.size;
    content->data = trp_duplicate(&read->allocator, options->content.data, content->size);
    return content->data != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
}

static void read_font(trp_loader *loader, const char *url, trp_content content, trp_font **font) {
    if (content.size < 3 || memcmp(content.data, "BMF", 3) != 0) {
        trp_bmfont_blank_remarks((char *)content.data, content.size);
    }
    loader->options.content = (trp_bytes){content.data, content.size};
    trp_bmfont file = {trp_document_open(loader, url), loader};
    if (file.document == NULL) {
        return;
    }
    if (!trp_bmfont_read_binary(&file) && !trp_bmfont_read_xml(&file) && !trp_bmfont_read_text(&file)) {
        trp_complain(&file.document->place, "is not a BMFont file in text, XML or binary form");
    } else if (loader->result == TRP_OK || file.pages.count > 0) {
        trp_bmfont_finish(&file, font);
    }
}

trp_result trp_font_load(const char *url, const trp_load_options *options, trp_font **font) {
    TRP_NEED(font);
    if (options == NULL || options->content.data == NULL) {
        TRP_NEED(url);
    }
    trp_loader loader;
    trp_loader_begin(&loader, options);
    trp_content content = {0};
    if (trp_loader_check(&loader, read_file(&loader.options, url, &content))) {
        read_font(&loader, url, content, font);
    }
    trp_free(&loader.options.read.allocator, content.data);
    return trp_loader_end(&loader);
}
