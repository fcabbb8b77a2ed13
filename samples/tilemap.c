// Tilemaps: a forest of four million cells, made in code. WASD walks among the trees and the wheel zooms out to all of
// them. A left click fells a tree, and a right click plants one.
#include <math.h>
#include <stdio.h>
#include <troupe/troupe.h>
#include <troupe/window.h>

enum { SIDE = 2048, CELL = 16, GRASS = 1, TREE = 1 };

typedef struct forest {
    trp_scene *scene;
    trp_sheet *ground, *props, *people;
    trp_tilemap grass, trees;
    trp_layer standing;
    trp_actor hero;
    trp_camera camera;
} forest;

static bool add_grass(forest *wood) {
    trp_tilemap_desc desc = trp_tilemap_desc_default();
    desc.grid.cell = (trp_size){CELL, CELL};
    desc.sheet = wood->ground;
    return trp_tilemap_create(wood->scene, &desc, &wood->grass) == TRP_OK &&
           trp_tilemap_fill(wood->scene, wood->grass, (trp_rect){0, 0, SIDE, SIDE}, GRASS) == TRP_OK;
}

// The tree's picture is 80 pixels a side, with its foot in the middle and 10 from the bottom.
static bool add_trees(forest *wood) {
    trp_tilemap_desc desc = trp_tilemap_desc_default();
    desc.grid.cell = (trp_size){CELL, CELL};
    desc.layer = wood->standing;
    const trp_tile_desc tree = {.sheet = wood->props, .offset = {-32, 2}};
    bool ok = trp_tilemap_create(wood->scene, &desc, &wood->trees) == TRP_OK &&
              trp_tilemap_define(wood->scene, wood->trees, TREE, 1, &tree) == TRP_OK;
    uint32_t random = 1;
    for (int32_t i = 0; ok && i < SIDE * SIDE; i++) {
        const trp_point cell = {i % SIDE, i / SIDE};
        const float density = 0.03F + 0.05F * sinf((float)cell.x / 40) * sinf((float)cell.y / 25);
        random = random * 1664525 + 1013904223;
        ok = (float)random / (float)UINT32_MAX > density ||
             trp_tilemap_set(wood->scene, wood->trees, cell, TREE) == TRP_OK;
    }
    return ok;
}

static bool add_hero(forest *wood) {
    trp_actor_desc hero = trp_actor_desc_default();
    hero.sheet = wood->people;
    hero.clip = "walk";
    hero.layer = wood->standing;
    return trp_actor_create(wood->scene, &hero, &wood->hero) == TRP_OK;
}

static bool grow(forest *wood) {
    trp_layer_desc standing = trp_layer_desc_default();
    standing.order = 1;
    standing.y_sorted = true;
    return trp_layer_create(wood->scene, &standing, &wood->standing) == TRP_OK && add_grass(wood) && add_trees(wood) &&
           add_hero(wood) && trp_scene_wait(wood->scene, 10) == TRP_OK;
}

static bool fell(const forest *wood, trp_actor tree) {
    const trp_tween fade = {.property = TRP_TWEEN_OPACITY, .to.opacity = 0, .seconds = 0.4};
    trp_tilemap map = {0};
    trp_point cell = {0};
    if (trp_actor_get_cell(wood->scene, tree, &map, &cell) != TRP_OK || map.id != wood->trees.id) {
        return true;
    }
    return trp_actor_tween(wood->scene, tree, &fade) == TRP_OK &&
           trp_actor_set_lifetime(wood->scene, tree, fade.seconds) == TRP_OK &&
           trp_tilemap_set(wood->scene, map, cell, 0) == TRP_OK;
}

static bool use_mouse(const forest *wood, const trp_window *window) {
    const trp_view view = {wood->scene};
    const trp_vec2 pointer = trp_window_pointer(window).position;
    trp_hit hit = {0};
    trp_vec2 point = {0};
    if (trp_window_button_pressed(window, TRP_BUTTON_LEFT)) {
        return trp_view_pick(&view, pointer, TRP_PICK_PIXEL, &hit) == TRP_OK && fell(wood, hit.actor);
    }
    const trp_tile_grid grid = {{CELL, CELL}};
    return !trp_window_button_pressed(window, TRP_BUTTON_RIGHT) ||
           (trp_view_to_world(&view, wood->standing, pointer, &point) == TRP_OK &&
            trp_tilemap_set(wood->scene, wood->trees, trp_tile_grid_to_cell(&grid, point), TREE) == TRP_OK);
}

static float clamp(float value, float least, float most) {
    return fminf(fmaxf(value, least), most);
}

static bool walk(forest *wood, const trp_window *window) {
    trp_camera *camera = &wood->camera;
    const float step = (float)trp_window_elapsed(window) * 240 / camera->zoom;
    camera->position.x +=
        step * (float)(trp_window_key_down(window, TRP_KEY_D) - trp_window_key_down(window, TRP_KEY_A));
    camera->position.y +=
        step * (float)(trp_window_key_down(window, TRP_KEY_S) - trp_window_key_down(window, TRP_KEY_W));
    camera->position = (trp_vec2){clamp(camera->position.x, 0, SIDE * CELL), clamp(camera->position.y, 0, SIDE * CELL)};
    camera->zoom = clamp(camera->zoom * exp2f(trp_window_pointer(window).wheel / 2), 1.0F / 64, 8);
    return trp_actor_set_position(wood->scene, wood->hero, camera->position) == TRP_OK &&
           trp_scene_set_camera(wood->scene, camera) == TRP_OK;
}

int main(void) {
    trp_window *window = NULL;
    forest wood = {.camera = {{SIDE * CELL / 2.0F, SIDE * CELL / 2.0F}, {0.5F, 0.5F}, 4}};
    bool ok = trp_sheet_load("samples/game/assets/ground.tsx", NULL, &wood.ground) == TRP_OK &&
              trp_sheet_load("samples/game/assets/props.tsx", NULL, &wood.props) == TRP_OK &&
              trp_sheet_load("samples/art/hero.json", NULL, &wood.people) == TRP_OK &&
              trp_window_create(&(trp_window_desc){.title = "Tilemap"}, &window) == TRP_OK &&
              trp_scene_create(trp_window_renderer(window), NULL, &wood.scene) == TRP_OK && grow(&wood);
    while (ok && trp_window_poll(window) && !trp_window_key_pressed(window, TRP_KEY_ESCAPE)) {
        ok = walk(&wood, window) && use_mouse(&wood, window) &&
             trp_scene_advance(wood.scene, trp_window_elapsed(window)) == TRP_OK &&
             trp_scene_draw(wood.scene) == TRP_OK;
    }
    if (!ok) {
        fprintf(stderr, "%s\n", trp_error_message());
    }
    trp_window_destroy(window);
    trp_sheet_release(wood.ground);
    trp_sheet_release(wood.props);
    trp_sheet_release(wood.people);
    return ok ? 0 : 1;
}
