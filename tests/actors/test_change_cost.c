// One change in a large scene costs a frame about what it would in a small one: in keys sorted, actors visited and
// bytes uploaded.
#include "conformance/dice.h"
#include "scene/scene.h"
#include "support/files.h"
#include "support/rig.h"

enum { CROWD = 24000, LAYERS = 12, WARM_UP = 3, FRAMES = 6, SCREEN = 600 };

typedef enum scene_kind { PLAIN, Y_SORTED, PARALLAX, MANY_LAYERS, SPLIT } scene_kind;

typedef struct game {
    rig *on;
    trp_scene *scene;
    dice rolls;
    trp_actor crowd[CROWD];
    size_t used; ///< Each change is made to another of the crowd.
    trp_layer layers[LAYERS], hero_layer, hud_layer;
    trp_actor hero, icon;
    trp_label label;
    trp_sheet *hud_sheet;
    trp_camera camera;
    size_t views;
    bool odd;
} game;

static game now;

static trp_vec2 any_place(float side) {
    return (trp_vec2){roll_float(&now.rolls, 0, side), roll_float(&now.rolls, 0, side)};
}

static trp_actor add(trp_sheet *sheet, trp_layer layer, trp_vec2 place) {
    trp_actor_desc desc = trp_actor_desc_default();
    desc.sheet = sheet;
    desc.layer = layer;
    desc.position = place;
    trp_actor actor;
    assert_ok(trp_actor_create(now.scene, &desc, &actor));
    return actor;
}

static trp_frame_stats draw(void) {
    const trp_view views[] = {{now.scene, &now.camera}, {now.scene}, {now.scene}};
    assert_ok(trp_scene_advance(now.scene, 0.016));
    assert_ok(trp_renderer_draw(now.on->renderer, views, now.views));
    return trp_renderer_frame_stats(now.on->renderer);
}

static void begin(rig *on, scene_kind kind) {
    on->desc.size = (trp_size){SCREEN, SCREEN};
    on->desc.io = (trp_io){0};
    rig_start(on);
    now = (game){on, on->scene, {kind}, .camera = trp_camera_default(), .views = kind == SPLIT ? 3 : 1};
    trp_layer_desc layer = *plain_layer(0, kind == Y_SORTED || kind == SPLIT);
    layer.parallax.x = kind == PARALLAX ? 0.5F : 1;
    for (size_t i = 0; i < LAYERS; i++) {
        assert_ok(trp_layer_create(now.scene, &layer, &now.layers[i]));
    }
    for (size_t i = 0; i < CROWD; i++) {
        now.crowd[i] = add(hero_sheet(), now.layers[kind == MANY_LAYERS ? i % LAYERS : 0],
                           any_place(kind == PARALLAX ? 6 * SCREEN : SCREEN));
    }
    assert_ok(trp_layer_create(now.scene, plain_layer(1, true), &now.hero_layer));
    assert_ok(trp_layer_create(now.scene, plain_layer(2, false), &now.hud_layer));
    now.hero = add(hero_sheet(), now.hero_layer, (trp_vec2){9, 9});
    const trp_sheet_desc hud = reel_desc();
    now.hud_sheet = kept_sheet(&hud);
    now.icon = add(now.hud_sheet, now.hud_layer, (trp_vec2){9, 9});
    const trp_label_desc label = trp_label_desc_default();
    assert_ok(trp_label_create(now.scene, &label, &now.label));
    assert_ok(trp_scene_wait(now.scene, 60));
    assert_in_range(draw().upload_bytes, CROWD * sizeof(trp_vec2), SIZE_MAX);
    assert_in_range(now.scene->work.counters.visited, CROWD, SIZE_MAX);
}

static trp_actor next_one(void) {
    return now.crowd[now.used++ * 7919 % CROWD];
}

static trp_result change_nothing(void) {
    return TRP_OK;
}

static trp_result move_hero(void) {
    return trp_actor_set_position(now.scene, now.hero, any_place(SCREEN));
}

static trp_result move_one(void) {
    return trp_actor_set_position(now.scene, next_one(), any_place(SCREEN));
}

static trp_result replace_icon(void) {
    const trp_actor old = now.icon;
    now.icon = add(now.hud_sheet, now.hud_layer, (trp_vec2){9, 9});
    return trp_actor_destroy(now.scene, old);
}

static trp_result spawn(void) {
    add(hero_sheet(), now.layers[0], any_place(SCREEN));
    return TRP_OK;
}

static trp_result destroy(void) {
    return trp_actor_destroy(now.scene, next_one());
}

static trp_result hide(void) {
    return trp_actor_set_visible(now.scene, next_one(), false);
}

static trp_result set_depth(void) {
    return trp_actor_set_depth(now.scene, now.crowd[1], roll_float(&now.rolls, -1, 1));
}

static trp_result multiply(void) {
    return trp_actor_set_blend(now.scene, now.crowd[2], now.odd ? TRP_BLEND_MULTIPLY : TRP_BLEND_SCREEN);
}

static trp_result change_layer(void) {
    return trp_actor_set_layer(now.scene, now.crowd[3], now.odd ? now.hero_layer : now.layers[0]);
}

static trp_result rotate(void) {
    return trp_actor_set_rotation(now.scene, next_one(), 1);
}

static trp_result show_new_image(void) {
    const trp_source source = {.url = solid_path((trp_rgba){(uint8_t)now.used++, 0, 0, 255}, 2, 2)};
    assert_ok(trp_actor_set_source(now.scene, now.hero, &source));
    return trp_scene_wait(now.scene, 60);
}

static trp_result replace_sheet(void) {
    const trp_sheet_desc desc = reel_desc();
    return trp_sheet_replace(now.hud_sheet, kept_sheet(&desc));
}

static trp_result grow_label(void) {
    trp_label_desc desc;
    assert_ok(trp_label_get(now.scene, now.label, &desc));
    desc.text = text_of("%s1", desc.text);
    desc.layer = now.layers[0];
    return trp_label_set(now.scene, now.label, &desc);
}

static trp_result submit(void) {
    trp_sprite sprite = trp_sprite_default();
    sprite.source.sheet = hero_sheet();
    sprite.position = any_place(SCREEN);
    sprite.layer = now.layers[0];
    return trp_scene_submit(now.scene, &sprite, 0, 1);
}

static trp_result pan(void) {
    now.camera.position.x += 1;
    return TRP_OK;
}

static trp_result set_hero_layer(void) {
    trp_layer_desc desc = *plain_layer(now.odd ? 3 : 1, now.odd);
    desc.time_scale = now.odd ? 2 : 1;
    desc.visible = now.odd;
    return trp_layer_set(now.scene, now.hero_layer, &desc);
}

static trp_result pick(void) {
    return trp_view_pick(&(trp_view){now.scene}, any_place(SCREEN), TRP_PICK_PIXEL, &(trp_hit){0});
}

#define CHANGE(make)                                                                                                   \
    { #make, make }

static const struct {
    const char *name;
    trp_result (*make)(void);
} changes[] = {
    CHANGE(move_hero), CHANGE(move_one),       CHANGE(replace_icon),  CHANGE(spawn),          CHANGE(destroy),
    CHANGE(hide),      CHANGE(set_depth),      CHANGE(multiply),      CHANGE(change_nothing), CHANGE(change_layer),
    CHANGE(rotate),    CHANGE(show_new_image), CHANGE(replace_sheet), CHANGE(grow_label),     CHANGE(submit),
    CHANGE(pan),       CHANGE(set_hero_layer), CHANGE(pick),
};

// The first frames of a kind may set up what it needs, in each layer. Then one in a while may spread a list.
static void check_changes(rig *on, scene_kind kind) {
    begin(on, kind);
    const trp_counters *counters = &now.scene->work.counters;
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        size_t cheap = 0;
        for (int frame = kind == MANY_LAYERS ? -LAYERS : -WARM_UP; frame < FRAMES; frame++) {
            const trp_counters before = *counters;
            now.odd = !now.odd;
            assert_ok(changes[i].make());
            const size_t uploaded = draw().upload_bytes;
            const size_t visited = counters->visited - before.visited;
            const size_t sorted = counters->sorted - before.sorted;
            cheap +=
                frame >= 0 && visited <= now.views * CROWD / 20 && sorted <= 50 && uploaded <= now.views * CROWD / 4;
        }
        if (cheap < FRAMES - 1) {
            fail_msg("only %zu of %d frames of %s were cheap", cheap, FRAMES, changes[i].name);
        }
    }
}

static void one_change_is_cheap_in_a_plain_scene(void **state) {
    check_changes(*state, PLAIN);
}

static void one_change_is_cheap_in_a_y_sorted_scene(void **state) {
    check_changes(*state, Y_SORTED);
}

static void one_change_is_cheap_in_a_wide_parallax_layer(void **state) {
    check_changes(*state, PARALLAX);
}

static void one_change_is_cheap_among_many_layers(void **state) {
    check_changes(*state, MANY_LAYERS);
}

static void one_change_is_cheap_in_several_views(void **state) {
    check_changes(*state, SPLIT);
}

static void an_idle_frame_visits_nobody_whatever_cuts_its_draw_calls(void **state) {
    rig *on = *state;
    on->device.max_buffer_texels = CROWD / 2;
    begin(on, Y_SORTED);
    assert_ok(multiply());
    assert_in_range(draw().draw_calls, 4, SIZE_MAX);
    const trp_counters before = now.scene->work.counters;
    assert_int_equal(draw().upload_bytes, 0);
    assert_memory_equal(&now.scene->work.counters, &before, sizeof before);
}

static void moving_a_whole_layer_costs_the_others_nothing(void **state) {
    begin(*state, Y_SORTED);
    enum { MOVERS = 2000 };
    static trp_actor movers[MOVERS];
    static trp_vec2 places[MOVERS];
    for (size_t i = 0; i < MOVERS; i++) {
        movers[i] = add(hero_sheet(), now.hero_layer, (trp_vec2){0});
        places[i] = any_place(SCREEN);
    }
    draw();
    const trp_counters before = now.scene->work.counters;
    assert_ok(trp_actors_set_positions(now.scene, (trp_actor_list){movers, MOVERS}, places, 0));
    assert_in_range(draw().upload_bytes, MOVERS * sizeof(trp_vec2), MOVERS * 16);
    assert_int_equal(now.scene->work.counters.sorted - before.sorted, MOVERS + 1);
    assert_in_range(now.scene->work.counters.visited - before.visited, MOVERS, 3 * MOVERS);
}

static void churn_sorts_nothing(void **state) {
    begin(*state, Y_SORTED);
    const size_t sorted = now.scene->work.counters.sorted;
    for (int frame = 0; frame < 20; frame++) {
        for (int i = 0; i < CROWD / 100; i++) {
            assert_ok(move_one());
            assert_ok(i % 10 == 0 ? spawn() : TRP_OK);
            assert_ok(i % 10 == 0 ? destroy() : TRP_OK);
        }
        draw();
    }
    // The layer's log is made anew, at most once, as the layer grows.
    assert_in_range(now.scene->work.counters.sorted - sorted, 0, CROWD + CROWD / 10);
}

// Each sprite of the second list displaces a binding of the first, which is spared until the list closes.
static void calls_during_a_list_do_not_pass_over_its_displaced_sources(void **state) {
    begin(*state, PLAIN);
    enum { SPRITES = 200 };
    for (int32_t list = 0; list < 2; list++) {
        draw();
        for (int32_t i = 0; i < SPRITES; i++) {
            trp_sprite sprite = trp_sprite_default();
            sprite.source = (trp_source){.url = reel_path(), .rect = {i % 20, i / 20, 1 + list, 1}};
            assert_ok(trp_scene_submit(now.scene, &sprite, 0, 1));
        }
    }
    assert_ok(grow_label());
    assert_int_equal(now.scene->bindings.idle_bindings.count, 0);
    assert_int_equal(now.scene->bindings.spared_bindings.count, SPRITES);
    draw();
    assert_int_equal(now.scene->bindings.spared_bindings.count + now.scene->bindings.idle_bindings.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_NULL(one_change_is_cheap_in_a_plain_scene),
        RIG_NULL(one_change_is_cheap_in_a_y_sorted_scene),
        RIG_NULL(one_change_is_cheap_in_a_wide_parallax_layer),
        RIG_NULL(one_change_is_cheap_among_many_layers),
        RIG_NULL(one_change_is_cheap_in_several_views),
        RIG_NULL(an_idle_frame_visits_nobody_whatever_cuts_its_draw_calls),
        RIG_NULL(moving_a_whole_layer_costs_the_others_nothing),
        RIG_NULL(churn_sorts_nothing),
        RIG_NULL(calls_during_a_list_do_not_pass_over_its_displaced_sources),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
