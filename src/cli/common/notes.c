#include "common/notes.h"

#include <math.h>
#include <string.h>

/// In pixels of the font.
enum { MARGIN = 4, PADDING = 4, COLUMN_GAP = 6, LEAST_WRAP = 60 };

/// The font is doubled on a screen at least this large.
enum { ROOMY_WIDTH = 1100, ROOMY_HEIGHT = 600 };

static const trp_rgb plate_color = {16, 18, 28};
static const trp_rgb alarm_color = {150, 24, 32};
static const trp_rgb name_color = {150, 162, 190};

static trp_result create_note(const note_board *shown, trp_image white, note *made) {
    trp_actor_desc plate = trp_actor_desc_default();
    plate.source.image = white;
    plate.has_pivot = true;
    plate.pivot = (trp_vec2){0, 0};
    plate.visible = false;
    plate.layer = shown->layer;
    const trp_label_desc empty = trp_label_desc_default();
    TRY(trp_label_create(shown->scene, &empty, &made->names_label));
    TRY(trp_label_create(shown->scene, &empty, &made->text_label));
    return trp_actor_create(shown->scene, &plate, &made->plate);
}

trp_result open_notes(note_board *shown, trp_renderer *renderer) {
    *shown = (note_board){.renderer = renderer};
    TRY(trp_renderer_get_overlay(renderer, &shown->scene));
    trp_layer_desc layer = trp_layer_desc_default();
    layer.order = INT32_MAX;
    layer.screen_space = true;
    TRY(trp_layer_create(shown->scene, &layer, &shown->layer));
    static const uint8_t pixel[] = {255, 255, 255, 255};
    trp_image white;
    TRY(trp_image_acquire(renderer, &(trp_image_desc){.url = "notes:/white", .pixels = {pixel, 1, 1}}, &white));
    trp_result result = trp_image_wait(renderer, white, INFINITY);
    for (size_t i = 0; i < NOTE_PLACES && result == TRP_OK; i++) {
        result = create_note(shown, white, &shown->notes[i]);
    }
    trp_image_release(renderer, white);
    return result;
}

// Neither half is longer than the whole.
static void split_columns(const char *whole, char *names, char *text) {
    const bool has_names = strchr(whole, '\t') != NULL;
    const char *line = whole;
    while (*line != '\0') {
        const size_t before = strcspn(line, "\t\n");
        if (line[before] == '\t') {
            names = (char *)memcpy(names, line, before) + before;
            line += before + 1;
        }
        size_t length = strcspn(line, "\n");
        if (line[length] == '\n') {
            length++;
            *names = '\n';
            names += has_names;
        }
        text = (char *)memcpy(text, line, length) + length;
        line += length;
    }
    *names = *text = '\0';
}

void set_note(note_board *shown, note_place place, const char *format, ...) {
    char whole[NOTE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(whole, sizeof whole, format, arguments);
    va_end(arguments);
    note *target = &shown->notes[place];
    const note before = *target;
    split_columns(whole, target->names, target->text);
    shown->changed |= strcmp(before.names, target->names) != 0 || strcmp(before.text, target->text) != 0;
}

void clear_note(note_board *shown, note_place place) {
    set_note(shown, place, "%s", "");
}

static trp_label_desc label_of(const note_board *shown, const char *text, float scale) {
    trp_label_desc desc = trp_label_desc_default();
    desc.text = text;
    desc.scale = (trp_vec2){scale, scale};
    desc.layer = shown->layer;
    desc.depth = 1;
    return desc;
}

static trp_result place_plate(const note_board *shown, note_place place, trp_box box) {
    const note *target = &shown->notes[place];
    TRY(trp_actor_set_visible(shown->scene, target->plate, box.height > 0));
    TRY(trp_actor_set_tint(shown->scene, target->plate, place == NOTE_TOP ? alarm_color : plate_color));
    TRY(trp_actor_set_opacity(shown->scene, target->plate, place == NOTE_TOP ? 1 : 0.85F));
    TRY(trp_actor_set_size(shown->scene, target->plate, (trp_vec2){box.width, box.height}, TRP_FIT_STRETCH));
    return trp_actor_set_position(shown->scene, target->plate, (trp_vec2){box.x, box.y});
}

static trp_box box_in(trp_box room, note_place place, trp_vec2 size) {
    const bool right = place == NOTE_BOTTOM_RIGHT;
    const bool bottom = place == NOTE_BOTTOM_LEFT || place == NOTE_BOTTOM_RIGHT || place == NOTE_BOTTOM;
    return (trp_box){right ? room.x + room.width - size.x : room.x, bottom ? room.y + room.height - size.y : room.y,
                     size.x, size.y};
}

/// Puts a note against its edges of `room`, and gives the height that it takes.
static trp_result place_note(note_board *shown, note_place place, trp_box room, float scale, float *height) {
    note *target = &shown->notes[place];
    const bool spans = place == NOTE_TOP || place == NOTE_BOTTOM;
    const float padding = PADDING * scale;
    trp_label_desc names = label_of(shown, target->names, scale);
    trp_label_desc text = label_of(shown, target->text, scale);
    names.tint = name_color;
    text.wrap_width = spans ? fmaxf(LEAST_WRAP, (room.width - 2 * padding) / scale) : 0;
    trp_vec2 names_size;
    trp_vec2 text_size;
    TRY(trp_label_measure(shown->scene, &names, &names_size));
    TRY(trp_label_measure(shown->scene, &text, &text_size));
    const float indent = names_size.x > 0 ? names_size.x + COLUMN_GAP * scale : 0;
    *height = target->text[0] != '\0' ? text_size.y + 2 * padding : 0;
    const trp_box box =
        box_in(room, place, (trp_vec2){spans ? room.width : indent + text_size.x + 2 * padding, *height});
    names.position = (trp_vec2){box.x + padding, box.y + padding};
    text.position = (trp_vec2){names.position.x + indent, names.position.y};
    TRY(trp_label_set(shown->scene, target->names_label, &names));
    TRY(trp_label_set(shown->scene, target->text_label, &text));
    return place_plate(shown, place, box);
}

static trp_result place_notes(note_board *shown) {
    const trp_box screen = {0, 0, floorf(shown->screen.x), floorf(shown->screen.y)};
    const float scale = screen.width >= ROOMY_WIDTH && screen.height >= ROOMY_HEIGHT ? 2 : 1;
    const float margin = MARGIN * scale;
    float top = 0;
    float bottom = 0;
    TRY(place_note(shown, NOTE_TOP, screen, scale, &top));
    TRY(place_note(shown, NOTE_BOTTOM, screen, scale, &bottom));
    // The statistics make way for the note at the top.
    trp_camera camera = trp_camera_default();
    camera.position.y = -top;
    TRY(trp_scene_set_camera(shown->scene, &camera));
    const trp_box between = {margin, top + margin, screen.width - 2 * margin,
                             screen.height - top - bottom - 2 * margin};
    for (note_place place = 0; place < NOTE_BOTTOM; place++) {
        TRY(place_note(shown, place, between, scale, &(float){0}));
    }
    return TRP_OK;
}

trp_result lay_out_notes(note_board *shown) {
    const trp_vec2 screen = trp_renderer_screen_size(shown->renderer);
    if (!shown->changed && screen.x == shown->screen.x && screen.y == shown->screen.y) {
        return TRP_OK;
    }
    shown->screen = screen;
    shown->changed = false;
    return place_notes(shown);
}
