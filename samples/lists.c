// Clip rectangles and masks: three lists that scroll, of which one sways, with a portrait in a round mask on each row.
// The wheel scrolls, and a click marks a row. All of it is one draw call.
#include <math.h>
#include <stdio.h>
#include <troupe/troupe.h>
#include <troupe/window.h>

enum { LISTS = 3, ROWS = 30, ROW_HEIGHT = 56, WIDTH = 260, HEIGHT = 420 };

static bool add_shape(trp_scene *scene, trp_shape shape, trp_actor parent, trp_actor *actor) {
    return trp_shape_create(scene, &shape, actor) == TRP_OK &&
           trp_actor_attach(scene, *actor, parent, TRP_FOLLOW_ALL & ~TRP_FOLLOW_TINT) == TRP_OK;
}

// The disc is drawn, and is also the portrait's mask.
static bool add_portrait(trp_scene *scene, trp_sheet *sheet, trp_actor row) {
    trp_actor_desc face = trp_actor_desc_default();
    face.sheet = sheet;
    face.position = (trp_vec2){0, 36};
    face.scale = (trp_vec2){3, 3};
    trp_actor disc = {0};
    trp_actor portrait = {0};
    return add_shape(scene, trp_shape_circle((trp_vec2){28, 24}, 20, (trp_rgb){130, 190, 130}), row, &disc) &&
           trp_actor_create(scene, &face, &portrait) == TRP_OK &&
           trp_actor_attach(scene, portrait, disc, TRP_FOLLOW_ROTATION) == TRP_OK &&
           trp_actor_set_mask(scene, portrait, disc) == TRP_OK;
}

static bool add_row(trp_scene *scene, trp_sheet *sheet, trp_actor rows, int number) {
    trp_shape card =
        trp_shape_rectangle((trp_box){8, (float)(8 + number * ROW_HEIGHT), WIDTH - 16, 48}, (trp_rgb){72, 88, 128});
    card.radius = 10;
    card.user_data = 1;
    char text[32];
    snprintf(text, sizeof text, "Number %d", number + 1);
    trp_label_desc name = trp_label_desc_default();
    name.text = text;
    name.position = (trp_vec2){60, 12};
    name.scale = (trp_vec2){2, 2};
    trp_actor row = {0};
    trp_label label = {0};
    trp_actor words = {0};
    return add_shape(scene, card, rows, &row) && add_portrait(scene, sheet, row) &&
           trp_label_create(scene, &name, &label) == TRP_OK && trp_label_get_actor(scene, label, &words) == TRP_OK &&
           trp_actor_attach(scene, words, row, TRP_FOLLOW_ROTATION) == TRP_OK;
}

// The list clips, and its one child holds the rows and moves.
static bool add_list(trp_scene *scene, trp_sheet *sheet, float left, trp_actor *list, trp_actor *rows) {
    const trp_shape back = trp_shape_rectangle((trp_box){left, 140, WIDTH, HEIGHT}, (trp_rgb){44, 52, 80});
    const trp_actor_desc nothing = trp_actor_desc_default();
    bool ok = trp_shape_create(scene, &back, list) == TRP_OK &&
              trp_actor_set_clip_rect(scene, *list, &(trp_box){0, 0, WIDTH, HEIGHT}) == TRP_OK &&
              trp_actor_create(scene, &nothing, rows) == TRP_OK &&
              trp_actor_attach(scene, *rows, *list, TRP_FOLLOW_ALL & ~TRP_FOLLOW_TINT) == TRP_OK;
    for (int number = 0; ok && number < ROWS; number++) {
        ok = add_row(scene, sheet, *rows, number);
    }
    return ok;
}

// A row that has scrolled out of its list is not picked.
static bool mark_row(trp_scene *scene, trp_vec2 pointer) {
    trp_hit hits[4];
    size_t count = 0;
    bool ok = trp_view_pick_all(&(trp_view){.scene = scene}, (trp_box){pointer.x, pointer.y, 1, 1}, hits, 4, &count) ==
              TRP_OK;
    for (size_t i = 0; ok && i < count && i < 4; i++) {
        ok = hits[i].user_data == 0 || trp_actor_set_tint(scene, hits[i].actor, (trp_rgb){190, 110, 70}) == TRP_OK;
    }
    return ok;
}

int main(void) {
    trp_sheet *sheet = NULL;
    trp_window *window = NULL;
    trp_scene *scene = NULL;
    trp_actor lists[LISTS];
    trp_actor rows[LISTS];
    bool ok = trp_sheet_load("samples/art/hero.json", NULL, &sheet) == TRP_OK &&
              trp_window_create(&(trp_window_desc){.title = "Lists"}, &window) == TRP_OK &&
              trp_scene_create(trp_window_renderer(window), &(trp_scene_desc){.background = {24, 28, 44, 255}},
                               &scene) == TRP_OK;
    for (int i = 0; ok && i < LISTS; i++) {
        ok = add_list(scene, sheet, (float)(170 + 340 * i), &lists[i], &rows[i]);
    }
    float scrolled = 30;
    while (ok && trp_window_poll(window) && !trp_window_key_pressed(window, TRP_KEY_ESCAPE)) {
        const trp_pointer pointer = trp_window_pointer(window);
        scrolled = fminf(fmaxf(scrolled - 24 * pointer.wheel, 0), ROWS * ROW_HEIGHT + 8 - HEIGHT);
        for (int i = 0; ok && i < LISTS; i++) {
            ok = trp_actor_set_position(scene, rows[i], (trp_vec2){0, -floorf(scrolled * (float)(i + 1) / LISTS)}) ==
                 TRP_OK;
        }
        ok = ok && trp_scene_advance(scene, trp_window_elapsed(window)) == TRP_OK &&
             trp_actor_set_rotation(scene, lists[2], 0.1F * cosf((float)trp_scene_time(scene))) == TRP_OK &&
             (!trp_window_button_pressed(window, TRP_BUTTON_LEFT) || mark_row(scene, pointer.position)) &&
             trp_scene_draw(scene) == TRP_OK;
    }
    if (!ok) {
        fprintf(stderr, "%s\n", trp_error_message());
    }
    trp_window_destroy(window);
    trp_sheet_release(sheet);
    return ok ? 0 : 1;
}
