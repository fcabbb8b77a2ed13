// Times one benchmark scene on a peer, and prints JSON with the keys of `troupe bench`.
#include "peer.h"

#include "base/os.h"
#include "base/workers.h"
#include "bench/timing.h"
#include "common/output.h"
#include "common/saving.h"
#include <stdatomic.h>
#include <stdlib.h>

typedef struct peer_settings {
    workload scene;
    run_options run;
    painter_desc painter;
} peer_settings;

typedef struct peer {
    population actors;
    painter *painter;
    painter_info info;
    trp_workers *workers;
    sprite *sprites;
    painting frame;
    atomic_bool failed;
    double *times;
} peer;

static void paint_slice(void *context, uint32_t slice, uint32_t worker) {
    (void)worker;
    peer *running = context;
    if (paint(running->painter, slice, &running->frame) != TRP_OK) {
        print_line(stderr, "%s: %s", peer_program, trp_error_message());
        running->failed = true;
    }
}

static trp_result run_frames(peer *running, const peer_settings *settings) {
    for (uint32_t number = 0; number < settings->run.warmup + settings->run.frames && !running->failed; number++) {
        const double started = trp_os_seconds();
        step_population(&running->actors, &settings->scene, number);
        const size_t count = list_sprites(&settings->scene, &running->actors, number, running->sprites);
        running->frame = (painting){running->sprites, count, &running->actors};
        trp_workers_run(running->workers, running->info.slices, paint_slice, running);
        if (number >= settings->run.warmup) {
            running->times[number - settings->run.warmup] = 1000 * (trp_os_seconds() - started);
        }
    }
    return running->failed ? FAIL(TRP_ERROR_DEVICE, "a frame was not drawn") : TRP_OK;
}

static trp_result save_painting(const peer *finished, const char *path) {
    trp_picture picture = {WORKLOAD_WIDTH, WORKLOAD_HEIGHT, calloc((size_t)WORKLOAD_WIDTH * WORKLOAD_HEIGHT, 4)};
    trp_result result = picture.rgba != NULL ? TRP_OK : FAIL_OUT_OF_MEMORY();
    for (uint32_t slice = 0; slice < finished->info.slices && result == TRP_OK; slice++) {
        result = read_slice(finished->painter, slice, &finished->frame, &picture);
    }
    result = result == TRP_OK ? save_picture(&picture, path) : result;
    trp_picture_destroy(&picture);
    return result;
}

static trp_result print_result(const peer *finished, const peer_settings *settings) {
    cJSON *list = cJSON_CreateArray();
    cJSON *object = add_object(list);
    cJSON_AddStringToObject(object, "scene", settings->scene.name);
    cJSON_AddStringToObject(object, "version", finished->info.version);
    cJSON_AddStringToObject(object, "backend", finished->info.api);
    cJSON_AddStringToObject(object, "device", finished->info.device);
    cJSON_AddNumberToObject(object, "actors", settings->scene.actors);
    cJSON_AddNumberToObject(object, "drawn", (double)finished->frame.count);
    add_timing(object, "frame_ms", summarize_times(finished->times, settings->run.frames));
    return print_json(list);
}

static trp_result run_peer(peer *running, const peer_settings *settings) {
    TRY(open_painter(&settings->painter, &running->painter, &running->info));
    TRY(trp_workers_create(&(trp_allocator){0}, (trp_jobs){0}, running->info.slices, &running->workers));
    TRY(populate(&running->actors, &settings->scene));
    running->sprites = calloc(settings->scene.actors, sizeof *running->sprites);
    running->times = calloc(settings->run.frames, sizeof *running->times);
    if (running->sprites == NULL || running->times == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    TRY(run_frames(running, settings));
    if (settings->run.output != NULL) {
        TRY(save_painting(running, settings->run.output));
    }
    return print_result(running, settings);
}

static exit_code peer_command(word_list words) {
    peer_settings settings = {.run = default_run_options(), .painter = {&settings.scene, .threads = 1}};
    const option options[] = {
        RUN_OPTIONS(&settings.run),
        {"--renderer", "NAME", "SDL's name for it (default opengl)", .text = &settings.painter.driver},
        {"--method", "copy|geometry", "A call to SDL for each sprite, or for each run of them",
         .choice = &settings.painter.method},
        {"--threads", "N", "For pixman and SDL's software renderer (default 1)", .whole = &settings.painter.threads,
         .least = 1, .most = TRP_MAX_THREADS},
    };
    const usage use = {
        .command = peer_program,
        .synopsis = "SCENE [OPTIONS]",
        .about = "Times a scene of `troupe bench` on a peer. With no display, SDL needs SDL_VIDEODRIVER=offscreen.",
        .example = "bench_sdl2 crowd --method geometry\nbench_pixman smoke --threads 2",
        .operand = "SCENE",
        .least_operands = 1,
        .most_operands = 1,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    exit_code code = EXIT_OK;
    if (!parse_options(&use, &words, &code)) {
        return code;
    }
    const workload *scene = find_workload(words.items[0]);
    if (scene == NULL) {
        return usage_error(&use, "there is no scene \"%s\"", words.items[0]);
    }
    if (scene->drive != DRIVE_HOST) {
        return usage_error(&use, "%s moves by itself, so only `troupe bench` runs it", scene->name);
    }
    settings.scene = *scene;
    settings.scene.actors = settings.run.actors > 0 ? settings.run.actors : scene->actors;
    peer running = {0};
    code = exit_code_of(run_peer(&running, &settings));
    free(running.times);
    free(running.sprites);
    free_population(&running.actors);
    trp_workers_destroy(running.workers);
    close_painter(running.painter);
    return code;
}

int main(int count, char **words) {
    begin_output();
    begin_json();
    return (int)end_output(peer_command(program_words(count, words)));
}
