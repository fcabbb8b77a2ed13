// What a profile costs a frame. Frames with and without one take turns, so that the machine's noise falls on both.
#include "bench/rounds.h"
#include "bench/timing.h"
#include "bench/trial.h"
#include "common/drawing.h"
#include "common/system.h"

enum { WARMUP = 10, FEWEST_ROUNDS = 9, PAIRS = 21, SECONDS = 20, HUD_LINES = 10, ZONES = 10 };

static const double MOST_COST = 1.02;

typedef struct game {
    trial world;
    trp_scene *hud;
} game;

static trp_result open_game(game *play, const trial_desc *desc) {
    TRY(open_trial(&play->world, desc));
    TRY(trp_scene_create(play->world.subject.renderer, NULL, &play->hud));
    trp_label_desc line = trp_label_desc_default();
    line.text = "Score 1234567890  Lives 3";
    for (int i = 0; i < HUD_LINES; i++) {
        line.position.y = (float)(12 * i);
        TRY(trp_label_create(play->hud, &line, NULL));
    }
    return trp_scene_wait(play->hud, INFINITY);
}

// It has two views, and zones of its own. The ring is small, since it is made anew for each frame.
static trp_result time_frame(game *play, bool is_profiled, double *seconds) {
    trp_renderer *renderer = play->world.subject.renderer;
    TRY(is_profiled ? trp_profile_start(renderer, &(trp_profile_desc){.frames = 2}) : trp_profile_stop(renderer));
    const double started = now_seconds();
    for (int i = 0; i < ZONES; i++) {
        TRY(trp_profile_begin_zone(renderer, "a part of the update"));
        TRY(trp_profile_end_zone(renderer));
    }
    const trp_view views[] = {{play->world.crowd.scene}, {play->hud}};
    TRY(trp_scene_advance(views[0].scene, WORKLOAD_FRAME_MS / 1000.0));
    TRY(trp_renderer_draw(renderer, views, COUNT_OF(views)));
    TRY(trp_renderer_finish(renderer));
    *seconds = now_seconds() - started;
    return TRP_OK;
}

static trp_result time_round(game *play, per_round *plain, per_round *ratio) {
    double times[PAIRS];
    double ratios[PAIRS];
    for (size_t pair = 0; pair < PAIRS; pair++) {
        double seconds[2];
        for (size_t turn = pair; turn < pair + 2; turn++) {
            TRY(time_frame(play, turn % 2 == 1, &seconds[turn % 2]));
        }
        times[pair] = 1000 * seconds[0];
        ratios[pair] = seconds[1] / seconds[0];
    }
    add_round(plain, summarize_times(times, PAIRS).median);
    add_round(ratio, summarize_times(ratios, PAIRS).median);
    return TRP_OK;
}

// Of the device's time for the world between two HUDs, the share that a profile gives to the world.
static trp_result find_share(const game *play, double *share) {
    trp_renderer *renderer = play->world.subject.renderer;
    const trp_view views[] = {{play->hud}, {play->world.crowd.scene}, {play->hud}};
    TRY(trp_profile_start(renderer, NULL));
    for (int i = 0; i < PAIRS; i++) {
        TRY(trp_renderer_draw(renderer, views, COUNT_OF(views)));
        TRY(trp_renderer_finish(renderer));
    }
    static trp_zone zones[PAIRS * 64];
    const size_t count = trp_profile_list_zones(renderer, zones, COUNT_OF(zones));
    double seconds[COUNT_OF(views)] = {0};
    for (size_t i = 0; i < count && i < COUNT_OF(zones); i++) {
        seconds[zones[i].view] += zones[i].kind == TRP_ZONE_VIEW ? zones[i].seconds : 0;
    }
    *share = seconds[1] / (seconds[0] + seconds[1] + seconds[2]);
    return TRP_OK;
}

static trp_result time_game(game *play, const trial_desc *desc, bool *is_cheap) {
    TRY(open_game(play, desc));
    for (int i = 0; i < WARMUP; i++) {
        TRY(time_frame(play, i % 2 == 1, &(double){0}));
    }
    per_round plain = {0};
    per_round ratios = {0};
    const double until = now_seconds() + SECONDS;
    while (plain.count < FEWEST_ROUNDS || (plain.count < MOST_ROUNDS && now_seconds() < until)) {
        TRY(time_round(play, &plain, &ratios));
    }
    double share = 0;
    TRY(find_share(play, &share));
    const interval ratio = median_of(&ratios);
    printf("%-8s %8u %9.4f %+8.2f %+8.2f %+8.2f %14.0f\n", desc->name, desc->actors, median_of(&plain).value,
           100 * (ratio.value - 1), 100 * (ratio.low - 1), 100 * (ratio.high - 1), 100 * share);
    *is_cheap &= ratio.value < MOST_COST;
    return TRP_OK;
}

static trp_result time_games(trp_renderer_desc renderer) {
    static const trial_desc games[] = {{"crowd", 1000}, {"smoke", 5000}, {"march", 20000}, {"tiles", 65536}};
    printf("%-8s %8s %9s %8s %8s %8s %14s\n", "scene", "actors", "frame ms", "cost %", "from", "to", "world's view %");
    bool is_cheap = true;
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        trial_desc desc = games[i];
        desc.renderer = renderer;
        game play = {0};
        const trp_result result = time_game(&play, &desc, &is_cheap);
        close_trial(&play.world);
        TRY(result);
    }
    return is_cheap ? TRP_OK : FAIL(TRP_ERROR_LIMIT, "a profile cost a frame 2%% or more");
}

int main(int count, char **arguments) {
    drawing_options drawing = {0};
    const option options[] = {DRAWING_OPTIONS(&drawing)};
    const usage use = {
        .command = "bench_profiling",
        .synopsis = "[OPTIONS]",
        .about = "Times frames with a profile beside frames without one. Exits 1 if it costs 2% or more.",
        .example = "bench_profiling --backend gl",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    word_list words = program_words(count, arguments);
    exit_code code = EXIT_OK;
    if (parse_options(&use, &words, &code)) {
        code = drawing_exit_code(&drawing, time_games(drawing_renderer_desc(&drawing)));
    }
    return (int)code;
}
