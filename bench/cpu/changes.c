// A frame in which one thing changes or is asked about, in large scenes of each kind, over a frame that moves all.
#include "findings.h"
#include "game.h"

#include <math.h>

enum { FRAMES_PER_RUN = 10, MOST_HITS = 64 };

static const double LARGEST_SHARE = 0.05;

/// One frame's change. Each is made to another actor of the crowd, whose memory is not in the processor's cache.
typedef struct turn {
    game *in;
    trp_scene *scene;
    uint32_t number; ///< Counts up over all changes.
    bool odd;
    trp_actor *actor;
    trp_vec2 position; ///< That actor's.
    trp_vec2 point;    ///< On screen.
} turn;

static trp_result change_nothing(turn now) {
    (void)now;
    return TRP_OK;
}

static trp_result move_hero(turn now) {
    return trp_actor_set_position(now.scene, now.in->hero, now.point);
}

static trp_result move_one(turn now) {
    return trp_actor_set_position(now.scene, *now.actor, (trp_vec2){now.position.x + 1, now.position.y + 2});
}

static trp_vec2 place_in_view(turn now) {
    trp_vec2 place = now.point;
    trp_view_to_world(&now.in->views[0], (trp_layer){0}, now.point, &place);
    return place;
}

static trp_result teleport_one(turn now) {
    return trp_actor_set_position(now.scene, *now.actor, place_in_view(now));
}

static trp_result replace_icon(turn now) {
    trp_actor_desc desc = trp_actor_desc_default();
    desc.sheet = now.in->hud_sheets[0];
    desc.layer = now.in->hud_layer;
    TRY(trp_actor_destroy(now.scene, now.in->icon));
    return trp_actor_create(now.scene, &desc, &now.in->icon);
}

static trp_result spawn(turn now) {
    trp_actor_info like;
    TRY(trp_actor_get_info(now.scene, *now.actor, &like));
    trp_actor_desc desc = trp_actor_desc_default();
    desc.sheet = now.in->crowd.sheet;
    desc.layer = like.layer;
    desc.position = place_in_view(now);
    return trp_actor_create(now.scene, &desc, NULL);
}

static trp_result destroy(turn now) {
    return trp_actor_destroy(now.scene, *now.actor);
}

static trp_result hide(turn now) {
    return trp_actor_set_visible(now.scene, *now.actor, false);
}

static trp_result set_depth(turn now) {
    return trp_actor_set_depth(now.scene, *now.actor, now.point.x - WORKLOAD_WIDTH / 2.0F);
}

static trp_result multiply(turn now) {
    return trp_actor_set_blend(now.scene, now.in->crowd.actors[0], now.odd ? TRP_BLEND_MULTIPLY : TRP_BLEND_SCREEN);
}

static trp_result set_layer(turn now) {
    return trp_actor_set_layer(now.scene, *now.actor, now.in->hero_layer);
}

static trp_result set_shape(turn now) {
    TRY(trp_actor_set_rotation(now.scene, *now.actor, 1));
    TRY(trp_actor_set_scale(now.scene, *now.actor, (trp_vec2){-1, 1}));
    TRY(trp_actor_set_size(now.scene, *now.actor, (trp_vec2){3, 4}, TRP_FIT_CONTAIN));
    TRY(trp_actor_set_pivot(now.scene, *now.actor, &(trp_vec2){0.5F, 1}));
    return trp_actor_set_matrix(now.scene, *now.actor, (trp_matrix){1, 0.5F, 0, 1, now.position.x, now.position.y});
}

static trp_result set_look(turn now) {
    TRY(trp_actor_set_tint(now.scene, *now.actor, (trp_rgb){1, 2, 3}));
    TRY(trp_actor_set_added(now.scene, *now.actor, (trp_rgb){3, 2, 1}));
    TRY(trp_actor_set_opacity(now.scene, *now.actor, 0.5F));
    TRY(trp_actor_set_filter(now.scene, *now.actor, TRP_FILTER_LINEAR));
    return trp_actor_set_user_data(now.scene, *now.actor, now.number);
}

static trp_result control_clip(turn now) {
    TRY(trp_actor_play_with(now.scene, *now.actor, &(trp_play_desc){.restart = true, .looping = TRP_LOOPING_ONCE}));
    TRY(trp_actor_seek(now.scene, *now.actor, 0.5));
    TRY(trp_actor_set_speed(now.scene, *now.actor, 2));
    TRY(trp_actor_set_markers_enabled(now.scene, *now.actor, true));
    TRY(trp_actor_set_animation_enabled(now.scene, *now.actor, now.odd));
    TRY(trp_actor_pause(now.scene, *now.actor));
    return trp_actor_resume(now.scene, *now.actor);
}

static trp_result set_source(turn now) {
    TRY(trp_actor_stop(now.scene, *now.actor));
    TRY(trp_actor_remove_animation(now.scene, *now.actor));
    return trp_actor_set_source(now.scene, *now.actor, &(trp_source){.sheet = now.in->crowd.sheet, .index = 3});
}

static trp_result show_new_image(turn now) {
    char url[32];
    snprintf(url, sizeof url, "bench:/new/%u", now.number);
    static const uint8_t white[4] = {255, 255, 255, 255};
    trp_source source = {0};
    TRY(trp_image_acquire(now.in->crowd.renderer, &(trp_image_desc){.url = url, .pixels = {white, 1, 1}},
                          &source.image));
    TRY(trp_actor_set_source(now.scene, now.in->hero, &source));
    TRY(trp_scene_wait(now.scene, INFINITY));
    return trp_image_release(now.in->crowd.renderer, source.image);
}

static trp_result update_image(turn now) {
    const uint8_t pixel[4] = {255, 255, 255, now.odd ? 255 : 0};
    const int32_t place = (int32_t)(now.number / 2 % GAME_IMAGE_SIDE);
    return trp_image_update(now.in->crowd.renderer, now.in->canvas, (trp_point){place, place},
                            &(trp_pixels){pixel, 1, 1});
}

static trp_result replace_sheet(turn now) {
    return trp_sheet_replace(now.in->hud_sheets[0], now.in->hud_sheets[1 + now.odd]);
}

// It is among the crowd, and grows and shrinks.
static trp_result set_label(turn now) {
    char text[32];
    snprintf(text, sizeof text, "%0*u", (int)(1 + now.number / 8 % 20), now.number % 10);
    trp_label_desc desc = trp_label_desc_default();
    desc.text = text;
    desc.position = place_in_view(now);
    return trp_label_set(now.scene, now.in->label, &desc);
}

static trp_result set_panel(turn now) {
    trp_panel_desc desc;
    TRY(trp_panel_get(now.scene, now.in->panel, &desc));
    desc.size = now.point;
    return trp_panel_set(now.scene, now.in->panel, &desc);
}

static trp_result submit_one(turn now) {
    trp_sprite sprite = trp_sprite_default();
    sprite.source.sheet = now.in->crowd.sheet;
    sprite.position = place_in_view(now);
    return trp_scene_submit(now.scene, &sprite, 0, 1);
}

static trp_result pan(turn now) {
    now.in->cameras[0].position.x += now.number / 8 % 2 == 0 ? 4 : -4;
    return TRP_OK;
}

static trp_result fade_crowd(turn now) {
    trp_layer_desc desc;
    TRY(trp_layer_get(now.scene, (trp_layer){0}, &desc));
    desc.opacity = now.odd ? 1 : 0.5F;
    desc.offset.y = now.odd;
    return trp_layer_set(now.scene, (trp_layer){0}, &desc);
}

static trp_result set_hero_layer(turn now) {
    trp_layer_desc desc;
    TRY(trp_layer_get(now.scene, now.in->hero_layer, &desc));
    desc.visible = now.odd;
    desc.y_sorted = now.odd;
    desc.time_scale = now.odd ? 1 : 0.5F;
    return trp_layer_set(now.scene, now.in->hero_layer, &desc);
}

static trp_result reorder_hud(turn now) {
    trp_layer_desc desc;
    TRY(trp_layer_get(now.scene, now.in->hud_layer, &desc));
    desc.order = -desc.order;
    return trp_layer_set(now.scene, now.in->hud_layer, &desc);
}

static trp_result pick(turn now) {
    return trp_view_pick(&now.in->views[0], now.point, TRP_PICK_PIXEL, &(trp_hit){0});
}

static trp_result pick_box(turn now) {
    trp_hit hits[MOST_HITS];
    return trp_view_pick_all(&now.in->views[0], (trp_box){now.point.x, now.point.y, 2, 2}, hits, MOST_HITS,
                             &(size_t){0});
}

static trp_result ask(turn now) {
    TRY(trp_actor_get_info(now.scene, *now.actor, &(trp_actor_info){0}));
    TRY(trp_actor_get_frame(now.scene, *now.actor, &(trp_frame_info){0}));
    TRY(trp_actor_get_playback(now.scene, *now.actor, &(trp_playback_info){0}));
    TRY(trp_image_get_info(now.in->crowd.renderer, now.in->canvas, &(trp_image_info){0}));
    trp_scene_progress(now.scene);
    trp_renderer_cache_stats(now.in->crowd.renderer);
    return trp_view_to_screen(&now.in->views[0], (trp_layer){0}, now.position, &(trp_vec2){0});
}

// Each finds the scene as those before it have left it.
static const struct {
    const char *name;
    trp_result (*make)(turn now);
} changes[] = {
    {"the hero moves", move_hero},
    {"one of the crowd moves", move_one},
    {"  or jumps into view", teleport_one},
    {"a HUD actor is replaced", replace_icon},
    {"one is spawned", spawn},
    {"  destroyed", destroy},
    {"  hidden", hide},
    {"one depth changes", set_depth},
    {"one blend mode changes", multiply},
    {"nothing changes, but one multiplies", change_nothing},
    {"one changes layer", set_layer},
    {"  shape, in five calls", set_shape},
    {"  look, in five calls", set_look},
    {"  playback, in seven calls", control_clip},
    {"  source", set_source},
    {"a new image arrives", show_new_image},
    {"one pixel of 4096 x 4096 changes", update_image},
    {"the HUD's sheet is replaced", replace_sheet},
    {"a label changes", set_label},
    {"a panel changes", set_panel},
    {"one sprite is submitted", submit_one},
    {"the camera pans", pan},
    {"the crowd's layer fades and shifts", fade_crowd},
    {"the hero's layer changes", set_hero_layer},
    {"the HUD's layer changes order", reorder_hud},
    {"a pixel is picked", pick},
    {"a small box is picked", pick_box},
    {"seven other queries", ask},
};

enum { CHANGE_COUNT = COUNT_OF(changes) };

static turn turn_of(game *in, uint32_t number) {
    const population *all = &in->crowd.population;
    // A prime, so no actor comes twice.
    const uint32_t chosen = 1 + (uint32_t)(number * (uint64_t)15485863 % (all->count - 1));
    const trp_box viewport = in->views[0].viewport;
    const trp_vec2 point = {(float)(chosen % (uint32_t)viewport.width),
                            (float)(chosen % 9973 % (uint32_t)viewport.height)};
    return (turn){in,   in->crowd.scene, number, number % 2 != 0, &in->crowd.actors[chosen], all->positions[chosen],
                  point};
}

static trp_result time_move(const suite *bench, field *plain, double *milliseconds) {
    series times = {0};
    for (uint32_t run = 0; run < bench->runs; run++) {
        move_population(&plain->population);
        const double started = read_clock(bench);
        TRY(move_field(plain));
        add_lap(&times, bench, started);
    }
    *milliseconds = median_of(&times);
    return TRP_OK;
}

/// Frames of one kind of scene, each over a frame that moves all.
typedef struct shares {
    double medians[CHANGE_COUNT];
    double mean, worst;
} shares;

static trp_result time_changes(suite *bench, game *in, shares *found) {
    double moving_all = 0;
    TRY(time_move(bench, &bench->fields[0], &moving_all));
    TRY(draw_game(in));
    const uint32_t most = (bench->actors - 1) / CHANGE_COUNT;
    const uint32_t frames = (uint32_t)fmin(fmin(bench->runs * FRAMES_PER_RUN, MOST_RUNS), most);
    for (uint32_t change = 0; change < CHANGE_COUNT; change++) {
        series times = {0};
        for (uint32_t frame = 0; frame < frames; frame++) {
            const turn now = turn_of(in, change * frames + frame);
            const double started = read_clock(bench);
            TRY(changes[change].make(now));
            TRY(draw_game(in));
            add_lap(&times, bench, started);
            found->mean += times.values[frame] / moving_all / frames / CHANGE_COUNT;
            found->worst = fmax(found->worst, times.values[frame] / moving_all);
        }
        found->medians[change] = median_of(&times) / moving_all;
    }
    return TRP_OK;
}

static void print_shares(suite *bench, const shares found[GAME_KINDS]) {
    printf("\n%-40s", "a frame in which, over moving all");
    for (game_kind kind = 0; kind < GAME_KINDS; kind++) {
        printf("%10s", game_kind_name(kind));
    }
    for (size_t change = 0; change < CHANGE_COUNT; change++) {
        bool met = true;
        printf("\n%-40s", changes[change].name);
        for (game_kind kind = 0; kind < GAME_KINDS; kind++) {
            printf("%10.3f", found[kind].medians[change]);
            met &= found[kind].medians[change] <= LARGEST_SHARE;
        }
        printf(" %8.3g  %s", LARGEST_SHARE, met ? "met" : "MISSED");
        bench->missed += !met;
    }
    for (int worst = 0; worst < 2; worst++) {
        printf("\n%-40s", worst ? "the worst of all those frames" : "the mean of all those frames");
        for (game_kind kind = 0; kind < GAME_KINDS; kind++) {
            printf("%10.3f", worst ? found[kind].worst : found[kind].mean);
        }
    }
    puts("\n");
}

trp_result measure_changes(suite *bench) {
    TRY(prepare_field(&bench->fields[0], (field_desc){bench->actors}));
    shares found[GAME_KINDS] = {0};
    for (game_kind kind = 0; kind < GAME_KINDS; kind++) {
        game in = {0};
        trp_result result = open_game(&in, kind, bench->actors);
        result = result == TRP_OK ? time_changes(bench, &in, &found[kind]) : result;
        close_game(&in);
        TRY(result);
    }
    print_shares(bench, found);
    return TRP_OK;
}
