// From a file to a world.
#include "formats/common/open.h"
#include "formats/world_format.h"
#include "world/loading.h"
#include "world/world.h"

// The first that recognises a file reads it.
static const trp_world_format *const all_formats[] = {
    &trp_format_tiled,
    &trp_format_ldtk,
    &trp_format_kumo,
};

static const trp_world_format *format_of(const trp_document *document) {
    for (size_t i = 0; i < TRP_COUNT_OF(all_formats); i++) {
        if (all_formats[i]->recognises(document)) {
            return all_formats[i];
        }
    }
    return NULL;
}

trp_result trp_world_detect(const char *url, const trp_load_options *options, bool *is_world) {
    TRP_NEED(is_world);
    if (options == NULL || options->content.data == NULL) {
        TRP_NEED(url);
    }
    trp_loader loader;
    trp_loader_begin(&loader, options);
    const trp_document *document = trp_document_open(&loader, url);
    if (document != NULL && loader.result == TRP_OK) {
        *is_world = format_of(document) != NULL;
    }
    return trp_loader_end(&loader);
}

static const trp_place *read_world(trp_builder *builder, const char *url, const trp_world_options *options) {
    trp_document *document = trp_document_open(builder->loader, url);
    const trp_world_format *format = document != NULL ? format_of(document) : NULL;
    if (format == NULL) {
        if (document != NULL && !options->allow_other_files) {
            trp_complain(&document->place, "is not a GameKumo project, an LDtk project, or a Tiled map or world");
        }
        return NULL;
    }
    // Only its text is read from here on, and a map can be large.
    trp_file_destroy(&document->file);
    document->bytes.data = NULL;
    builder->world->info.format = format->name;
    builder->world->show = format->show;
    trp_builder_list_file(builder, document->url);
    format->read(builder, document);
    for (const trp_document *other = builder->loader->documents; other != NULL; other = other->next) {
        trp_builder_list_file(builder, other->url);
    }
    return &document->place;
}

static trp_result load(trp_renderer *renderer, const char *url, const trp_world_options *options, bool blocks,
                       trp_world **world) {
    const trp_world_options given = options != NULL ? *options : (trp_world_options){0};
    if (given.content.data == NULL && url == NULL) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "url is null, and the options give no content");
    }
    if ((unsigned)given.filter > TRP_FILTER_PIXEL_ART) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "%u is no filter", (unsigned)given.filter);
    }
    trp_world *made = NULL;
    TRP_TRY(trp_world_create(renderer, &given, &made));
    const trp_result result = (blocks ? trp_world_fill : trp_world_begin_filling)(made, read_world, url, &given);
    if (result != TRP_OK) {
        trp_world_destroy(made);
        return result;
    }
    *world = made;
    return TRP_OK;
}

trp_result trp_world_load(trp_renderer *renderer, const char *url, const trp_world_options *options,
                          trp_world **world) {
    TRP_NEED(renderer);
    TRP_NEED(world);
    return load(renderer, url, options, true, world);
}

trp_result trp_world_begin_load(trp_renderer *renderer, const char *url, const trp_world_options *options,
                                trp_world **world) {
    TRP_NEED(renderer);
    TRP_NEED(world);
    return load(renderer, url, options, false, world);
}
