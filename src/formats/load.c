#include "formats/common/open.h"
#include "formats/common/text.h"
#include "formats/common/xml.h"
#include "formats/format.h"
#include "formats/tiled/tileset_sheet.h"
#include <string.h>

// The first that recognises a file reads it.
static const trp_sheet_format *const all_formats[] = {
    &trp_format_troupe, &trp_format_aseprite_json,   &trp_format_texturepacker, &trp_format_sparrow,
    &trp_format_libgdx, &trp_format_aseprite_native, &trp_format_tileset,       &trp_format_image,
};

// The file may be any that another has pointed at, so the message quotes none of it.
static void report_unknown(const trp_document *document) {
    const trp_place *place = &document->place;
    if (document->json != NULL) {
        trp_complain(place, "is JSON, but not a sheet: it has none of \"texture\", \"frames\" and \"textures\"");
    } else if (document->xml != NULL) {
        trp_complain(place, "is XML, but not a sheet: it holds neither <TextureAtlas> nor <tileset>");
    } else if (document->text == NULL) {
        trp_complain(place, "is not a PNG or JPEG image, an Aseprite file, or a JSON, XML or .atlas sheet");
    } else if (document->text[strspn(document->text, TRP_SPACES)] == '\0') {
        trp_complain(place, "is empty");
    } else {
        trp_complain(place, "is text, but not a JSON, XML or .atlas sheet");
    }
}

static void read_sheet(const trp_sheet_format *format, const trp_document *document, trp_sheet **sheet) {
    trp_draft draft = {.loader = document->place.loader, .desc = {.url = document->url, .format = format->name}};
    format->read(&draft, document);
    trp_draft_finish(&draft, sheet);
}

static trp_result load(const trp_sheet_format *const *formats, size_t count, const char *url, trp_loader *loader,
                       trp_sheet **sheet) {
    const trp_document *document = trp_document_open(loader, url);
    if (document != NULL) {
        size_t i = 0;
        while (i < count && !formats[i]->recognises(document)) {
            i++;
        }
        if (i < count) {
            read_sheet(formats[i], document, sheet);
        } else {
            report_unknown(document);
        }
    }
    return trp_loader_end(loader);
}

trp_result trp_sheet_load_as(const trp_sheet_format *const *formats, size_t count, const char *url,
                             const trp_load_options *options, trp_sheet **sheet) {
    trp_loader loader;
    trp_loader_begin(&loader, options);
    return load(formats, count, url, &loader, sheet);
}

trp_result trp_sheet_load_within(trp_loader *outer, const char *url, trp_problems problems, trp_sheet **sheet) {
    trp_loader loader;
    trp_loader_begin(&loader, &(trp_load_options){outer->options.read, problems,
                                                  .allow_missing_images = outer->options.allow_missing_images});
    loader.outer = trp_loader_outermost(outer);
    loader.monitor = outer->monitor;
    return load(all_formats, TRP_COUNT_OF(all_formats), url, &loader, sheet);
}

trp_result trp_sheet_load(const char *url, const trp_load_options *options, trp_sheet **sheet) {
    TRP_NEED(sheet);
    if (options == NULL || options->content.data == NULL) {
        TRP_NEED(url);
    }
    return trp_sheet_load_as(all_formats, TRP_COUNT_OF(all_formats), url, options, sheet);
}

trp_result trp_sheet_reload(trp_sheet *sheet, const trp_load_options *options) {
    TRP_NEED(sheet);
    const char *url = trp_sheet_describe(sheet)->url;
    if (url == NULL && (options == NULL || options->content.data == NULL)) {
        return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "the sheet came from no file; give its new content in the options");
    }
    trp_sheet *fresh = NULL;
    TRP_TRY(trp_sheet_load(url, options, &fresh));
    const trp_result result = trp_sheet_replace(sheet, fresh);
    trp_sheet_release(fresh);
    return result;
}
