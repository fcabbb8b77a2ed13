// `troupe bench`: profiles the built-in scenes, or a user's files.
#include "commands.h"

#include "bench/baseline.h"
#include "bench/plan.h"
#include "bench/results.h"
#include "common/json_file.h"
#include "common/output.h"
#include "common/saving.h"
#include "common/system.h"
#include <string.h>

static trp_result print_trace(FILE *stream, const void *all) {
    write_trace(stream, all);
    return TRP_OK;
}

static trp_result print_report(FILE *stream, const void *all) {
    write_report(stream, all);
    return TRP_OK;
}

static trp_result print_csv(FILE *stream, const void *all) {
    cJSON *results = profiles_as_json(all);
    const trp_result result = check_json_memory();
    if (result == TRP_OK) {
        write_csv(stream, results);
    }
    cJSON_Delete(results);
    return result;
}

static trp_result save_results(const bench_settings *settings, const profile_list *all) {
    const output_file files[] = {{settings->csv, .print = print_csv, .context = all},
                                 {settings->trace, .print = print_trace, .context = all},
                                 {settings->report, .print = print_report, .context = all}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        TRY(files[i].path != NULL ? save_files(&files[i], 1) : TRP_OK);
    }
    return TRP_OK;
}

// Scenes take turns, so that a busy spell of the machine costs each a round, and none all of its rounds.
static trp_result run_rounds(const bench_settings *settings, profile_list *all) {
    const bool saves =
        settings->run.output != NULL || settings->trace != NULL || settings->report != NULL || settings->csv != NULL;
    for (uint32_t round = 1; round <= all->rounds; round++) {
        for (size_t i = 0; i < all->count; i++) {
            TRY(run_round(settings, all, &all->items[i]));
            if (round == all->rounds && !settings->json) {
                print_times_row(all, i);
            }
            // Once nobody reads the table, only a file is worth the scenes that are left.
            const trp_result printed = flush_stdout();
            TRY(saves ? TRP_OK : printed);
        }
    }
    return TRP_OK;
}

static trp_result apply_gate(const bench_settings *settings, const profile_list *all) {
    size_t failures = 0;
    for (const profile *found = all->items; found < all->items + all->count; found++) {
        const interval ratio = found->compared.ratio;
        if (found->compared.fails) {
            print_line(stderr, "troupe: %s is %.1f%% slower, and at least %.1f%%", found->label,
                       percent_of(ratio.value), percent_of(ratio.low));
            failures++;
        }
    }
    return failures == 0 ? TRP_OK
                         : FAIL(TRP_ERROR_LIMIT, "%zu scene%s more than %g%% slower than in %s", failures,
                                failures == 1 ? " is" : "s are", settings->most_percent, all->baseline);
}

static trp_result profile_all(const bench_settings *settings, profile_list *all, const cJSON *baseline) {
    TRY(baseline != NULL ? match_baseline(all, baseline, isfinite(settings->most_percent)) : TRP_OK);
    TRY(run_rounds(settings, all));
    if (baseline != NULL) {
        compare_with_baseline(all, baseline, settings->most_percent);
    }
    if (settings->json) {
        TRY(print_json(profiles_as_json(all)));
    } else {
        print_other_tables(all);
    }
    // The tables are not lost if saving is interrupted. The command's end reports a failure to print them.
    (void)flush_stdout();
    TRY(save_results(settings, all));
    return apply_gate(settings, all);
}

// A slip in a name should not wait for the scenes before it.
static trp_result run_scenes(bench_settings *settings, profile_list *all) {
    TRY(plan_profiles(settings, all));
    const char *const outputs[] = {settings->run.output, settings->trace, settings->report, settings->csv};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        TRY(check_writable(outputs[i]));
    }
    cJSON *baseline = NULL;
    TRY(settings->baseline != NULL ? read_json(settings->baseline, &baseline) : TRP_OK);
    const trp_result result = profile_all(settings, all, baseline);
    cJSON_Delete(baseline);
    return result;
}

static bool share_a_file(const bench_settings *settings) {
    const char *const paths[] = {settings->run.output, settings->trace, settings->report, settings->csv,
                                 settings->baseline};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        for (size_t j = 0; j < i && paths[i] != NULL; j++) {
            if (paths[j] != NULL && is_same_destination(paths[i], paths[j])) {
                return true;
            }
        }
    }
    return false;
}

// The sweeps have left one of their values in each setting.
static const char *find_mistake(const bench_settings *settings, const sweep_list *sweeps) {
    if (settings->run.output != NULL && settings->drawing.renderer.backend == TRP_BACKEND_NULL) {
        return "--backend null draws no picture for -o to save";
    }
    if (share_a_file(settings)) {
        return "--trace, --report, --csv, --baseline and -o each need a file of their own";
    }
    if (isfinite(settings->most_percent) && settings->baseline == NULL) {
        return "--fail-over needs a --baseline";
    }
    const bool shapes_scenes = settings->names.count > 0 || settings->run.actors > 0 || settings->subject.has_filter ||
                               settings->blend != TRP_BLEND_NORMAL || is_swept(sweeps, "blend");
    if (settings->throughput && (shapes_scenes || settings->wanted_fps > 0 || settings->baseline != NULL)) {
        return "--throughput picks its scenes and sizes them to the device, so it takes no name, actors, filter, "
               "blend, --find-max or --baseline";
    }
    return NULL;
}

static exit_code check_and_run(const usage *use, bench_settings *settings) {
    profile_list all = {0};
    const char *mistake = parse_sweeps(use, &settings->sweeps, &all.sweeps) == TRP_OK
                              ? find_mistake(settings, &all.sweeps)
                              : trp_error_message();
    if (mistake != NULL) {
        return usage_error(use, "%s", mistake);
    }
    settings->times_only |= settings->throughput;
    const trp_result result = run_scenes(settings, &all);
    free_profiles(&all);
    return drawing_exit_code(&settings->drawing, result);
}

static const char about[] =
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
    "  tiles    a map of 4,096 x 4,096 in three layers, under a moving camera\n\n"
    "These each load one part:\n\n"
    "  spawn    100,000 actors, nearly all out of view, replaced in each frame\n"
    "  uploads  32 images of 1,024 x 128 written in each frame\n"
    "  sprites  500,000 sprites of 1 px\n"
    "  pixels   1,000 translucent sprites of 128 px\n"
    "  calls    2,000 sprites of 1 px, each a draw call\n\n"
    "The keys of --sweep are " SWEEP_KEYS ".";

exit_code bench_command(word_list words) {
    bench_settings settings = {
        .names = words, .run = default_run_options(), .rounds = USUAL_ROUNDS, .most_percent = INFINITY};
    option occlusion = occlusion_option(&settings.drawing);
    occlusion.given = &settings.has_occlusion;
    const option options[] = {
        RUN_OPTIONS(&settings.run),
        {"--rounds", "N", "Times to run each scene, in turn (default 11)", .whole = &settings.rounds, .least = 1,
         .most = MOST_ROUNDS},
        {"--size", "WxH", "Of the target (default 1280x720)", .size = &settings.size, .most = 16384},
        {"--sprite", "PIXELS", "In place of the side of a built-in scene's sprites", .whole = &settings.sprite,
         .least = 1, .most = WORKLOAD_LARGEST_CELL},
        {"--blend", BLEND_CHOICES, "For a built-in scene's sprites", .choice = &settings.blend},
        {"--sweep", "KEY=V1,V2", "Run with each value of an option; repeat it for every combination",
         .texts = &settings.sweeps},
        {"--throughput", NULL, "Measure the device's rates, and the cost of each filter and blend mode",
         .flag = &settings.throughput},
        {"--baseline", "OLD.json", "Compare with what --json printed before", .text = &settings.baseline},
        {"--fail-over", "PERCENT", "Exit 1 if a scene is slower by more than this, beyond the noise",
         .number = &settings.most_percent, .most = 1e6},
        {"--csv", "FILE", "Save a row for each scene and combination", .text = &settings.csv},
        {"--find-max", "FPS", "Also find the most actors that hold this rate; occlusion is off unless given",
         .number = &settings.wanted_fps, .least = 0.01, .most = 1e9},
        {"--trace", "FILE", "Save the last round's frames as a Chrome trace, which Perfetto opens",
         .text = &settings.trace},
        {"--report", "FILE.html", "Save a page of plots, with a heat map of overdraw", .text = &settings.report},
        {"--times-only", NULL, "Skip the extra frames that find what bounds a frame", .flag = &settings.times_only},
        {"--backend", "auto|vulkan|gl|cpu|null", "What draws; null times the library alone",
         .backend = &settings.drawing.renderer.backend},
        device_option(&settings.drawing),
        threads_option(&settings.drawing.renderer.threads),
        occlusion,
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
        .about = about,
        .example = "troupe bench crowd smoke --backend gl\ntroupe bench hero.json --find-max 60\n"
                   "troupe bench level.tmx --report level.html\ntroupe bench --throughput\n"
                   "troupe bench smoke --sweep sprite=8,16,32 --sweep backend=cpu,gl --csv smoke.csv\n"
                   "troupe bench --baseline main.json --fail-over 25",
        .most_operands = SIZE_MAX,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    exit_code code = EXIT_OK;
    return parse_options(&use, &settings.names, &code) ? check_and_run(&use, &settings) : code;
}
