// The immediate list.
#include "conformance/dice.h"
#include "support/rig.h"
#include <math.h>
#include <string.h>

static trp_sprite sprite_at(trp_source source, float x, float y) {
    trp_sprite sprite = trp_sprite_default();
    sprite.source = source;
    sprite.position = (trp_vec2){x, y};
    sprite.has_pivot = true;
    sprite.pivot = (trp_vec2){0};
    return sprite;
}

static void submit_square(trp_scene *scene, const char *url, uint64_t user_data) {
    trp_sprite sprite = sprite_at((trp_source){.url = url}, 0, 0);
    sprite.user_data = user_data;
    assert_ok(trp_scene_submit(scene, &sprite, 0, 1));
}

static size_t sprites_drawn(const rig *on) {
    assert_ok(trp_scene_draw(on->scene));
    return trp_renderer_frame_stats(on->renderer).drawn;
}

static trp_hit front_hit(const rig *on) {
    trp_hit hit = {0};
    assert_ok(trp_view_pick(&(trp_view){.scene = on->scene}, (trp_vec2){1, 1}, TRP_PICK_BOX, &hit));
    return hit;
}

/// A host's own object, with the sprite as one of its fields.
typedef struct thing {
    char tag;
    trp_sprite sprite;
    trp_matrix matrix;
} thing;

static void roll_thing(dice *rolls, trp_sheet *sheet, thing *made) {
    trp_sprite *sprite = &made->sprite;
    *sprite = trp_sprite_default();
    const trp_frame_index cell = roll_below(rolls, REEL_CELLS);
    sprite->source = roll_chance(rolls, 0.5) ? (trp_source){sheet, .index = cell}
                                             : (trp_source){.url = reel_path(), .rect = reel_rect(cell)};
    sprite->position = (trp_vec2){roll_float(rolls, -8, 136), roll_float(rolls, -8, 136)};
    sprite->rotation = roll_chance(rolls, 0.5) ? roll_float(rolls, 0, 7) : 0;
    sprite->scale = (trp_vec2){roll_float(rolls, -4, 4), roll_float(rolls, 1, 4)};
    made->matrix = (trp_matrix){3, roll_float(rolls, -1, 1), 1, 2, sprite->position.y, sprite->position.x};
    sprite->matrix = roll_chance(rolls, 0.2) ? &made->matrix : NULL;
    sprite->size = (trp_vec2){6, 3};
    sprite->fit = (trp_fit)roll_below(rolls, 3);
    sprite->has_pivot = roll_chance(rolls, 0.5);
    sprite->pivot = (trp_vec2){roll_float(rolls, -1, 2), 1};
    sprite->tint = (trp_rgb){roll_byte(rolls), 255, roll_byte(rolls)};
    sprite->added = (trp_rgb){0, roll_byte(rolls), 0};
    sprite->opacity = roll_float(rolls, 0.5, 1.5);
    sprite->blend = (trp_blend)roll_below(rolls, 3);
    sprite->filter = (trp_filter)roll_below(rolls, 3);
    sprite->depth = (float)roll_below(rolls, 3);
}

static void add_as_actor(trp_scene *scene, const trp_sprite *sprite, trp_layer layer) {
    trp_actor_desc desc = trp_actor_desc_default();
    desc.source = sprite->source;
    desc.position = sprite->position;
    desc.rotation = sprite->rotation;
    desc.scale = sprite->scale;
    desc.size = sprite->size;
    desc.fit = sprite->fit;
    desc.has_pivot = sprite->has_pivot;
    desc.pivot = sprite->pivot;
    desc.tint = sprite->tint;
    desc.added = sprite->added;
    desc.opacity = sprite->opacity;
    desc.blend = sprite->blend;
    desc.filter = sprite->filter;
    desc.depth = sprite->depth;
    desc.layer = layer;
    trp_actor actor = {0};
    assert_ok(trp_actor_create(scene, &desc, &actor));
    assert_ok(sprite->matrix != NULL ? trp_actor_set_matrix(scene, actor, *sprite->matrix) : TRP_OK);
}

static void each_frames_list_draws_as_fresh_actors_would(void **state) {
    stage *on = *state;
    trp_sheet *sheet = hero_sheet();
    trp_layer layers[2] = {0};
    assert_ok(trp_layer_create(on->scene, plain_layer(1, true), &layers[1]));
    dice rolls = {11};
    thing things[300];
    for (int frame = 0; frame < 8; frame++) {
        trp_scene *twin = NULL;
        trp_layer twin_layers[2] = {0};
        assert_ok(trp_scene_create(on->renderer, NULL, &twin));
        assert_ok(trp_layer_create(twin, plain_layer(1, true), &twin_layers[1]));
        const size_t count = 20 + roll_below(&rolls, COUNT_OF(things) - 20);
        for (size_t i = 0; i < count; i++) {
            const uint32_t layer = roll_below(&rolls, 2);
            roll_thing(&rolls, sheet, &things[i]);
            things[i].sprite.layer = layers[layer];
            add_as_actor(twin, &things[i].sprite, twin_layers[layer]);
        }
        assert_ok(trp_scene_submit(on->scene, &things[0].sprite, sizeof *things, 10));
        assert_ok(trp_scene_submit(on->scene, &things[10].sprite, sizeof *things, count - 10));
        trp_picture expected = {0};
        assert_ok(trp_scene_capture(twin, (trp_size){0}, &expected));
        const trp_frame_stats stats = trp_renderer_frame_stats(on->renderer);
        assert_true(stats.drawn > 10);
        assert_looks_like(on, &expected);
        assert_int_equal(trp_renderer_frame_stats(on->renderer).draw_calls, stats.draw_calls);
        trp_picture_destroy(&expected);
        trp_scene_destroy(twin);
    }
}

static void a_list_lasts_one_frame_whichever_order_the_calls_come_in(void **state) {
    rig *on = rig_start(*state);
    const char *url = archive_solid(&on->art, 0, (trp_size){4, 4}, RED);
    for (size_t undrawn = 1; undrawn <= 5; undrawn++) {
        submit_square(on->scene, archive_solid(&on->art, undrawn, (trp_size){4, 4}, RED), 1);
        submit_square(on->scene, url, 2);
        rig_events(on);
        assert_int_equal(rig_stats(on).images, 2);
    }
    assert_int_equal(sprites_drawn(on), 2);
    assert_int_equal(sprites_drawn(on), 2);
    assert_int_equal(trp_scene_actor_count(on->scene), 0);
    submit_square(on->scene, url, 3);
    assert_int_equal(front_hit(on).user_data, 3);
    assert_int_equal(sprites_drawn(on), 1);
    assert_ok(trp_scene_set_paused(on->scene, true));
    rig_events(on);
    assert_int_equal(sprites_drawn(on), 0);
    submit_square(on->scene, url, 4);
    assert_int_equal(sprites_drawn(on), 1);
    assert_ok(trp_scene_submit(on->scene, NULL, 0, 0));
    assert_int_equal(sprites_drawn(on), 0);
    assert_int_equal(rig_stats(on).images, 0);
}

static void an_image_stays_loaded_while_each_frame_submits_it(void **state) {
    rig *on = rig_start(*state);
    const char *urls[] = {archive_solid(&on->art, 0, (trp_size){4, 4}, RED),
                          archive_solid(&on->art, 1, (trp_size){4, 4}, GREEN)};
    for (size_t frame = 0; frame < 6; frame++) {
        rig_events(on);
        submit_square(on->scene, urls[frame % 2], 0);
        assert_ok(trp_renderer_update(on->renderer));
        submit_square(on->scene, urls[1 - frame % 2], 0);
        assert_int_equal(sprites_drawn(on), 2);
    }
    assert_int_equal(on->art.reads, 2);
    submit_square(on->scene, urls[0], 0);
    const trp_actor passing = rig_show(on, (trp_source){.url = archive_missing(&on->art, 2)}, 0, 0);
    assert_ok(trp_actor_destroy(on->scene, passing));
    assert_int_equal(rig_stats(on).images, 2);
    sprites_drawn(on);
    assert_int_equal(rig_stats(on).images, 1);
    assert_empties(on);
}

static void a_list_that_has_not_changed_uploads_and_allocates_nothing(void **state) {
    rig *on = rig_start(*state);
    trp_sprite sprites[100];
    trp_sheet *sheet = hero_sheet();
    for (uint32_t i = 0; i < COUNT_OF(sprites); i++) {
        sprites[i] = sprite_at((trp_source){sheet, .index = i % REEL_CELLS}, (float)i, 0);
    }
    size_t requests = 0;
    for (int frame = 0; frame < 4; frame++) {
        requests = on->memory.requests;
        assert_ok(trp_scene_submit(on->scene, sprites, 0, COUNT_OF(sprites)));
        assert_int_equal(sprites_drawn(on), COUNT_OF(sprites));
    }
    assert_int_equal(trp_renderer_frame_stats(on->renderer).upload_bytes, 0);
    assert_int_equal(trp_renderer_frame_stats(on->renderer).draw_calls, 1);
    assert_int_equal(on->memory.requests, requests);

    // A new actor changes only their order.
    for (int frame = 0; frame < 4; frame++) {
        rig_show(on, sprites[0].source, 0, 0);
        assert_ok(trp_scene_submit(on->scene, sprites, 0, COUNT_OF(sprites)));
        sprites_drawn(on);
    }
    assert_in_range(trp_renderer_frame_stats(on->renderer).upload_bytes, 1, 8 * COUNT_OF(sprites));
}

static void a_sprite_that_is_loading_does_not_show_the_one_before_it(void **state) {
    rig *on = rig_start_holding(*state);
    submit_square(on->scene, archive_solid(&on->art, 0, (trp_size){4, 4}, RED), 0);
    rig_settle(on);
    assert_pixel(rig_capture(on), 1, 1, RED);
    submit_square(on->scene, archive_solid(&on->art, 1, (trp_size){4, 4}, GREEN), 0);
    assert_pixel(rig_capture(on), 1, 1, CLEAR);
    rig_settle(on);
    assert_pixel(rig_capture(on), 1, 1, GREEN);
}

static void sprites_come_where_actors_created_then_would(void **state) {
    rig *on = rig_start(*state);
    const char *url = archive_solid(&on->art, 0, (trp_size){4, 4}, RED);
    for (int frame = 0; frame < 3; frame++) {
        submit_square(on->scene, url, 1);
        const trp_actor between = rig_show(on, (trp_source){.url = url}, 0, 0);
        submit_square(on->scene, url, 2);
        sprites_drawn(on);
        trp_hit hits[8];
        size_t count = 0;
        assert_ok(trp_view_pick_all(&(trp_view){.scene = on->scene}, (trp_box){0, 0, 4, 4}, hits, 8, &count));
        assert_int_equal(count, 3 + frame);
        assert_true(hits[0].user_data == 2 && hits[1].actor.id == between.id && hits[2].user_data == 1);
        assert_int_equal(hits[0].actor.id | hits[2].actor.id, 0);
    }
}

static void a_failed_source_is_reported_once_however_often_it_is_submitted(void **state) {
    rig *on = rig_start(*state);
    size_t reports = 0;
    for (int frame = 0; frame < 5; frame++) {
        submit_square(on->scene, archive_missing(&on->art, 0), 77);
        sprites_drawn(on);
        const trp_events events = rig_events(on);
        for (size_t i = 0; i < events.count; i++, reports++) {
            assert_true(events.items[i].user_data == 77 && events.items[i].actor.id == 0);
        }
    }
    assert_int_equal(reports, 1);
    assert_int_equal(on->art.reads, 1);
}

static void a_refused_submit_adds_nothing_and_leaves_the_list(void **state) {
    rig *on = *state;
    on->desc.limits.actors = 3;
    rig_start(on);
    const trp_sprite good = sprite_at((trp_source){.url = archive_solid(&on->art, 0, (trp_size){4, 4}, RED)}, 0, 0);
    trp_sprite sprites[4] = {good, good, good, good};
    assert_fails(trp_scene_submit(on->scene, sprites, 0, 4), TRP_ERROR_LIMIT, "actors");
    assert_ok(trp_scene_submit(on->scene, sprites, 0, 3));
    assert_fails(trp_scene_submit(on->scene, sprites, 0, 1), TRP_ERROR_LIMIT, "actors");
    assert_int_equal(sprites_drawn(on), 3);

    sprites[0].source.url = archive_solid(&on->art, 1, (trp_size){4, 4}, GREEN);
    sprites[1].depth = NAN;
    assert_fails(trp_scene_submit(on->scene, sprites, 0, 2), TRP_ERROR_ARGUMENT, "item 1: the depth");
    sprites[1] = (trp_sprite){good.source};
    assert_fails(trp_scene_submit(on->scene, sprites, 0, 2), TRP_ERROR_ARGUMENT, "trp_sprite_default()");
    sprites[1] = sprite_at((trp_source){hero_sheet(), "nobody"}, 0, 0);
    assert_fails(trp_scene_submit(on->scene, sprites, 0, 2), TRP_ERROR_FRAME_BOUNDS, "nobody");
    sprites[1] = good;
    sprites[1].layer.id = 9;
    assert_fails(trp_scene_submit(on->scene, sprites, 0, 2), TRP_ERROR_DISPOSED, "layer");
    assert_int_equal(rig_stats(on).images, 1);
    assert_int_equal(sprites_drawn(on), 3);
}

// One field of `other` replaces that of a sprite. The fields are numbered from 0 to 15.
static void take_field(trp_sprite *sprite, const trp_sprite *other, uint32_t number) {
#define FIELD(name)                                                                                                    \
    { offsetof(trp_sprite, name), sizeof sprite->name }
    static const size_t fields[][2] = {
        FIELD(source), FIELD(rotation),  FIELD(scale.x), FIELD(scale.y), FIELD(matrix), FIELD(size),
        FIELD(fit),    FIELD(has_pivot), FIELD(pivot),   FIELD(tint),    FIELD(added),  FIELD(opacity),
        FIELD(blend),  FIELD(filter),    FIELD(layer),   FIELD(depth),
    };
    memcpy((char *)sprite + fields[number][0], (const char *)other + fields[number][0], fields[number][1]);
}

// Runs of alike sprites take a path of their own, and so does an array that is not aligned.
static void neighbours_that_differ_in_one_field_draw_as_actors_would(void **state) {
    stage *on = *state;
    enum { COUNT = 700, LONG_RUN = 520 };
    static thing things[COUNT];
    static char packed[1 + sizeof things];
    trp_layer layers[2] = {0};
    assert_ok(trp_layer_create(on->scene, plain_layer(1, true), &layers[1]));
    dice rolls = {5};
    for (int frame = 0; frame < 4; frame++) {
        trp_scene *twin = NULL;
        trp_layer twin_layers[2] = {0};
        assert_ok(trp_scene_create(on->renderer, NULL, &twin));
        assert_ok(trp_layer_create(twin, plain_layer(1, true), &twin_layers[1]));
        trp_sprite sprite = trp_sprite_default();
        sprite.source.sheet = hero_sheet();
        for (size_t i = 0; i < COUNT; i++) {
            roll_thing(&rolls, hero_sheet(), &things[i]);
            things[i].sprite.layer = layers[i % 2];
            things[i].sprite.size = things[i].sprite.scale;
            things[i].sprite.size.x += 5;
            if (i > LONG_RUN) {
                take_field(&sprite, &things[i].sprite, roll_below(&rolls, 16));
            }
            sprite.position = things[i].sprite.position;
            sprite.source.index = sprite.source.sheet != NULL ? roll_below(&rolls, REEL_CELLS) : 0;
            things[i].sprite = sprite;
            add_as_actor(twin, &sprite, twin_layers[sprite.layer.id != 0]);
        }
        memcpy(packed + 1, things, sizeof things);
        const void *first = frame % 2 == 0 ? (const char *)things : packed + 1;
        assert_ok(trp_scene_submit(on->scene, (const void *)((const char *)first + offsetof(thing, sprite)),
                                   sizeof *things, COUNT));
        trp_picture expected = {0};
        assert_ok(trp_scene_wait(twin, 60));
        assert_ok(trp_scene_capture(twin, (trp_size){0}, &expected));
        assert_looks_like(on, &expected);
        trp_picture_destroy(&expected);
        trp_scene_destroy(twin);
    }
}

static void a_bad_sprite_among_alike_ones_is_refused(void **state) {
    const stage *on = *state;
    trp_sprite sprites[9];
    for (size_t i = 0; i < COUNT_OF(sprites); i++) {
        sprites[i] = sprite_at((trp_source){hero_sheet()}, 0, 0);
    }
    sprites[7].position.y = INFINITY;
    assert_fails(trp_scene_submit(on->scene, sprites, 0, COUNT_OF(sprites)), TRP_ERROR_ARGUMENT, "item 7");
    sprites[5].source.name = "none";
    assert_fails(trp_scene_submit(on->scene, sprites, 0, COUNT_OF(sprites)), TRP_ERROR_FRAME_BOUNDS, "item 5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(each_frames_list_draws_as_fresh_actors_would),
        RIG_NULL(a_list_lasts_one_frame_whichever_order_the_calls_come_in),
        RIG_NULL(an_image_stays_loaded_while_each_frame_submits_it),
        RIG_NULL(a_list_that_has_not_changed_uploads_and_allocates_nothing),
        RIG_ONE(a_sprite_that_is_loading_does_not_show_the_one_before_it),
        RIG_NULL(sprites_come_where_actors_created_then_would),
        RIG_NULL(a_failed_source_is_reported_once_however_often_it_is_submitted),
        RIG_NULL(a_refused_submit_adds_nothing_and_leaves_the_list),
        ON_ONE(neighbours_that_differ_in_one_field_draw_as_actors_would),
        ON_NULL(a_bad_sprite_among_alike_ones_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
