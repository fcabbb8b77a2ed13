// GameKumo projects. Every layout is checked as the file loads, so that showing one finds no fault in it.
#include "formats/common/color.h"
#include "formats/kumo/project.h"
#include "formats/world_format.h"
#include <math.h>

static bool recognises(const trp_document *document) {
    return trp_kumo_game(document) != NULL;
}

static void place_instance(trp_node *instance, const trp_kumo_settings *settings, trp_vec2 origin) {
    instance->position = (trp_vec2){origin.x + (float)trp_kumo_number(settings, KUMO_X, 0),
                                    (float)(origin.y - trp_kumo_number(settings, KUMO_Y, 0))};
    instance->size = (trp_vec2){(float)fabs(trp_kumo_number(settings, KUMO_WIDTH, 0)),
                                (float)fabs(trp_kumo_number(settings, KUMO_HEIGHT, 0))};
    instance->rotation = (float)(0 - fmod(trp_kumo_number(settings, KUMO_ANGLE, 0), 360) * M_PI / 180);
}

static void check_text(const trp_kumo_project *project, const trp_node *instance, const trp_kumo_settings *settings) {
    trp_blend blend = TRP_BLEND_NORMAL;
    if (settings->of[KUMO_TEXT] != NULL && settings->of[KUMO_BLEND] != NULL &&
        trp_find_blend(settings->of[KUMO_BLEND]->text, &blend) && blend != TRP_BLEND_NORMAL) {
        trp_kumo_report(project, instance, "blend", TRP_OK, "is not supported for text, which is blended normally");
    }
}

static void complete_nodes(trp_kumo_project *project) {
    trp_vec2 origin = {0};
    size_t layout_count = 0;
    for (size_t i = 0; i < project->nodes.count; i++) {
        trp_node *node = project->nodes.items[i];
        const trp_kumo_settings settings = trp_kumo_settings_of(node);
        const trp_kumo_role role = trp_kumo_object_of(node)->role;
        if (role == KUMO_GAME && settings.of[KUMO_START_LAYOUT] != NULL) {
            const trp_node *start = settings.of[KUMO_START_LAYOUT]->node;
            trp_builder_start_with(project->builder,
                                   start != NULL && trp_kumo_object_of(start)->role == KUMO_LAYOUT ? start : NULL);
        } else if (role == KUMO_LAYOUT) {
            const trp_framing framing = trp_kumo_framing(node);
            origin = framing.origin;
            node->size = (trp_vec2){framing.bounds.width, framing.bounds.height};
            layout_count++;
        } else if (role == KUMO_INSTANCE) {
            place_instance(node, &settings, origin);
            trp_kumo_load_image(project, &settings);
            check_text(project, node, &settings);
        }
    }
    if (layout_count == 0) {
        trp_complain(&project->document->place, "the game has no layouts");
    }
}

// Last, since a message names an object best by what it says of itself.
static void inherit_names(trp_kumo_project *project) {
    for (size_t i = 0; i < project->nodes.count; i++) {
        trp_node *node = project->nodes.items[i];
        for (const trp_node *base = node->base; base != NULL && node->name[0] == '\0'; base = base->base) {
            node->name = base->name;
        }
    }
}

static void read_project(trp_builder *builder, const trp_document *document) {
    trp_kumo_project project = {builder, document};
    trp_kumo_read_tree(&project, trp_kumo_game(document));
    if (!builder->loader->out_of_memory && trp_kumo_resolve_links(&project)) {
        complete_nodes(&project);
        inherit_names(&project);
    }
    trp_map_free(&project.textures, &builder->loader->options.read.allocator);
}

const trp_world_format trp_format_kumo = {"gamekumo", recognises, read_project, trp_kumo_show};
