// Times one benchmark scene on SDL's renderer, and prints JSON with the keys of `troupe bench`.
#include "bench/timing.h"
#include "common/output.h"
#include "common/system.h"
#include "painter.h"
#include <stdlib.h>

#define TEXT_OF(value) #value
#define PROGRAM_FOR(version) "bench_sdl" TEXT_OF(version)
#define PROGRAM PROGRAM_FOR(PEER_SDL_VERSION)

typedef struct peer_settings {
    workload scene;
    run_options run;
    const char *driver;
    paint_method method;
} peer_settings;

typedef struct peer {
    population actors;
    painter painter;
    sprite *sprites;
    size_t drawn;
    double *times;
} peer;

static trp_result run_frames(peer *running, const peer_settings *settings) {
    for (uint32_t number = 0; number < settings->run.warmup + settings->run.frames; number++) {
        const double started = now_seconds();
        step_population(&running->actors, &settings->scene, number);
        running->drawn = list_sprites(&settings->scene, &running->actors, number, running->sprites);
        TRY(paint(&running->painter, running->sprites, running->drawn, running->actors.tints));
        if (number >= settings->run.warmup) {
            running->times[number - settings->run.warmup] = 1000 * (now_seconds() - started);
        }
    }
    return TRP_OK;
}

static trp_result print_result(const peer *finished, const peer_settings *settings) {
    cJSON *list = cJSON_CreateArray();
    cJSON *object = add_object(list);
    cJSON_AddStringToObject(object, "scene", settings->scene.name);
    cJSON_AddStringToObject(object, "version", finished->painter.device.version);
    cJSON_AddStringToObject(object, "backend", finished->painter.device.api);
    cJSON_AddStringToObject(object, "device", finished->painter.device.name);
    cJSON_AddNumberToObject(object, "actors", settings->scene.actors);
    cJSON_AddNumberToObject(object, "drawn", (double)finished->drawn);
    add_timing(object, "frame_ms", summarize_times(finished->times, settings->run.frames));
    return print_json(list);
}

static trp_result run_peer(peer *running, const peer_settings *settings) {
    TRY(open_painter(&running->painter, &settings->scene, settings->driver, settings->method));
    TRY(populate(&running->actors, &settings->scene));
    running->sprites = calloc(settings->scene.actors, sizeof *running->sprites);
    running->times = calloc(settings->run.frames, sizeof *running->times);
    if (running->sprites == NULL || running->times == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    TRY(run_frames(running, settings));
    if (settings->run.output != NULL) {
        TRY(save_painting(&running->painter, settings->run.output));
    }
    return print_result(running, settings);
}

static exit_code peer_command(word_list words) {
    peer_settings settings = {.run = default_run_options(), .driver = "opengl"};
    const option options[] = {
        RUN_OPTIONS(&settings.run),
        {"--renderer", "NAME", "SDL's name for it (default opengl)", .text = &settings.driver},
        {"--method", "copy|geometry", "A call for each sprite, or for each run of them", .choice = &settings.method},
    };
    const usage use = {
        .command = PROGRAM,
        .synopsis = "SCENE [OPTIONS]",
        .about = "Times a scene of `troupe bench` on SDL's renderer. With no display, set SDL_VIDEODRIVER=offscreen.",
        .example = PROGRAM " crowd --method geometry",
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
    settings.scene = *scene;
    settings.scene.actors = settings.run.actors > 0 ? settings.run.actors : scene->actors;
    peer running = {0};
    code = exit_code_of(run_peer(&running, &settings));
    free(running.times);
    free(running.sprites);
    free_population(&running.actors);
    close_painter(&running.painter);
    return code;
}

int main(int count, char **words) {
    begin_output();
    begin_json();
    return (int)end_output(peer_command(program_words(count, words)));
}
