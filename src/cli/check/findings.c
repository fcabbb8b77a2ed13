#include "check/findings.h"

#include "common/statistics.h"

void print_outcome(const trial_outcome *outcome) {
    const bool passed = outcome->status == TRIAL_PASSED;
    print_line(stdout, "%-7s  %-12s  %s%s%s",
               outcome->status == TRIAL_FAILED ? "FAILED" : trial_status_name(outcome->status), outcome->scene->name,
               outcome->scene->about, passed ? "" : ": ", outcome->reason);
}

void print_verdict(const findings *found) {
    const size_t *count = found->by_status;
    printf("%s on %s %u, ", count[TRIAL_FAILED] > 0 ? "FAILED" : "Passed", trp_backend_name(found->device.backend),
           found->device.index);
    print_device(&found->device);
    printf(": %zu passed, %zu failed, %zu skipped\n", count[TRIAL_PASSED], count[TRIAL_FAILED], count[TRIAL_SKIPPED]);
}

static void add_outcome(cJSON *object, const trial_outcome *outcome) {
    cJSON_AddStringToObject(object, "name", outcome->scene->name);
    cJSON_AddStringToObject(object, "about", outcome->scene->about);
    cJSON_AddStringToObject(object, "status", trial_status_name(outcome->status));
    cJSON_AddStringToObject(object, "reason", outcome->reason);
    cJSON_AddNumberToObject(object, "covered_pixels", (double)outcome->pixels.covered);
    cJSON_AddNumberToObject(object, "checked_pixels", (double)outcome->pixels.checked);
    cJSON_AddNumberToObject(object, "wrong_pixels", (double)outcome->pixels.wrong);
}

trp_result print_findings_as_json(const findings *found) {
    cJSON *root = cJSON_CreateObject();
    add_device(root, &found->device);
    cJSON_AddBoolToObject(root, "passed", found->by_status[TRIAL_FAILED] == 0);
    cJSON *scenes = cJSON_AddArrayToObject(root, "scenes");
    for (size_t i = 0; i < found->count; i++) {
        add_outcome(add_object(scenes), &found->outcomes[i]);
    }
    return print_json(root);
}
