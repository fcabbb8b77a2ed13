// From a layout's nodes to layers and actors. The scene's origin is the layout's top left.
#include "base/compare.h"
#include "base/memory.h"
#include "formats/common/color.h"
#include "formats/kumo/settings.h"
#include "sheet/frames.h"
#include <math.h>
#include <stdlib.h>

static const trp_size usual_screen = {1280, 720};
static const trp_rgba white = {255, 255, 255, 255};

typedef struct ranked_layer {
    double z;
    size_t position; ///< In the file.
    const trp_node *node;
} ranked_layer;

trp_framing trp_kumo_framing(const trp_node *layout) {
    const trp_kumo_settings game = trp_kumo_settings_of(layout->parent);
    const trp_kumo_settings own = trp_kumo_settings_of(layout);
    const double zoom = trp_kumo_number(&game, KUMO_ZOOM, 1);
    const trp_size screen = {
        (int32_t)lround(trp_kumo_number(&game, KUMO_WIDTH, trp_kumo_number(&own, KUMO_WIDTH, usual_screen.width))),
        (int32_t)lround(trp_kumo_number(&game, KUMO_HEIGHT, trp_kumo_number(&own, KUMO_HEIGHT, usual_screen.height)))};
    const float width = (float)trp_kumo_number(&own, KUMO_WIDTH, screen.width / zoom);
    const float height = (float)trp_kumo_number(&own, KUMO_HEIGHT, screen.height / zoom);
    return (trp_framing){
        .size = screen,
        .center = {(float)(screen.width / zoom / 2), (float)(height - screen.height / zoom / 2)},
        .zoom = (float)zoom,
        .bounds = {0, 0, width, height},
        .background = trp_kumo_color(&own, KUMO_BACKGROUND, (trp_rgba){0}),
        .origin = {0, height},
        .y_up = true,
    };
}

// What an image and a text have in common.
static trp_actor_desc describe_instance(const trp_node *instance, const trp_kumo_settings *settings) {
    const trp_rgba tint = trp_kumo_color(settings, KUMO_TINT, white);
    const bool flip_x = trp_kumo_flag(settings, KUMO_FLIP_X, false) != (trp_kumo_number(settings, KUMO_WIDTH, 0) < 0);
    const bool flip_y = trp_kumo_flag(settings, KUMO_FLIP_Y, false) != (trp_kumo_number(settings, KUMO_HEIGHT, 0) < 0);
    trp_actor_desc desc = trp_actor_desc_default();
    desc.position = instance->position;
    desc.rotation = instance->rotation;
    desc.scale = (trp_vec2){(float)trp_kumo_number(settings, KUMO_SCALE_X, 1) * (flip_x ? -1.0F : 1),
                            (float)trp_kumo_number(settings, KUMO_SCALE_Y, 1) * (flip_y ? -1.0F : 1)};
    desc.depth = (float)trp_kumo_number(settings, KUMO_Z, 0);
    desc.visible = trp_kumo_flag(settings, KUMO_VISIBLE, true);
    desc.tint = (trp_rgb){tint.r, tint.g, tint.b};
    desc.opacity = (float)(fmin(trp_kumo_number(settings, KUMO_OPACITY, 1), 1) * tint.a / UINT8_MAX);
    desc.speed = (float)trp_kumo_number(settings, KUMO_SPEED, 1);
    if (settings->of[KUMO_BLEND] != NULL) {
        trp_find_blend(settings->of[KUMO_BLEND]->text, &desc.blend);
    }
    return desc;
}

static trp_filter filter_of(const trp_builder *builder, const trp_kumo_settings *settings, bool smooth) {
    const bool nearest = trp_kumo_flag(settings, KUMO_NEAREST, !smooth);
    return trp_builder_filter(builder, settings->of[KUMO_NEAREST] != NULL || smooth,
                              nearest ? TRP_FILTER_NEAREST : TRP_FILTER_LINEAR);
}

static trp_vec2 pivot_of(const trp_kumo_settings *settings, trp_vec2 usual) {
    return (trp_vec2){(float)trp_kumo_number(settings, KUMO_ANCHOR_X, usual.x),
                      (float)(1 - trp_kumo_number(settings, KUMO_ANCHOR_Y, 1.0 - usual.y))};
}

// Its size and pivot, which stand in for the half of a pair that an instance leaves unset.
static trp_frame_desc frame_of(const trp_kumo_texture *texture, trp_frame_index index) {
    const trp_sheet_desc *sheet = trp_sheet_describe(texture->sheet);
    if (index < sheet->frame_count) {
        return sheet->frames[index];
    }
    return (trp_frame_desc){.size = sheet->grid.cell.width > 0 ? sheet->grid.cell : texture->size,
                            .pivot = sheet->grid.has_pivot ? sheet->grid.pivot : (trp_vec2){0.5F, 0.5F}};
}

static void add_image(trp_builder *builder, trp_layer_number layer, const trp_node *instance,
                      const trp_kumo_settings *settings, const trp_kumo_texture *texture) {
    const trp_sheet_desc *sheet = trp_sheet_describe(texture->sheet);
    const trp_kumo_choice choice = trp_kumo_choose(texture, settings);
    const trp_frame_desc frame = frame_of(texture, choice.frame);
    trp_actor_desc desc = describe_instance(instance, settings);
    desc.sheet = texture->sheet;
    desc.clip = choice.clip;
    if (choice.clip == NULL) {
        desc.source = (trp_source){texture->sheet, .index = choice.frame};
    }
    if (settings->of[KUMO_WIDTH] != NULL || settings->of[KUMO_HEIGHT] != NULL) {
        const double resolution = trp_frame_resolution(sheet, &frame);
        desc.fit = TRP_FIT_STRETCH;
        desc.size.x = (float)fabs(trp_kumo_number(settings, KUMO_WIDTH, frame.size.width / resolution));
        desc.size.y = (float)fabs(trp_kumo_number(settings, KUMO_HEIGHT, frame.size.height / resolution));
    }
    desc.has_pivot = settings->of[KUMO_ANCHOR_X] != NULL || settings->of[KUMO_ANCHOR_Y] != NULL;
    desc.pivot = desc.has_pivot ? pivot_of(settings, frame.pivot) : desc.pivot;
    desc.filter = filter_of(builder, settings, sheet->smooth);
    trp_builder_add_actor(builder, layer, &desc, instance);
    if (trp_kumo_flag(settings, KUMO_PAUSED, false)) {
        trp_builder_pause_latest(builder);
    }
}

// The instance's width is the editor's box around the text, which neither stretches nor wraps it.
static void add_text(trp_builder *builder, trp_layer_number layer, const trp_node *instance,
                     const trp_kumo_settings *settings) {
    const trp_actor_desc shared = describe_instance(instance, settings);
    const trp_rgba color = trp_kumo_color(settings, KUMO_COLOUR, white);
    const double font_height = trp_font_describe(NULL).line_height;
    const float scale = (float)(trp_kumo_number(settings, KUMO_FONT_SIZE, font_height) / font_height);
    const trp_vec2 anchor = pivot_of(settings, (trp_vec2){0.5F, 0.5F});
    const trp_label_desc desc = {
        .text = settings->of[KUMO_TEXT]->text,
        .align = anchor.x < 0.25F   ? TRP_ALIGN_LEFT
                 : anchor.x > 0.75F ? TRP_ALIGN_RIGHT
                                    : TRP_ALIGN_CENTER,
        .anchor = anchor,
        .position = shared.position,
        .rotation = shared.rotation,
        .scale = {shared.scale.x * scale, shared.scale.y * scale},
        .tint = trp_tinted(color, shared.tint),
        .visible = shared.visible,
        .opacity = shared.opacity * (float)color.a / UINT8_MAX,
        .filter = filter_of(builder, settings, false),
        .depth = shared.depth,
    };
    trp_builder_add_label(builder, layer, desc, instance);
}

static void add_layer(trp_builder *builder, const trp_node *node) {
    const trp_kumo_settings settings = trp_kumo_settings_of(node);
    const trp_vec2 center = builder->framing.center;
    trp_layer_desc desc = trp_layer_desc_default();
    desc.visible = trp_kumo_flag(&settings, KUMO_VISIBLE, true);
    desc.y_sorted = trp_kumo_flag(&settings, KUMO_Y_SORT, false);
    desc.opacity = (float)trp_kumo_number(&settings, KUMO_OPACITY, 1);
    desc.time_scale = trp_kumo_flag(&settings, KUMO_PAUSED, false) ? 0 : 1;
    desc.parallax = (trp_vec2){(float)trp_kumo_number(&settings, KUMO_SCROLL_X, 1),
                               (float)trp_kumo_number(&settings, KUMO_SCROLL_Y, 1)};
    // All layers line up in the game's first view.
    desc.offset = (trp_vec2){(desc.parallax.x - 1) * center.x, (desc.parallax.y - 1) * center.y};
    const trp_layer_number layer = trp_builder_add_layer(builder, node, desc);

    const trp_node *instance = NULL;
    for (size_t i = 0; (instance = trp_builder_own_child(node, i)) != NULL; i++) {
        if (trp_kumo_object_of(instance)->role != KUMO_INSTANCE) {
            continue;
        }
        const trp_kumo_settings own = trp_kumo_settings_of(instance);
        const trp_kumo_texture *texture = trp_kumo_texture_of(&own);
        if (texture != NULL) {
            add_image(builder, layer, instance, &own, texture);
        }
        if (own.of[KUMO_TEXT] != NULL) {
            add_text(builder, layer, instance, &own);
        }
    }
}

static int compare_layers(const void *first, const void *second) {
    const ranked_layer *a = first;
    const ranked_layer *b = second;
    return a->z != b->z ? TRP_COMPARE(a->z, b->z) : TRP_COMPARE(a->position, b->position);
}

void trp_kumo_show(trp_builder *builder, const trp_node *layout) {
    builder->framing = trp_kumo_framing(layout);
    TRP_ARRAY(ranked_layer) layers = {0};
    const trp_node *node = NULL;
    for (size_t i = 0; (node = trp_builder_own_child(layout, i)) != NULL; i++) {
        const trp_kumo_settings settings = trp_kumo_settings_of(node);
        const ranked_layer layer = {trp_kumo_number(&settings, KUMO_Z, 0), i, node};
        if (trp_kumo_object_of(node)->role == KUMO_LAYER) {
            TRP_APPEND(builder->loader, layers, layer);
        }
    }
    if (layers.count > 0) {
        qsort(layers.items, layers.count, sizeof *layers.items, compare_layers);
    }
    for (size_t i = 0; i < layers.count; i++) {
        add_layer(builder, layers.items[i].node);
    }
}
