// The attributes of GameKumo objects that troupe draws, and what a world keeps to find them quickly.
#ifndef TRP_KUMO_SETTINGS_H
#define TRP_KUMO_SETTINGS_H

#include "world/builder.h"

typedef enum trp_kumo_role {
    KUMO_OTHER = 0,
    KUMO_GAME = 1 << 0,
    KUMO_LAYOUT = 1 << 1,
    KUMO_LAYER = 1 << 2,
    KUMO_CLASS = 1 << 3,
    KUMO_INSTANCE = 1 << 4,
    KUMO_TEXTURE = 1 << 5,
} trp_kumo_role;

typedef enum trp_kumo_setting {
    KUMO_NAME,
    KUMO_WIDTH,
    KUMO_HEIGHT,
    KUMO_ZOOM,
    KUMO_START_LAYOUT,
    KUMO_BACKGROUND,
    KUMO_SCROLL_X,
    KUMO_SCROLL_Y,
    KUMO_Y_SORT,
    KUMO_X,
    KUMO_Y,
    KUMO_Z,
    KUMO_ANGLE,
    KUMO_VISIBLE,
    KUMO_NEAREST,
    KUMO_ANCHOR_X,
    KUMO_ANCHOR_Y,
    KUMO_IMAGE,
    KUMO_CLIP,
    KUMO_FRAME,
    KUMO_PAUSED,
    KUMO_TEXT,
    KUMO_FONT_SIZE,
    KUMO_COLOUR,
    KUMO_TINT,
    KUMO_OPACITY,
    KUMO_SCALE_X,
    KUMO_SCALE_Y,
    KUMO_FLIP_X,
    KUMO_FLIP_Y,
    KUMO_SPEED,
    KUMO_BLEND,
    KUMO_FILE,
    KUMO_SETTING_COUNT,
} trp_kumo_setting;

typedef struct trp_kumo_value {
    trp_kumo_setting setting;
    const trp_attribute *attribute;
} trp_kumo_value;

typedef struct trp_kumo_texture {
    trp_sheet *sheet; ///< Null if it failed to load.
    bool missing;     ///< The file is absent, which the caller allows.
    trp_size size;    ///< Of a bare image, where an instance needs it.
    bool measured;
} trp_kumo_texture;

/// Each node's data.
typedef struct trp_kumo_object {
    trp_kumo_role role;
    uint32_t ordinal; ///< In its list, from 1.
    uint32_t depth;   ///< Objects in its chain of bases, itself included. 0 until known.
    bool on_path;     ///< The search for cycles has passed it.
    bool checked;     ///< Its choice of frame or clip has been looked for.
    uint8_t value_count;
    const trp_kumo_value *values; ///< Its own.
    trp_kumo_texture *texture;    ///< A texture's, once an instance uses it.
} trp_kumo_object;

/// An object's settings with inheritance resolved. Each is null if unset.
typedef struct trp_kumo_settings {
    const trp_attribute *of[KUMO_SETTING_COUNT];
    const trp_node *chooser; ///< The nearest object that sets the image, the frame or the clip.
} trp_kumo_settings;

/// What part of its texture an instance shows.
typedef struct trp_kumo_choice {
    bool found;            ///< False if the sheet lacks what was named.
    const char *clip;      ///< Null for a still frame.
    trp_frame_index frame; ///< The still frame, or the clip's first.
} trp_kumo_choice;

static inline trp_kumo_object *trp_kumo_object_of(const trp_node *node) {
    return trp_builder_data(node);
}

/// Of a frame and a clip, only the one set nearer to the node counts; on one object, the clip.
trp_kumo_settings trp_kumo_settings_of(const trp_node *node);

double trp_kumo_number(const trp_kumo_settings *settings, trp_kumo_setting setting, double fallback);
bool trp_kumo_flag(const trp_kumo_settings *settings, trp_kumo_setting setting, bool fallback);
trp_rgba trp_kumo_color(const trp_kumo_settings *settings, trp_kumo_setting setting, trp_rgba fallback);

/// Null if the settings name no texture, or one that has not loaded.
trp_kumo_texture *trp_kumo_texture_of(const trp_kumo_settings *settings);

trp_kumo_choice trp_kumo_choose(const trp_kumo_texture *texture, const trp_kumo_settings *settings);

/// How a layout is seen, which includes where its coordinates start.
trp_framing trp_kumo_framing(const trp_node *layout);

void trp_kumo_show(trp_builder *builder, const trp_node *layout);

#endif
