// From texture objects to sheets. Only those that an instance shows are read: a project also lists icons and
// thumbnails, which may well be absent.
#include "formats/common/image_path.h"
#include "formats/common/memo.h"
#include "formats/common/text.h"
#include "formats/kumo/project.h"
#include "image/read.h"
#include "image/url.h"
#include <string.h>

/// A sheet's problems, held back until its result is known.
typedef struct relay {
    const trp_place *place;
    TRP_ARRAY(const char *) errors;
} relay;

static bool can_read(trp_loader *loader, const char *url) {
    const trp_result result = url != NULL ? trp_probe_url(&loader->options.read, url) : TRP_ERROR_NOT_FOUND;
    trp_loader_check(loader, result == TRP_ERROR_OUT_OF_MEMORY ? result : TRP_OK);
    return result == TRP_OK;
}

static const char *find_file(const trp_document *document, const trp_place *place, const char *path) {
    const char *url = trp_document_resolve(document, path);
    if (can_read(place->loader, url)) {
        return url;
    }
    const char *with_png = trp_loader_format(place->loader, "%s.png", path);
    const bool lacks_extension = strchr(trp_base_name(path), '.') == NULL && !trp_url_has_scheme(path, "data");
    const bool is_png =
        with_png != NULL && (lacks_extension || can_read(place->loader, trp_document_resolve(document, with_png)));
    return trp_find_image(document, place, is_png ? with_png : path, false);
}

static void pass_on(void *context, trp_severity severity, const char *message) {
    relay *held = context;
    if (severity == TRP_SEVERITY_WARNING) {
        trp_warn(held->place, "%s", message);
        return;
    }
    const char *copy = trp_loader_copy(held->place->loader, message, strlen(message));
    if (copy != NULL) {
        TRP_APPEND(held->place->loader, held->errors, copy);
    }
}

static trp_sheet *load_sheet(trp_builder *builder, const trp_place *place, const char *url) {
    relay held = {place};
    const trp_load_options options = {.read = builder->loader->options.read,
                                      .problems = {pass_on, &held},
                                      .allow_missing_images = builder->loader->options.allow_missing_images};
    trp_sheet *sheet = NULL;
    const trp_result result = trp_sheet_load(url, &options, &sheet);
    if (result != TRP_OK && held.errors.count == 0) {
        trp_loader_check(builder->loader, result);
    }
    for (size_t i = 0; i < held.errors.count; i++) {
        trp_report(place, result, "%s", held.errors.items[i]);
    }
    return trp_builder_adopt_sheet(builder, sheet);
}

static void load_file(trp_builder *builder, const trp_place *place, const char *url, trp_kumo_texture *texture) {
    texture->missing = !can_read(builder->loader, url);
    const trp_sheet_desc absent = {.images = &(trp_image_desc){.url = url}, .image_count = 1};
    texture->sheet =
        texture->missing ? trp_builder_create_sheet(builder, place, &absent) : load_sheet(builder, place, url);
}

static void load_texture(trp_kumo_project *project, const trp_node *node) {
    trp_builder *builder = project->builder;
    trp_kumo_object *object = trp_kumo_object_of(node);
    object->texture = trp_builder_allocate(builder, 1, sizeof *object->texture);

    const trp_attribute *path = trp_kumo_settings_of(node).of[KUMO_FILE];
    const trp_place place = trp_kumo_place(project, node);
    if (path == NULL) {
        trp_complain(&place, "has no src");
        return;
    }
    const char *url = find_file(project->document, &place, path->text);
    if (url == NULL || object->texture == NULL) {
        return;
    }
    trp_kumo_texture **known = trp_recall(&project->textures, trp_text_bytes(url));
    if (known != NULL) {
        object->texture = *known;
        return;
    }
    known = trp_remember(builder->loader, &project->textures, trp_text_bytes(url), sizeof(trp_kumo_texture *));
    if (known != NULL) {
        *known = object->texture;
        load_file(builder, &place, url, object->texture);
    }
}

// Only decoding tells the natural size of a bare image.
static void measure(trp_kumo_project *project, const trp_node *node, trp_kumo_texture *texture) {
    const trp_sheet_desc *desc = trp_sheet_describe(texture->sheet);
    const bool is_bare = desc->frame_count == 0 && desc->grid.cell.width == 0;
    if (!is_bare || texture->measured || texture->missing) {
        return;
    }
    texture->measured = true;
    trp_picture picture = {0};
    const trp_result result = trp_picture_load(desc->images[0].url, &project->builder->loader->options.read, &picture);
    // A sheet's missing image has been reported.
    if (result != TRP_OK && result != TRP_ERROR_NOT_FOUND) {
        trp_kumo_report(project, node, NULL, result, "%s", trp_error_message());
    }
    texture->size = (trp_size){picture.width, picture.height};
    trp_picture_destroy(&picture);
}

static void check_choice(trp_kumo_project *project, const trp_kumo_texture *texture,
                         const trp_kumo_settings *settings) {
    trp_kumo_object *chooser = trp_kumo_object_of(settings->chooser);
    if (chooser->checked) {
        return;
    }
    chooser->checked = true;
    if (!trp_kumo_choose(texture, settings).found) {
        const bool is_clip = settings->of[KUMO_CLIP] != NULL;
        const trp_attribute *choice = settings->of[is_clip ? KUMO_CLIP : KUMO_FRAME];
        trp_kumo_report(project, settings->chooser, choice->name,
                        is_clip ? TRP_ERROR_CLIP_INVALID : TRP_ERROR_FRAME_BOUNDS, "%s has no %s \"%.200s\"",
                        trp_kumo_label_of(settings->of[KUMO_IMAGE]->node).text, is_clip ? "clip" : "frame",
                        choice->text);
    }
}

void trp_kumo_load_image(trp_kumo_project *project, const trp_kumo_settings *settings) {
    if (settings->of[KUMO_IMAGE] == NULL || settings->of[KUMO_IMAGE]->node == NULL) {
        return;
    }
    const trp_node *node = settings->of[KUMO_IMAGE]->node;
    if (trp_kumo_object_of(node)->texture == NULL) {
        load_texture(project, node);
    }
    trp_kumo_texture *texture = trp_kumo_texture_of(settings);
    if (texture == NULL) {
        return;
    }
    check_choice(project, texture, settings);
    if ((settings->of[KUMO_WIDTH] == NULL) != (settings->of[KUMO_HEIGHT] == NULL)) {
        measure(project, node, texture);
    }
}
