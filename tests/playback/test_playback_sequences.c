// Seeded random sequences of calls: against a model of the rules, and with images that load and fail meanwhile.
#include "conformance/dice.h"
#include "support/files.h"
#include "support/props.h"

#include <math.h>

enum { ACTORS = 16, NO_CELL = -1 };

typedef struct clip_model {
    const char *name;
    int first_cell;
    double seconds;
    bool once;
} clip_model;

static const clip_model hero_clips[] = {{"walk", 0, 1, false}, {"run", 8, 2, false}, {"die", 16, 1, true}};

typedef struct actor_model {
    trp_actor actor;
    const clip_model *clip;
    double seconds;
    trp_play_state state;
    float speed;
    bool enabled;
    int set_by_hand; ///< A cell, or NO_CELL.
} actor_model;

static int model_cell(const actor_model *model) {
    if (model->set_by_hand != NO_CELL || model->clip == NULL) {
        return model->set_by_hand;
    }
    return model->clip->first_cell + (int)(fmin(model->seconds, model->clip->seconds - 0.1) * 4);
}

static void model_seek(actor_model *model, double seconds) {
    const double total = model->clip->seconds;
    model->seconds = model->clip->once ? fmin(fmax(seconds, 0), total) : seconds - floor(seconds / total) * total;
    model->set_by_hand = NO_CELL;
}

static void model_start(actor_model *model, const clip_model *clip, trp_play_state state) {
    model->clip = clip;
    model->state = state;
    model_seek(model, 0);
}

/// Returns whether it completes.
static bool model_advance(actor_model *model, double seconds) {
    if (model->state != TRP_PLAY_PLAYING || !model->enabled || model->clip == NULL) {
        return false;
    }
    model_seek(model, model->seconds + seconds * model->speed);
    if (model->clip->once && model->seconds == (model->speed > 0 ? model->clip->seconds : 0)) {
        model->state = TRP_PLAY_COMPLETED;
    }
    return model->state == TRP_PLAY_COMPLETED;
}

static trp_result call_on_clip(trp_scene *scene, actor_model *model, dice *rolls) {
    const double seconds = roll_real(rolls, 0, 1);
    switch (roll_below(rolls, 8)) {
    case 0:
        model_start(model, model->clip, TRP_PLAY_PLAYING);
        return trp_actor_restart(scene, model->actor);
    case 1:
        model_start(model, model->clip, TRP_PLAY_STOPPED);
        return trp_actor_stop(scene, model->actor);
    case 2:
        model->state = model->state == TRP_PLAY_PLAYING ? TRP_PLAY_PLAYING : TRP_PLAY_PAUSED;
        model_seek(model, seconds);
        return trp_actor_seek(scene, model->actor, seconds);
    case 3:
        *model =
            (actor_model){model->actor, NULL, 0, TRP_PLAY_STOPPED, model->speed, model->enabled, model_cell(model)};
        return trp_actor_remove_animation(scene, model->actor);
    case 4:
    case 5:
        model->state = model->state == TRP_PLAY_PLAYING ? TRP_PLAY_PAUSED : model->state;
        return trp_actor_pause(scene, model->actor);
    default:
        model->state = model->state == TRP_PLAY_PAUSED ? TRP_PLAY_PLAYING : model->state;
        return trp_actor_resume(scene, model->actor);
    }
}

static trp_result call_on_actor(trp_scene *scene, actor_model *model, dice *rolls) {
    const uint32_t choice = roll_below(rolls, 10);
    if (choice == 0) {
        return trp_actor_set_speed(scene, model->actor, model->speed = roll_float(rolls, -1, 3));
    }
    if (choice == 1) {
        return trp_actor_set_animation_enabled(scene, model->actor, model->enabled = roll_chance(rolls, 0.7));
    }
    if (choice == 2) {
        model->set_by_hand = roll_whole(rolls, 20, 31);
        const trp_source source = {.url = reel_path(), .rect = reel_rect((trp_frame_index)model->set_by_hand)};
        return trp_actor_set_source(scene, model->actor, &source);
    }
    if (choice > 4 && model->clip != NULL) {
        return call_on_clip(scene, model, rolls);
    }
    const clip_model *clip = &hero_clips[roll_below(rolls, COUNT_OF(hero_clips))];
    if (model->clip == NULL || clip != model->clip || model->state == TRP_PLAY_STOPPED ||
        model->state == TRP_PLAY_COMPLETED) {
        model_start(model, clip, TRP_PLAY_PLAYING);
    }
    return trp_actor_play(scene, model->actor, clip->name);
}

static void any_sequence_of_calls_follows_the_rules(void **state) {
    stage *on = *state;
    actor_model models[ACTORS];
    for (size_t i = 0; i < ACTORS; i++) {
        models[i] = (actor_model){
            add_actor(on, player_desc(hero_sheet(), NULL)), hero_clips, 0, TRP_PLAY_PLAYING, 1, true, NO_CELL};
    }
    dice rolls = {21};
    for (int turn = 0; turn < 4000; turn++) {
        for (int i = 0; i < 6; i++) {
            actor_model *model = &models[roll_below(&rolls, ACTORS)];
            assert_ok(call_on_actor(on->scene, model, &rolls));
            assert_shows(on, model->actor, (trp_frame_index)model_cell(model));
        }
        const double seconds = roll_real(&rolls, 0.01, 0.3);
        advance_by(on, seconds);
        size_t completions = 0;
        for (size_t i = 0; i < ACTORS; i++) {
            completions += model_advance(&models[i], seconds);
            assert_int_equal(actor_playback(on, models[i].actor).state, models[i].state);
            assert_shows(on, models[i].actor, (trp_frame_index)model_cell(&models[i]));
        }
        assert_int_equal(trp_scene_events(on->scene).count, completions);
    }
}

/// Over a copy of the reel or a missing file, with clips that may be absent or reach past the image.
static trp_sheet *unreliable_sheet(const char *const urls[4], dice *rolls) {
    static const trp_frame_index astray[] = {1, REEL_CELLS};
    static const trp_marker marker = {"step", 1};
    trp_clip_desc clips[COUNT_OF(hero_clips)];
    for (size_t i = 0; i < COUNT_OF(clips); i++) {
        clips[i] = (trp_clip_desc){.name = hero_clips[i].name,
                                   .step_count = 2,
                                   .once = hero_clips[i].once,
                                   .markers = &marker,
                                   .marker_count = 1};
        clips[i].frames = roll_chance(rolls, 0.1) ? astray : reel_frames + roll_below(rolls, 30);
    }
    trp_sheet_desc desc = reel_desc();
    desc.images = &(trp_image_desc){.url = urls[roll_below(rolls, 4)]};
    desc.clips = clips;
    desc.clip_count = (uint32_t)roll_whole(rolls, 2, 3);
    trp_sheet *sheet = NULL;
    assert_ok(trp_sheet_create(&desc, &sheet));
    return sheet;
}

static void meddle(trp_scene *scene, trp_actor actor, trp_sheet *sheet, const char *url, dice *rolls) {
    const trp_frame_index cell = roll_below(rolls, REEL_CELLS + 3);
    trp_result (*const plain[])(trp_scene *, trp_actor) = {trp_actor_pause, trp_actor_resume, trp_actor_stop,
                                                           trp_actor_restart, trp_actor_remove_animation};
    trp_result result = TRP_OK;
    switch (roll_below(rolls, 7)) {
    case 0:
        result = trp_actor_set_source(scene, actor, &(trp_source){.sheet = sheet, .index = cell});
        break;
    case 1:
        result = trp_actor_set_source(scene, actor, &(trp_source){.url = url, .rect = reel_rect(cell)});
        break;
    case 2:
        result = trp_actor_set_markers_enabled(scene, actor, cell % 2 == 0);
        break;
    case 3:
    case 4:
        result = plain[cell % COUNT_OF(plain)](scene, actor);
        break;
    default:
        result = trp_actor_play_with(scene, actor, &(trp_play_desc){.clip = hero_clips[cell % 3].name, .sheet = sheet});
    }
    assert_true(result == TRP_OK || result == TRP_ERROR_CLIP_INVALID);
}

static void assert_drawn_as_queried(stage *on, const trp_actor *actors) {
    trp_picture_destroy(&on->picture);
    assert_ok(trp_scene_capture(on->scene, (trp_size){ACTORS * REEL_CELL, REEL_CELL}, &on->picture));
    for (int32_t i = 0; i < ACTORS; i++) {
        const trp_frame_info info = actor_frame(on, actors[i]);
        const int32_t cell = info.frame.rect.y / REEL_CELL * REEL_COLUMNS + info.frame.rect.x / REEL_CELL;
        assert_pixel(&on->picture, i * REEL_CELL, 0, info.shown ? reel_color((trp_frame_index)cell) : CLEAR);
    }
}

static void the_frame_drawn_is_the_frame_queried_through_loads_failures_and_replacements(void **state) {
    stage *on = *state;
    const trp_bytes reel = read_bytes(reel_path());
    const char *const urls[] = {reel_path(), write_bytes("second.png", reel.data, reel.size),
                                write_bytes("third.png", reel.data, reel.size), scratch_path("absent.png")};
    dice rolls = {34};
    trp_sheet *sheets[] = {unreliable_sheet(urls, &rolls), unreliable_sheet(urls, &rolls)};
    trp_actor actors[ACTORS] = {0};
    for (int turn = 0; turn < 8000; turn++) {
        const size_t who = turn < ACTORS ? (size_t)turn : roll_below(&rolls, ACTORS);
        const uint32_t choice = turn < ACTORS ? 0 : roll_below(&rolls, 20);
        trp_sheet *sheet = sheets[roll_below(&rolls, 2)];
        if (choice == 0) {
            assert_int_equal(trp_actor_destroy(on->scene, actors[who]), turn < ACTORS ? TRP_ERROR_DISPOSED : TRP_OK);
            trp_actor_desc desc = player_desc(sheet, NULL);
            desc.position.x = (float)who * REEL_CELL;
            assert_ok(trp_actor_create(on->scene, &desc, &actors[who]));
        } else if (choice == 1) {
            trp_sheet *replacement = unreliable_sheet(urls, &rolls);
            assert_ok(trp_sheet_replace(sheet, replacement));
            trp_sheet_release(replacement);
        } else if (choice == 2) {
            assert_drawn_as_queried(on, actors);
        } else if (choice < 6) {
            advance_by(on, roll_real(&rolls, 0, 0.2));
        } else {
            meddle(on->scene, actors[who], sheet, urls[roll_below(&rolls, 4)], &rolls);
        }
    }
    trp_sheet_release(sheets[0]);
    trp_sheet_release(sheets[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_NULL(any_sequence_of_calls_follows_the_rules),
        ON_ONE(the_frame_drawn_is_the_frame_queried_through_loads_failures_and_replacements),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
