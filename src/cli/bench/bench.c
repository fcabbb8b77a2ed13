// `troupe bench`: profiles the built-in scenes, or a user's files.
#include "commands.h"

#include "bench/results.h"
#include "common/drawing.h"
#include "common/output.h"
#include "common/saving.h"
#include "common/system.h"
#include <stdlib.h>
#include <string.h>

typedef struct bench_settings {
    word_list names; ///< None means every built-in scene.
    run_options run;
    subject_options subject;
    drawing_options drawing;
    double wanted_fps;
    const char *trace, *report;
    bool times_only, json;
} bench_settings;

/// Null after the last.
static const char *name_at(const bench_settings *settings, size_t index) {
    if (settings->names.count > 0) {
        return index < settings->names.count ? settings->names.items[index] : NULL;
    }
    return workload_at(index) != NULL ? workload_at(index)->name : NULL;
}

static trp_result check_file(const bench_settings *settings, const subject *opened) {
    const char *const outputs[] = {settings->run.output, settings->trace, settings->report};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        TRY(outputs[i] != NULL ? check_not_input(opened, outputs[i]) : TRP_OK);
    }
    return settings->wanted_fps > 0 ? check_not_scene(opened, "--find-max") : TRP_OK;
}

static trp_result save_frame(trp_scene *scene, const char *path) {
    trp_picture picture;
    TRY(trp_scene_capture(scene, (trp_size){0}, &picture));
    const trp_result result = save_picture(&picture, path);
    trp_picture_destroy(&picture);
    return result;
}

static trp_result time_scene(const bench_settings *settings, const trial_desc *desc, trial *opened, profile *found) {
    TRY(open_trial(opened, desc));
    TRY(opened->subject.file != NULL ? check_file(settings, &opened->subject) : TRP_OK);
    found->scales_by_pixels = opened->subject.world != NULL || opened->workload.drive == DRIVE_TILES;
    if (opened->workload.drive == DRIVE_TILES && settings->wanted_fps > 0) {
        return FAIL(TRP_ERROR_ARGUMENT, "--find-max is for actors, and a frame of tiles costs the same on any map");
    }
    TRY(measure_trial(opened, desc->name, &settings->run, &found->measured));
    return count_overdraw(opened->crowd.scene, opened->size, &found->shaded);
}

static trp_result profile_scene(bench_settings *settings, profile *found, const char *picture) {
    trial_desc desc = {found->name, settings->run.actors, .subject = settings->subject,
                       .renderer = drawing_renderer_desc(&settings->drawing)};
    trial opened = {0};
    trp_result result = time_scene(settings, &desc, &opened, found);
    if (result == TRP_OK && picture != NULL) {
        result = save_frame(opened.crowd.scene, picture);
    }
    close_trial(&opened);
    TRY(result);
    desc.subject.quiet = true;
    TRY(settings->times_only ? TRP_OK : diagnose(found, &desc));
    TRY(settings->wanted_fps > 0 ? find_most_actors(found, &desc, &settings->run) : TRP_OK);
    return settings->report != NULL ? measure_scaling(found, &desc, &settings->run) : TRP_OK;
}

static trp_result print_trace(FILE *stream, const void *all) {
    write_trace(stream, *(const profile_list *)all);
    return TRP_OK;
}

static trp_result print_report(FILE *stream, const void *all) {
    write_report(stream, *(const profile_list *)all);
    return TRP_OK;
}

static trp_result save_results(const bench_settings *settings, const profile_list *all) {
    const output_file trace = {settings->trace, .print = print_trace, .context = all};
    const output_file report = {settings->report, .print = print_report, .context = all};
    TRY(trace.path != NULL ? save_files(&trace, 1) : TRP_OK);
    return report.path != NULL ? save_files(&report, 1) : TRP_OK;
}

static trp_result profile_all(bench_settings *settings, profile_list all) {
    const bool saves = settings->run.output != NULL || settings->trace != NULL || settings->report != NULL;
    for (size_t i = 0; i < all.count; i++) {
        TRY(profile_scene(settings, &all.items[i], i + 1 == all.count ? settings->run.output : NULL));
        if (!settings->json) {
            print_times_row(all, i, &settings->run);
        }
        // Once nobody reads the table, only a file is worth the scenes that are left.
        const trp_result printed = flush_stdout();
        TRY(saves ? TRP_OK : printed);
    }
    if (settings->json) {
        TRY(print_profiles_as_json(all));
    } else {
        print_other_tables(all);
    }
    // The tables are not lost if saving is interrupted. The command's end reports a failure to print them.
    (void)flush_stdout();
    return save_results(settings, &all);
}

// A slip in the last name should not wait for the scenes before it.
static trp_result check_names(word_list names) {
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (find_workload(name) == NULL && strchr(name, ':') == NULL && status_of(name).kind == KIND_ABSENT) {
            return FAIL(TRP_ERROR_NOT_FOUND, "%s: no such file or scene; `troupe bench --help` lists the scenes", name);
        }
    }
    return TRP_OK;
}

static trp_result run_scenes(bench_settings *settings) {
    TRY(check_names(settings->names));
    TRY(check_writable(settings->run.output));
    TRY(check_writable(settings->trace));
    TRY(check_writable(settings->report));
    profile_list all = {.count = 1};
    while (name_at(settings, all.count) != NULL) {
        all.count++;
    }
    all.items = calloc(all.count, sizeof *all.items);
    if (all.items == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    for (size_t i = 0; i < all.count; i++) {
        all.items[i] = (profile){name_at(settings, i), .ordering = settings->drawing.renderer.ordering,
                                 .wanted_fps = settings->wanted_fps};
    }
    const trp_result result = profile_all(settings, all);
    for (size_t i = 0; i < all.count; i++) {
        free_measurement(&all.items[i].measured);
        free(all.items[i].shaded.means);
    }
    free(all.items);
    return result;
}

static bool same_path(const char *first, const char *second) {
    return first != NULL && second != NULL && strcmp(first, second) == 0;
}

exit_code bench_command(word_list words) {
    bench_settings settings = {.names = words, .run = default_run_options()};
    const option options[] = {
        RUN_OPTIONS(&settings.run),
        {"--find-max", "FPS", "Also find the most actors that hold this frame rate", .number = &settings.wanted_fps,
         .least = 0.01, .most = 1e9},
        {"--trace", "FILE", "Save the timed frames as a Chrome trace, which Perfetto opens", .text = &settings.trace},
        {"--report", "FILE.html", "Save a page of plots, with a heat map of overdraw", .text = &settings.report},
        {"--times-only", NULL, "Skip the extra frames that find what bounds a frame", .flag = &settings.times_only},
        {"--backend", "auto|vulkan|gl|cpu|null", "What draws; null times the library alone",
         .backend = &settings.drawing.renderer.backend},
        device_option(&settings.drawing),
        threads_option(&settings.drawing.renderer.threads),
        occlusion_option(&settings.drawing),
        ordering_option(&settings.drawing),
        variants_option(&settings.drawing),
        validate_option(&settings.drawing),
        filter_option(&settings.subject),
        SUBJECT_OPTIONS(&settings.subject),
        network_option(&settings.drawing.renderer.io),
        {"--json", NULL, "Print JSON", .flag = &settings.json},
    };
    const usage use = {
        .command = "troupe bench",
        .synopsis = "[SCENE or FILE]... [OPTIONS]",
        .about =
            "Times frames off screen, and shows where the time goes. A scene file is drawn as it is, and a sheet as\n"
            "a moving crowd of 50,000. The default is the built-in scenes from crowd to churn:\n\n"
            "  crowd    50,000 solid sprites of 32 px, with heavy overdraw\n"
            "  smoke    20,000 translucent sprites of 32 px\n"
            "  swarm    200,000 sprites of 4 px\n"
            "  mixed    20,000 sprites of 16 px, from 16 images in turn\n"
            "  world    1,000,000 sprites of 16 px over 100 screens, with a moving view\n"
            "  army     100,000 sprites of 16 px, sorted by y\n"
            "  idle     1,000,000 animated sprites of 4 px that stand still\n"
            "  churn    army, of which 1% move and 0.1% are replaced in each frame\n"
            "  spin     20,000 smoothed sprites of 32 px, each scaled and turning\n"
            "  bullets  1,000,000 sprites of 4 px that fly, fade and expire; 8,000 are born in each frame\n"
            "  sparks   1,000,000 particles of 4 px from 1,000 emitters\n"
            "  march    army, moving by itself\n"
            "  tiles    a map of 4,096 x 4,096 in three layers, under a moving camera",
        .example = "troupe bench crowd smoke --backend gl\ntroupe bench hero.json --find-max 60\n"
                   "troupe bench level.tmx --report level.html",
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
    if (same_path(settings.trace, settings.report) || same_path(settings.trace, settings.run.output) ||
        same_path(settings.report, settings.run.output)) {
        return usage_error(&use, "--trace, --report and -o each need a file of their own");
    }
    return drawing_exit_code(&settings.drawing, run_scenes(&settings));
}
