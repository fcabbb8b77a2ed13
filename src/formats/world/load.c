// From a file to a world.
#include "formats/world/world.h"
#include "frame/renderer.h"
#include "scene/scene.h"

// The first that recognises a file reads it.
static const trp_world_format *const all_formats[] = {
    &trp_format_tiled,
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

// Null after an error, and for a file with no layouts.
static const trp_node *choose_layout(trp_builder *builder, const trp_place *place, const char *name) {
    const trp_world *world = builder->world;
    if (trp_builder_failed(builder)) {
        return NULL;
    }
    if (name == NULL) {
        return world->first_layout != NULL || world->layouts.count == 0 ? world->first_layout : world->layouts.items[0];
    }
    const trp_node *layout = trp_world_find_layout(world, name);
    if (layout == NULL) {
        trp_report(place, TRP_ERROR_NOT_FOUND, "%s", trp_error_message());
    }
    return layout;
}

static void describe_file(trp_world *world) {
    world->info.format = world->format->name;
    world->info.root = world->first_node != NULL ? &world->first_node->node : NULL;
    world->info.images = world->images.urls.items;
    world->info.image_count = world->images.urls.count;
    world->info.files = world->files.urls.items;
    world->info.file_count = world->files.urls.count;
    world->info.sheets = world->sheets.items;
    world->info.sheet_count = world->sheets.count;
    world->info.layouts = world->layouts.items;
    world->info.layout_count = world->layouts.count;
}

static void build(trp_builder *builder, const trp_document *document, const char *layout_name) {
    trp_world *world = builder->world;
    if (!trp_showing_begin(builder)) {
        return;
    }
    trp_builder_list_file(builder, document->url);
    world->format->read(builder, document);
    for (const trp_document *other = builder->loader->documents; other != NULL; other = other->next) {
        trp_builder_list_file(builder, other->url);
    }
    const trp_node *layout = choose_layout(builder, &document->place, layout_name);
    if (layout != NULL) {
        world->format->show(builder, layout);
    }
    trp_showing_end(builder, layout);
    describe_file(world);
}

static trp_result read_into(trp_world *world, const char *url, const trp_world_options *options) {
    trp_loader loader;
    trp_loader_begin(&loader, &(trp_load_options){.read = world->read,
                                                  .problems = options->problems,
                                                  .content = options->content,
                                                  .allow_missing_images = options->allow_missing_images});
    const trp_document *document = trp_document_open(&loader, url);
    world->format = document != NULL ? format_of(document) : NULL;
    if (world->format != NULL) {
        build(&(trp_builder){&loader, world}, document, options->layout);
    } else if (document != NULL) {
        trp_complain(&document->place, "is neither a GameKumo project nor a Tiled map");
    }
    return trp_loader_end(&loader);
}

trp_result trp_world_load(trp_renderer *renderer, const char *url, const trp_world_options *options,
                          trp_world **world) {
    TRP_NEED(renderer);
    TRP_NEED(world);
    const trp_world_options given = options != NULL ? *options : (trp_world_options){0};
    if (given.content.data == NULL) {
        TRP_NEED(url);
    }
    if ((unsigned)given.filter > TRP_FILTER_PIXEL_ART) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "%u is no filter", (unsigned)given.filter);
    }
    const trp_read_options *read = &renderer->cache.options;
    trp_world *made = TRP_NEW(&read->allocator, trp_world);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    *made = (trp_world){
        .read = *read, .filter = given.filter, .force_filter = given.force_filter, .arena.allocator = read->allocator};
    trp_result result = trp_scene_create(renderer, NULL, &made->scene);
    if (result != TRP_OK) {
        trp_world_free(made);
        return result;
    }
    made->scene->world = made;
    made->scene->free_world = trp_world_free;
    result = read_into(made, url, &given);
    if (result != TRP_OK) {
        trp_world_destroy(made);
        return result;
    }
    *world = made;
    return TRP_OK;
}
