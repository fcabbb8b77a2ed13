// A sheet and its image that are both reloaded, after a packer has moved the frames.
#include "support/files.h"
#include "support/props.h"
#include <math.h>
#include <troupe/panel.h>

typedef struct cell {
    const char *name;
    trp_rgba color;
} cell;

static trp_sheet *pack(cell left, cell right) {
    const char *path = write_png("page.png", 2, 1, (trp_rgba[]){left.color, right.color});
    const trp_frame_desc frames[] = {{left.name, {0, 0, 1, 1}, .center = {0, 0, 1, 1}},
                                     {right.name, {1, 0, 1, 1}, .center = {0, 0, 1, 1}}};
    const trp_clip_desc clip = {left.name, .frames = reel_frames, .step_count = 1};
    return kept_sheet(&(trp_sheet_desc){&(trp_image_desc){.url = path}, 1, frames, 2, .clips = &clip, .clip_count = 1});
}

static void reload_page(stage *on) {
    trp_image page;
    assert_ok(trp_image_acquire(on->renderer, &(trp_image_desc){.url = scratch_path("page.png")}, &page));
    assert_ok(trp_image_reload(on->renderer, page));
    assert_ok(trp_image_wait(on->renderer, page, INFINITY));
    assert_ok(trp_image_release(on->renderer, page));
}

// Returns how many names have vanished.
static size_t repack(stage *on, trp_sheet *sheet, trp_sheet *packed, bool image_first) {
    if (image_first) {
        reload_page(on);
        stage_capture(on);
    }
    assert_ok(trp_sheet_replace(sheet, packed));
    advance_by(on, 0);
    if (!image_first) {
        reload_page(on);
    }
    return count_events(on, TRP_EVENT_NAME_VANISHED);
}

static void a_panel_follows_its_frame_by_name_and_is_hidden_while_that_is_gone(void **state) {
    stage *on = *state;
    for (int by_name = 0; by_name < 2; by_name++) {
        trp_panel_desc desc = trp_panel_desc_default();
        desc.sheet = pack((cell){"box", RED}, (cell){"gem", GREEN});
        desc.name = by_name ? "box" : NULL;
        desc.size = (trp_vec2){9, 9};
        trp_panel panel;
        assert_ok(trp_panel_create(on->scene, &desc, &panel));
        assert_pixel(stage_capture(on), 4, 4, RED);
        assert_int_equal(repack(on, desc.sheet, pack((cell){"gem", GREEN}, (cell){"box", RED}), by_name), 0);
        assert_pixel(stage_capture(on), 4, 4, RED);
        assert_int_equal(repack(on, desc.sheet, pack((cell){"gem", GREEN}, (cell){"key", BLUE}), by_name), 1);
        assert_pixel(stage_capture(on), 4, 4, CLEAR);
        assert_int_equal(repack(on, desc.sheet, pack((cell){"box", WHITE}, (cell){"key", BLUE}), by_name), 0);
        assert_pixel(stage_capture(on), 4, 4, WHITE);
        assert_ok(trp_panel_destroy(on->scene, panel));
    }
}

static void an_actor_whose_frame_or_clip_has_gone_never_shows_anothers_pixels(void **state) {
    stage *on = *state;
    for (int i = 0; i < 4; i++) {
        trp_sheet *sheet = pack((cell){"box", RED}, (cell){"gem", GREEN});
        const trp_actor actor =
            add_actor(on, i < 2 ? corner_desc((trp_source){sheet, .name = "box"}, 0, 0) : player_desc(sheet, "box"));
        assert_int_equal(repack(on, sheet, pack((cell){"gem", GREEN}, (cell){"key", BLUE}), i % 2), 1);
        assert_pixel(stage_capture(on), 0, 0, CLEAR);
        assert_false(actor_frame(on, actor).shown);
        repack(on, sheet, pack((cell){"gem", GREEN}, (cell){"box", WHITE}), i % 2);
        assert_pixel(stage_capture(on), 0, 0, WHITE);
        assert_ok(trp_actor_destroy(on->scene, actor));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(a_panel_follows_its_frame_by_name_and_is_hidden_while_that_is_gone),
        ON_ONE(an_actor_whose_frame_or_clip_has_gone_never_shows_anothers_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
