// Layer, then depth, then y in a y-sorted layer, then creation order.
#include "support/props.h"

#include <float.h>
#include <math.h>

#define assert_front(on, color) assert_pixel(stage_capture(on), 10, 10, color)

/// Covers pixel (10, 10) for any y from -9 to 10.
static trp_actor add_block(stage *on, trp_rgba color, trp_layer layer, float depth, int32_t y) {
    trp_actor_desc desc = block_desc(color, (trp_rect){0, y, 20, 20});
    desc.layer = layer;
    desc.depth = depth;
    return add_actor(on, desc);
}

static trp_layer add_layer(stage *on, int32_t order, bool y_sorted) {
    trp_layer layer;
    assert_ok(trp_layer_create(on->scene, plain_layer(order, y_sorted), &layer));
    return layer;
}

static void the_later_actor_is_in_front_whatever_its_slot_image_or_y(void **state) {
    stage *on = *state;
    const trp_actor first = add_block(on, BLUE, (trp_layer){0}, 0, 0);
    add_block(on, BLUE, (trp_layer){0}, 0, 5);
    add_block(on, RED, (trp_layer){0}, 0, 4);
    assert_front(on, RED);
    assert_ok(trp_actor_destroy(on->scene, first));
    add_block(on, BLUE, (trp_layer){0}, 0, 3);
    assert_front(on, BLUE);
}

static void higher_depth_is_in_front_across_the_whole_range(void **state) {
    stage *on = *state;
    const float rising[] = {-FLT_MAX, -1e9F, -1, -FLT_MIN, 0, FLT_MIN, 1, nextafterf(1, 2), 16777216, FLT_MAX};
    const trp_actor red = add_block(on, RED, (trp_layer){0}, 0, 0);
    const trp_actor green = add_block(on, GREEN, (trp_layer){0}, 0, 0);
    for (size_t i = 1; i < COUNT_OF(rising); i++) {
        assert_ok(trp_actor_set_depth(on->scene, red, rising[i]));
        assert_ok(trp_actor_set_depth(on->scene, green, rising[i - 1]));
        assert_front(on, RED);
        assert_ok(trp_actor_set_depth(on->scene, green, rising[i]));
        assert_front(on, GREEN);
    }
}

static void negative_zero_ties_with_zero(void **state) {
    stage *on = *state;
    const trp_layer layer = add_layer(on, 0, true);
    add_block(on, RED, layer, 0, 0);
    const trp_actor green = add_block(on, GREEN, layer, -0.0F, 1);
    assert_ok(trp_actor_set_position(on->scene, green, (trp_vec2){0, -0.0F}));
    assert_front(on, GREEN);
}

static void y_orders_equal_depths_in_a_y_sorted_layer(void **state) {
    stage *on = *state;
    const trp_layer layer = add_layer(on, 0, true);
    const trp_actor red = add_block(on, RED, layer, 0, -2);
    const trp_actor green = add_block(on, GREEN, layer, 0, -3);
    assert_front(on, RED);
    assert_ok(trp_actor_set_position(on->scene, green, (trp_vec2){0, -2}));
    assert_front(on, GREEN);
    assert_ok(trp_actor_set_matrix(on->scene, red, (trp_matrix){1, 0, 0, 1, 0, 3}));
    assert_front(on, RED);
    assert_ok(trp_actors_set_positions(on->scene, (trp_actor_list){&green, 1, 0}, &(trp_vec2){0, 4}, 0));
    assert_front(on, GREEN);
    assert_ok(trp_actor_set_depth(on->scene, red, 0.001F));
    assert_front(on, RED);
}

static void y_sorting_can_be_switched_on_the_first_layer(void **state) {
    stage *on = *state;
    add_block(on, RED, (trp_layer){0}, 0, 5);
    add_block(on, GREEN, (trp_layer){0}, 0, 0);
    assert_front(on, GREEN);
    trp_layer_desc desc = trp_layer_desc_default();
    desc.y_sorted = true;
    assert_ok(trp_layer_set(on->scene, (trp_layer){0}, &desc));
    assert_front(on, RED);
    desc.y_sorted = false;
    assert_ok(trp_layer_set(on->scene, (trp_layer){0}, &desc));
    assert_front(on, GREEN);
}

static void layers_outrank_depth_and_among_equals_the_later_is_in_front(void **state) {
    stage *on = *state;
    const trp_layer early = add_layer(on, 0, false);
    const trp_layer late = add_layer(on, 0, false);
    const trp_actor red = add_block(on, RED, late, -FLT_MAX, 0);
    add_block(on, GREEN, early, 0, 0);
    add_block(on, BLUE, (trp_layer){0}, FLT_MAX, 0);
    assert_front(on, RED);
    assert_ok(trp_layer_set(on->scene, late, plain_layer(INT32_MIN, false)));
    assert_front(on, GREEN);
    assert_ok(trp_layer_set(on->scene, (trp_layer){0}, plain_layer(1, false)));
    assert_front(on, BLUE);
    assert_ok(trp_actor_set_layer(on->scene, red, add_layer(on, INT32_MAX, false)));
    assert_front(on, RED);
}

static void a_hidden_layer_draws_none_of_its_actors(void **state) {
    stage *on = *state;
    const trp_layer layer = add_layer(on, 1, false);
    add_block(on, RED, layer, 0, 0);
    assert_front(on, RED);
    trp_layer_desc hidden = *plain_layer(5, true);
    hidden.visible = false;
    assert_ok(trp_layer_set(on->scene, layer, &hidden));
    assert_covers(on, 0, 0, 0, 0);
    trp_layer_desc desc;
    assert_ok(trp_layer_get(on->scene, layer, &desc));
    assert_true(desc.order == 5 && desc.y_sorted && !desc.visible);
}

static void order_does_not_depend_on_earlier_frames(void **state) {
    stage *on = *state;
    const trp_actor red = add_block(on, RED, (trp_layer){0}, 1, 0);
    add_block(on, GREEN, (trp_layer){0}, 0, 0);
    assert_front(on, RED);
    assert_ok(trp_actor_set_depth(on->scene, red, 0));
    assert_front(on, GREEN);
    assert_ok(trp_actor_set_visible(on->scene, red, false));
    assert_front(on, GREEN);
    assert_ok(trp_actor_set_visible(on->scene, red, true));
    assert_ok(trp_actor_set_layer(on->scene, red, add_layer(on, 1, false)));
    assert_front(on, RED);
    assert_ok(trp_actor_set_layer(on->scene, red, (trp_layer){0}));
    assert_front(on, GREEN);
}

static void creation_order_survives_long_churn(void **state) {
    stage *on = *state;
    const trp_actor_desc blocks[] = {block_desc(RED, (trp_rect){0, 0, 20, 20}),
                                     block_desc(GREEN, (trp_rect){0, 0, 20, 20})};
    trp_actor ring[7] = {0};
    for (size_t i = 0; i < 3000; i++) {
        trp_actor *slot = &ring[i * 3 % COUNT_OF(ring)];
        if (slot->id != 0) {
            assert_ok(trp_actor_destroy(on->scene, *slot));
        }
        const bool checked = i % 211 == 0;
        *slot = add_actor(on, blocks[checked]);
        if (checked) {
            assert_front(on, GREEN);
        }
    }
}

static void a_scene_has_up_to_the_most_layers_and_each_keeps_its_rank(void **state) {
    stage *on = *state;
    trp_layer last[2] = {0};
    for (int i = 1; i < TRP_MAX_LAYERS; i++) {
        last[0] = last[1];
        last[1] = add_layer(on, 0, false);
    }
    const trp_layer_desc desc = trp_layer_desc_default();
    assert_fails(trp_layer_create(on->scene, &desc, &(trp_layer){0}), TRP_ERROR_LIMIT, "4096");
    add_block(on, RED, last[1], 0, 0);
    add_block(on, GREEN, last[0], 0, 0);
    add_block(on, BLUE, (trp_layer){0}, 0, 0);
    assert_front(on, RED);
}

static void y_sorting_in_one_layer_leaves_the_others_alone(void **state) {
    stage *on = *state;
    add_layer(on, 1, true);
    add_block(on, RED, (trp_layer){0}, 0, 5);
    add_block(on, GREEN, (trp_layer){0}, 0, 0);
    assert_front(on, GREEN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(the_later_actor_is_in_front_whatever_its_slot_image_or_y),
        ON_ONE(higher_depth_is_in_front_across_the_whole_range),
        ON_ONE(negative_zero_ties_with_zero),
        ON_ONE(y_orders_equal_depths_in_a_y_sorted_layer),
        ON_ONE(y_sorting_can_be_switched_on_the_first_layer),
        ON_ONE(layers_outrank_depth_and_among_equals_the_later_is_in_front),
        ON_ONE(a_hidden_layer_draws_none_of_its_actors),
        ON_ONE(order_does_not_depend_on_earlier_frames),
        ON_ONE(creation_order_survives_long_churn),
        ON_ONE(a_scene_has_up_to_the_most_layers_and_each_keeps_its_rank),
        ON_ONE(y_sorting_in_one_layer_leaves_the_others_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
