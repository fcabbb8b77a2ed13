// Families: knights walk round a tree, each with a shadow, a health bar, a sword and a name. The program moves, turns
// and flips only the knights. The rest follow, and go behind the tree with them.
#include <math.h>
#include <stdio.h>
#include <troupe/troupe.h>
#include <troupe/window.h>

static const char *const names[] = {"Kay", "Bors", "Gareth", "Percy", "Lionel", "Ector", "Dinadan"};
enum { KNIGHTS = sizeof names / sizeof *names, UPRIGHT = TRP_FOLLOW_ALL & ~(TRP_FOLLOW_ROTATION | TRP_FOLLOW_FLIP) };

static trp_sheet *hero, *props;

static bool add_child(trp_scene *scene, trp_actor parent, uint32_t follows, trp_shape shape, trp_actor *child) {
    return trp_shape_create(scene, &shape, child) == TRP_OK &&
           trp_actor_attach(scene, *child, parent, follows) == TRP_OK;
}

static bool equip(trp_scene *scene, trp_actor knight, float health) {
    trp_shape shadow = trp_shape_circle((trp_vec2){0, 0}, 10, (trp_rgb){0, 24, 24});
    shadow.scale.y = 0.35F;
    shadow.opacity = 0.3F;
    shadow.depth = -1;
    const trp_shape track = trp_shape_rectangle((trp_box){-9, -30.5F, 18, 3}, (trp_rgb){56, 40, 72});
    const trp_shape fill = trp_shape_rectangle((trp_box){1, 0.75F, 16 * health, 1.5F}, (trp_rgb){255, 224, 112});
    trp_shape blade = trp_shape_line((trp_vec2){0, 0}, (trp_vec2){15, 0}, 2, (trp_rgb){232, 240, 255});
    blade.position = (trp_vec2){6, -4};
    const trp_shape guard = trp_shape_rectangle((trp_box){2, -2.5F, 1.5F, 5}, (trp_rgb){168, 104, 56});
    const trp_tween swing = {.property = TRP_TWEEN_ROTATION,
                             .to.rotation = -1.1F,
                             .seconds = 0.4 + health / 4,
                             .ease = TRP_EASE_BACK_OUT,
                             .repeat = TRP_REPEAT_BACK_AND_FORTH};
    trp_actor bar = {0};
    trp_actor sword = {0};
    return add_child(scene, knight, UPRIGHT, shadow, &(trp_actor){0}) &&
           add_child(scene, knight, UPRIGHT, track, &bar) &&
           add_child(scene, bar, TRP_FOLLOW_ALL & ~TRP_FOLLOW_TINT, fill, &(trp_actor){0}) &&
           add_child(scene, knight, TRP_FOLLOW_ALL, blade, &sword) &&
           add_child(scene, sword, TRP_FOLLOW_ALL, guard, &(trp_actor){0}) &&
           trp_actor_tween(scene, sword, &swing) == TRP_OK;
}

static bool add_name(trp_scene *scene, trp_actor knight, const char *text) {
    trp_label_desc name = trp_label_desc_default();
    name.text = text;
    name.anchor = (trp_vec2){0.5F, 1};
    name.position = (trp_vec2){0, -31};
    name.scale = (trp_vec2){0.5F, 0.5F};
    trp_label label = {0};
    trp_actor root = {0};
    return trp_label_create(scene, &name, &label) == TRP_OK && trp_label_get_actor(scene, label, &root) == TRP_OK &&
           trp_actor_attach(scene, root, knight, UPRIGHT) == TRP_OK;
}

static bool fill_meadow(trp_scene *scene, trp_actor knights[KNIGHTS]) {
    trp_layer_desc ground = trp_layer_desc_default();
    ground.y_sorted = true;
    trp_actor_desc desc = trp_actor_desc_default();
    desc.sheet = props;
    desc.clip = "tree3";
    bool ok = trp_scene_set_camera(scene, &(trp_camera){.anchor = {0.5F, 0.6F}, .zoom = 6}) == TRP_OK &&
              trp_layer_set(scene, (trp_layer){0}, &ground) == TRP_OK && trp_actor_create(scene, &desc, NULL) == TRP_OK;
    desc.sheet = hero;
    desc.clip = "walk";
    desc.filter = TRP_FILTER_PIXEL_ART;
    for (int index = 0; ok && index < KNIGHTS; index++) {
        ok = trp_actor_create(scene, &desc, &knights[index]) == TRP_OK &&
             equip(scene, knights[index], (float)(index + 1) / KNIGHTS) &&
             add_name(scene, knights[index], names[index]);
    }
    return ok && trp_scene_wait(scene, 10) == TRP_OK;
}

static bool walk(trp_scene *scene, trp_actor knight, float angle) {
    return trp_actor_set_position(scene, knight, (trp_vec2){80 * cosf(angle), 28 * sinf(angle)}) == TRP_OK &&
           trp_actor_set_rotation(scene, knight, 0.15F * sinf(12 * angle)) == TRP_OK &&
           trp_actor_set_scale(scene, knight, (trp_vec2){sinf(angle) > 0 ? -1 : 1, 1}) == TRP_OK;
}

int main(void) {
    trp_window *window = NULL;
    trp_scene *scene = NULL;
    trp_actor knights[KNIGHTS] = {0};
    const trp_scene_desc meadow = {.background = {112, 176, 92, 255}};
    bool ok = trp_sheet_load("samples/art/hero.json", NULL, &hero) == TRP_OK &&
              trp_sheet_load("samples/kumo/props.json", NULL, &props) == TRP_OK &&
              trp_window_create(&(trp_window_desc){.title = "Family"}, &window) == TRP_OK &&
              trp_scene_create(trp_window_renderer(window), &meadow, &scene) == TRP_OK && fill_meadow(scene, knights);
    while (ok && trp_window_poll(window) && !trp_window_key_pressed(window, TRP_KEY_ESCAPE)) {
        ok = trp_scene_advance(scene, trp_window_elapsed(window)) == TRP_OK;
        for (int index = 0; ok && index < KNIGHTS; index++) {
            ok = walk(scene, knights[index], (float)(trp_scene_time(scene) / 2 + 6.2832 * index / KNIGHTS));
        }
        ok = ok && trp_scene_draw(scene) == TRP_OK;
    }
    if (!ok) {
        fprintf(stderr, "%s\n", trp_error_message());
    }
    trp_window_destroy(window);
    trp_sheet_release(hero);
    trp_sheet_release(props);
    return ok ? 0 : 1;
}
