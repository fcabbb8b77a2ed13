// The scenes of `troupe check`, with other seeds and a stricter tolerance, and what each must really put to the test.
// TROUPE_TEST_SEEDS asks for more of them.
#include "comparison.h"

static trial_outcome compare(const stage *on, const char *name) {
    return compare_with_oracle(on, find_conformance_scene(name), 70);
}

static trial_outcome compare_exactly(const stage *on, const char *name) {
    const trial_outcome total = compare(on, name);
    assert_int_equal(total.pixels.exact, total.pixels.covered);
    return total;
}

static void plain_grid_sprites_match_exactly(void **state) {
    compare_exactly(*state, "plain");
}

static void snapped_opaque_sprites_on_several_pages_match_exactly(void **state) {
    assert_in_range(compare_exactly(*state, "packed").most_pages, 2, 16);
}

static void snapped_sprites_far_from_the_origin_match_exactly(void **state) {
    compare_exactly(*state, "distant");
}

static void transformed_sprites_match(void **state) {
    compare(*state, "transformed");
}

static void blended_sprites_match(void **state) {
    compare(*state, "blended");
}

static void filtered_sprites_far_from_the_origin_match(void **state) {
    compare(*state, "filtered");
}

static void mipmapped_sprites_match(void **state) {
    compare(*state, "mipmaps");
}

static void sprites_on_more_pages_than_a_draw_binds_match_exactly(void **state) {
    assert_true(compare_exactly(*state, "textures").most_pages > 16);
}

static void every_feature_at_once_matches(void **state) {
    assert_true(compare(*state, "everything").most_pages >= 2);
}

static void sprites_in_layers_with_every_option_match(void **state) {
    compare(*state, "layers");
}

static void sprites_under_a_snapping_camera_match(void **state) {
    compare(*state, "snapping");
}

static void a_centre_on_an_edge_takes_what_is_right_of_it_or_below_it(void **state) {
    compare_exactly(*state, "ties");
}

static void snapping_rounds_a_half_down(void **state) {
    compare(*state, "ties-snapped");
}

static void odd_frames_stretched_to_whole_sizes_fill_just_their_boxes(void **state) {
    compare(*state, "ties-boxed");
}

static void a_dense_snapped_crowd_matches_with_hidden_sprites_dropped(void **state) {
    const trial_outcome total = compare_exactly(*state, "dense");
    assert_true(total.most_hidden > total.most_drawn / 4);
}

static void a_dense_crowd_of_every_kind_matches_with_hidden_sprites_dropped(void **state) {
    assert_true(compare(*state, "dense-mixed").most_hidden > 0);
}

static void more_sorted_actors_than_the_least_buffer_holds_match_exactly(void **state) {
    assert_true(compare_exactly(*state, "sorted").most_drawn > 65536);
}

static void moving_and_tweened_sprites_match(void **state) {
    compare(*state, "motion");
}

static void children_of_moving_parents_match(void **state) {
    compare(*state, "families");
}

static void still_families_on_whole_pixels_match_exactly(void **state) {
    compare_exactly(*state, "families-still");
}

static void particles_are_drawn_as_they_are_listed(void **state) {
    compare(*state, "particles");
}

static void a_sorted_crowd_that_moves_in_and_out_of_view_matches(void **state) {
    const stage *on = *state;
    assert_int_equal(compare(on, "roaming").most_device_ordered > 0, on->backend == TRP_BACKEND_VULKAN);
}

static void motion_and_particles_match_after_30_days(void **state) {
    compare(*state, "month");
}

static void viewports_and_scissors_match_exactly(void **state) {
    compare_exactly(*state, "views");
}

static void a_target_matches_when_read_back_and_when_shown(void **state) {
    compare(*state, "readback");
    compare(*state, "target");
}

static void an_effect_matches_exactly(void **state) {
    compare_exactly(*state, "effect");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_EACH(plain_grid_sprites_match_exactly),
        ON_EACH(snapped_opaque_sprites_on_several_pages_match_exactly),
        ON_EACH(snapped_sprites_far_from_the_origin_match_exactly),
        ON_EACH(transformed_sprites_match),
        ON_EACH(blended_sprites_match),
        ON_EACH(filtered_sprites_far_from_the_origin_match),
        ON_EACH(mipmapped_sprites_match),
        ON_EACH(sprites_on_more_pages_than_a_draw_binds_match_exactly),
        ON_EACH(every_feature_at_once_matches),
        ON_EACH(sprites_in_layers_with_every_option_match),
        ON_EACH(sprites_under_a_snapping_camera_match),
        ON_EACH(a_centre_on_an_edge_takes_what_is_right_of_it_or_below_it),
        ON_EACH(snapping_rounds_a_half_down),
        ON_EACH(odd_frames_stretched_to_whole_sizes_fill_just_their_boxes),
        ON_EACH(a_dense_snapped_crowd_matches_with_hidden_sprites_dropped),
        ON_EACH(a_dense_crowd_of_every_kind_matches_with_hidden_sprites_dropped),
        ON_EACH(more_sorted_actors_than_the_least_buffer_holds_match_exactly),
        ON_EACH(moving_and_tweened_sprites_match),
        ON_EACH(children_of_moving_parents_match),
        ON_EACH(still_families_on_whole_pixels_match_exactly),
        ON_EACH(particles_are_drawn_as_they_are_listed),
        ON_EACH(a_sorted_crowd_that_moves_in_and_out_of_view_matches),
        ON_EACH(motion_and_particles_match_after_30_days),
        ON_EACH(viewports_and_scissors_match_exactly),
        ON_EACH(a_target_matches_when_read_back_and_when_shown),
        ON_DRIVERS(an_effect_matches_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
