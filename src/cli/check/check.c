// `troupe check`: whether a device draws the conformance scenes right.
#include "commands.h"

#include "check/findings.h"
#include "common/drawing.h"
#include "common/output.h"
#include "common/saving.h"
#include <stdlib.h>

enum { SEED = 1 };

typedef struct check_settings {
    drawing_options drawing;
    word_list names;
    const char *report;
    bool json;
} check_settings;

// Each scene makes renderers of its own, and all must be on the device that the verdict names.
static trp_result choose_device(trp_renderer_desc *desc, trp_device_info *device) {
    trp_renderer *renderer = NULL;
    TRY(trp_renderer_create(desc, &renderer));
    *device = *trp_renderer_device(renderer);
    trp_renderer_destroy(renderer);
    desc->backend = device->backend;
    desc->device = device->index;
    desc->has_device = true;
    return TRP_OK;
}

static trp_result run_scenes(check_settings *settings, findings *found) {
    trp_renderer_desc desc = drawing_renderer_desc(&settings->drawing);
    TRY(check_writable(settings->report));
    TRY(choose_device(&desc, &found->device));
    for (size_t i = 0; i < found->count; i++) {
        const conformance_scene *scene =
            settings->names.count > 0 ? find_conformance_scene(settings->names.items[i]) : &conformance_scenes[i];
        found->outcomes[i] = run_trial(scene, &desc, SEED, &specified_tolerance);
        found->by_status[found->outcomes[i].status]++;
        if (!settings->json) {
            print_outcome(&found->outcomes[i]);
            TRY(flush_stdout());
        }
    }
    return TRP_OK;
}

static trp_result conclude(const check_settings *settings, const findings *found) {
    if (settings->json) {
        TRY(print_findings_as_json(found));
    } else {
        print_verdict(found);
    }
    TRY(flush_stdout());
    if (settings->report != NULL) {
        TRY(save_files(&(output_file){settings->report, .print = write_findings_page, .context = found}, 1));
    }
    const size_t failed = found->by_status[TRIAL_FAILED];
    return failed == 0 ? TRP_OK
                       : FAIL(TRP_ERROR_DEVICE, "%zu of %zu scenes failed; %s shows each difference", failed,
                              found->count, settings->report != NULL ? settings->report : "--report FILE.html");
}

static trp_result check(check_settings *settings) {
    findings found = {.count = settings->names.count > 0 ? settings->names.count : conformance_scene_count};
    found.outcomes = calloc(found.count, sizeof *found.outcomes);
    if (found.outcomes == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    trp_result result = run_scenes(settings, &found);
    result = result == TRP_OK ? conclude(settings, &found) : result;
    for (size_t i = 0; i < found.count; i++) {
        destroy_evidence(&found.outcomes[i].pictures);
    }
    free(found.outcomes);
    return result;
}

static exit_code refuse_scene(const usage *use, const char *name) {
    char names[512];
    size_t length = 0;
    for (size_t i = 0; i < conformance_scene_count && length < sizeof names; i++) {
        length += (size_t)snprintf(names + length, sizeof names - length, "%s%s", i > 0 ? ", " : "",
                                   conformance_scenes[i].name);
    }
    return usage_error(use, "there is no scene \"%s\"; choose from %s", name, names);
}

exit_code check_command(word_list words) {
    check_settings settings = {.names = words};
    const option options[] = {
        {"--report", "FILE.html", "Save a page with the right, the drawn and the differing pixels",
         .text = &settings.report},
        {"--json", NULL, "Print JSON", .flag = &settings.json},
        backend_option(&settings.drawing),
        device_option(&settings.drawing),
        threads_option(&settings.drawing.renderer.threads),
        validate_option(&settings.drawing),
    };
    const usage use = {
        .command = "troupe check",
        .synopsis = "[SCENE]... [OPTIONS]",
        .about =
            "Draws conformance scenes on a device, and compares them with pictures computed on the CPU. Exits 1 if\n"
            "any differs by more than Vulkan and OpenGL allow. The default is every scene.",
        .example = "troupe check\ntroupe check ties mipmaps --backend gl --report check.html",
        .most_operands = SIZE_MAX,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    exit_code code = EXIT_OK;
    if (!parse_options(&use, &settings.names, &code)) {
        return code;
    }
    for (size_t i = 0; i < settings.names.count; i++) {
        if (find_conformance_scene(settings.names.items[i]) == NULL) {
            return refuse_scene(&use, settings.names.items[i]);
        }
    }
    return drawing_exit_code(&settings.drawing, check(&settings));
}
