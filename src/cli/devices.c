// `troupe devices`: what can draw, and why a backend cannot.
#include "commands.h"

#include "common/statistics.h"

enum { MOST_DEVICES = 32, REASON_SIZE = 1024 };

typedef struct backend_survey {
    trp_backend backend;
    trp_device_info devices[MOST_DEVICES];
    size_t count;
    char reason[REASON_SIZE]; ///< Why there is no device.
} backend_survey;

static void survey_backend(backend_survey *survey) {
    if (trp_backend_list_devices(survey->backend, survey->devices, MOST_DEVICES, &survey->count) != TRP_OK) {
        survey->count = 0;
        snprintf(survey->reason, sizeof survey->reason, "%s", trp_error_message());
    }
    survey->count = survey->count < MOST_DEVICES ? survey->count : MOST_DEVICES;
}

static void print_survey(const backend_survey *survey) {
    const char *name = trp_backend_name(survey->backend);
    if (survey->count == 0) {
        print_line(stdout, "%-7s -  not usable: %s", name, survey->reason);
    }
    for (size_t i = 0; i < survey->count; i++) {
        printf("%-7s %u  ", name, survey->devices[i].index);
        print_device(&survey->devices[i]);
        printf(", images up to %d px\n", survey->devices[i].max_image_side);
    }
}

static void add_survey(cJSON *devices, cJSON *unusable, const backend_survey *survey) {
    const char *name = trp_backend_name(survey->backend);
    if (survey->count == 0) {
        cJSON *entry = add_object(unusable);
        cJSON_AddStringToObject(entry, "backend", name);
        cJSON_AddStringToObject(entry, "reason", survey->reason);
    }
    for (size_t i = 0; i < survey->count; i++) {
        const trp_device_info *device = &survey->devices[i];
        cJSON *entry = add_object(devices);
        cJSON_AddStringToObject(entry, "backend", name);
        cJSON_AddNumberToObject(entry, "index", device->index);
        cJSON_AddStringToObject(entry, "name", device->name);
        cJSON_AddBoolToObject(entry, "software", device->software);
        cJSON_AddNumberToObject(entry, "max_image_side", device->max_image_side);
    }
}

static trp_result list_devices(bool json) {
    backend_survey surveys[] = {{TRP_BACKEND_VULKAN}, {TRP_BACKEND_GL}, {TRP_BACKEND_CPU}};
    cJSON *root = json ? cJSON_CreateObject() : NULL;
    cJSON *devices = cJSON_AddArrayToObject(root, "devices");
    cJSON *unusable = cJSON_AddArrayToObject(root, "unusable");
    for (backend_survey *survey = surveys; survey < surveys + COUNT_OF(surveys); survey++) {
        survey_backend(survey);
        json ? add_survey(devices, unusable, survey) : print_survey(survey);
    }
    return json ? print_json(root) : TRP_OK;
}

exit_code devices_command(word_list words) {
    bool json = false;
    const option options[] = {{"--json", NULL, "Print JSON", .flag = &json}};
    const usage use = {
        .command = "troupe devices",
        .synopsis = "[--json]",
        .about = "Lists the devices that can draw, by backend and number, and says why a backend has none.",
        .example = "troupe devices",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    exit_code code = EXIT_OK;
    return parse_options(&use, &words, &code) ? exit_code_of(list_devices(json)) : code;
}
