// From texture objects to sheets. Only those that an instance shows are read: a project also lists icons and
// thumbnails, which may well be absent.
#include "formats/common/memo.h"
#include "formats/common/paths.h"
#include "formats/common/probe.h"
#include "formats/common/text.h"
#include "formats/format.h"
#include "formats/kumo/project.h"
#include "image/url.h"
#include <string.h>

/// A sheet's problems, held back until its result is known.
typedef struct relay {
    const trp_place *place;
    TRP_ARRAY(const char *) errors;
} relay;

// A missing file with no extension is taken to be a PNG.
static const char *find_file(const trp_document *document, const trp_place *place, const char *path) {
    trp_search search;
    trp_search_for(document, (trp_reference){"image", path, .or_png = !trp_url_has_scheme(path, "data")}, &search);
    if (search.result == TRP_ERROR_NOT_FOUND && search.url != NULL && strchr(trp_base_name(path), '.') == NULL) {
        search.url = trp_loader_format(place->loader, "%s.png", search.url);
    }
    return trp_report_image(place, &search);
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
    trp_sheet *sheet = NULL;
    const trp_result result = trp_sheet_load_within(builder->loader, url, (trp_problems){pass_on, &held}, &sheet);
    if (result != TRP_OK && held.errors.count == 0) {
        trp_loader_check(builder->loader, result);
    }
    for (size_t i = 0; i < held.errors.count; i++) {
        trp_report(place, result, "%s", held.errors.items[i]);
    }
    return trp_builder_adopt_sheet(builder, sheet);
}

static void load_file(trp_builder *builder, const trp_place *place, const char *url, trp_kumo_texture *texture) {
    texture->missing = trp_probe_url(builder->loader, url)->result != TRP_OK;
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

// Only the file tells the natural size of a bare image.
static void measure(trp_kumo_project *project, const trp_node *node, trp_kumo_texture *texture) {
    const trp_sheet_desc *desc = trp_sheet_describe(texture->sheet);
    const bool is_bare = desc->frame_count == 0 && desc->grid.cell.width == 0;
    if (!is_bare || texture->measured || texture->missing) {
        return;
    }
    texture->measured = true;
    const trp_result result = trp_probe_size(project->builder->loader, &desc->images[0], &texture->size);
    // A sheet's missing image has been reported.
    if (result != TRP_OK && result != TRP_ERROR_NOT_FOUND) {
        trp_kumo_report(project, node, NULL, result, "%.500s: %s", desc->images[0].url, trp_error_message());
    }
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
