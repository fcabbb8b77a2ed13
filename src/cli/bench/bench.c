// `troupe bench`: times the built-in scenes, or a user's sheet as a crowd.
#include "commands.h"

#include "bench/measure.h"
#include "common/drawing.h"
#include <string.h>
#include <unistd.h>

enum { NAME_COLUMN = 8 };

typedef struct bench_settings {
    word_list names; ///< None means every built-in scene.
    run_options run;
    subject_options subject;
    drawing_options drawing;
    bool json;
} bench_settings;

/// Null after the last.
static const char *name_at(const bench_settings *settings, size_t index) {
    if (settings->names.count > 0) {
        return index < settings->names.count ? settings->names.items[index] : NULL;
    }
    return workload_at(index) != NULL ? workload_at(index)->name : NULL;
}

static int name_column(const bench_settings *settings) {
    size_t width = NAME_COLUMN;
    for (size_t i = 0; name_at(settings, i) != NULL; i++) {
        const size_t length = strlen(name_at(settings, i));
        width = length > width ? length : width;
    }
    return (int)width;
}

static void print_heading(const bench_settings *settings, const trp_device_info *device) {
    printf("%s on ", trp_backend_name(device->backend));
    print_device(device);
    printf(", %d x %d, %u frames after %u to warm up\n\n", WORKLOAD_WIDTH, WORKLOAD_HEIGHT, settings->run.frames,
           settings->run.warmup);
    printf("%-*s %8s %8s %5s %9s %9s %9s %8s %8s %9s\n", name_column(settings), "scene", "actors", "drawn", "calls",
           "frame ms", "p95", "max", "cpu ms", "gpu ms", "upload kB");
}

static void print_row(const bench_settings *settings, const measurement *measured) {
    const trp_frame_stats *stats = &measured->typical.frame;
    print_text(stdout, "%-*s", name_column(settings), measured->name);
    printf(" %8zu %8zu %5zu %9.3f %9.3f %9.3f %8.3f", stats->actors, stats->drawn, stats->draw_calls,
           measured->frame.median, measured->frame.p95, measured->frame.max, measured->cpu.median);
    if (measured->has_gpu) {
        printf(" %8.3f", measured->gpu.median);
    } else {
        printf(" %8s", "-");
    }
    printf(" %9.1f\n", (double)stats->upload_bytes / 1000);
    fflush(stdout);
}

static void add_measurement(cJSON *list, const measurement *measured) {
    cJSON *object = add_object(list);
    cJSON_AddStringToObject(object, "scene", measured->name);
    add_statistics(object, &measured->typical);
    add_timing(object, "frame_ms", measured->frame);
    add_timing(object, "cpu_ms", measured->cpu);
    if (measured->has_gpu) {
        add_timing(object, "gpu_ms", measured->gpu);
    } else {
        cJSON_AddNullToObject(object, "gpu_ms");
    }
}

static trp_result run_scene(bench_settings *settings, size_t index, trial *opened, cJSON *list) {
    const trial_desc desc = {name_at(settings, index), settings->run.actors, settings->subject,
                             drawing_renderer_desc(&settings->drawing)};
    run_options run = settings->run;
    run.output = name_at(settings, index + 1) == NULL ? run.output : NULL;
    measurement measured;
    TRY(open_trial(opened, &desc));
    TRY(measure_trial(opened, desc.name, &run, &measured));
    add_measurement(list, &measured);
    if (!settings->json) {
        if (index == 0) {
            print_heading(settings, &measured.typical.device);
        }
        print_row(settings, &measured);
    }
    return TRP_OK;
}

// A slip in the last name should not wait for the scenes before it.
static trp_result check_names(word_list names) {
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (find_workload(name) == NULL && strchr(name, ':') == NULL && access(name, F_OK) != 0) {
            return FAIL(TRP_ERROR_NOT_FOUND, "%s: no such file or scene; `troupe bench --help` lists the scenes", name);
        }
    }
    return TRP_OK;
}

static exit_code run_scenes(bench_settings *settings) {
    exit_code code = exit_code_of(check_names(settings->names));
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; code == EXIT_OK && name_at(settings, i) != NULL; i++) {
        trial opened = {0};
        code = exit_code_of(run_scene(settings, i, &opened, list));
        close_trial(&opened);
    }
    if (code == EXIT_OK && settings->json) {
        return drawing_exit_code(&settings->drawing, print_json(list));
    }
    cJSON_Delete(list);
    return code == EXIT_OK ? drawing_exit_code(&settings->drawing, TRP_OK) : code;
}

exit_code bench_command(word_list words) {
    bench_settings settings = {.names = words, .run = default_run_options()};
    const option options[] = {
        RUN_OPTIONS(&settings.run),
        {"--backend", "auto|vulkan|gl|null", "The graphics API; null times the library alone",
         .choice = &settings.drawing.renderer.backend},
        device_option(&settings.drawing),
        occlusion_option(&settings.drawing),
        validate_option(&settings.drawing),
        SUBJECT_OPTIONS(&settings.subject),
        network_option(&settings.drawing.renderer.io),
        {"--json", NULL, "Print JSON", .flag = &settings.json},
    };
    const usage use = {
        .command = "troupe bench",
        .synopsis = "[SCENE or FILE]... [OPTIONS]",
        .about = "Times frames off screen. A FILE is drawn as a moving crowd of 50,000. The default is every scene:\n\n"
                 "  crowd  50,000 solid sprites of 32 px, with heavy overdraw\n"
                 "  smoke  20,000 translucent sprites of 32 px\n"
                 "  swarm  200,000 sprites of 4 px\n"
                 "  mixed  20,000 sprites of 16 px, from 16 images in turn\n"
                 "  world  1,000,000 sprites of 16 px over 100 screens, with a moving view\n"
                 "  army   100,000 sprites of 16 px, sorted by y\n"
                 "  idle   1,000,000 animated sprites of 4 px that stand still",
        .example = "troupe bench crowd smoke --backend gl\ntroupe bench hero.json --actors 20000 --json",
        .most_operands = SIZE_MAX,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    exit_code code = EXIT_OK;
    if (!parse_options(&use, &settings.names, &code)) {
        return code;
    }
    if (settings.run.output != NULL && settings.drawing.renderer.backend == TRP_BACKEND_NULL) {
        return usage_error(&use, "--backend null draws no picture for -o to save");
    }
    return run_scenes(&settings);
}
