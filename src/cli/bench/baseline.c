#include "bench/baseline.h"

#include "bench/results.h"
#include <string.h>

// Far outside what a frame can take, and such that the ratio of any two is finite.
static const double LEAST_MS = 1e-9, MOST_MS = 1e12;

static const char *label_of(const cJSON *entry) {
    const char *label = cJSON_GetStringValue(json_at(entry, "label"));
    return label != NULL ? label : cJSON_GetStringValue(json_at(entry, "scene"));
}

static const cJSON *find_entry(const cJSON *baseline, const profile *found) {
    for (const cJSON *entry = baseline->child; entry != NULL; entry = entry->next) {
        if (is_json_text_of(label_of(entry), found->label)) {
            return entry;
        }
    }
    return NULL;
}

static bool add_time(per_round *times, const cJSON *item) {
    const bool is_time = cJSON_IsNumber(item) && item->valuedouble >= LEAST_MS && item->valuedouble <= MOST_MS;
    if (!is_time || times->count == MOST_ROUNDS) {
        return false;
    }
    add_round(times, item->valuedouble);
    return true;
}

// A result that lists no rounds is one round.
static bool read_rounds(const cJSON *entry, per_round *times) {
    const cJSON *rounds = json_at(entry, "round_ms");
    *times = (per_round){0};
    if (rounds == NULL) {
        return add_time(times, json_at(json_at(entry, "frame_ms"), "median"));
    }
    bool is_whole = cJSON_IsArray(rounds) && rounds->child != NULL;
    for (const cJSON *item = rounds->child; is_whole && item != NULL; item = item->next) {
        is_whole = add_time(times, item);
    }
    return is_whole;
}

static trp_result check_entries(const char *path, const cJSON *baseline) {
    if (!cJSON_IsArray(baseline)) {
        return FAIL(TRP_ERROR_FORMAT, "%s: is not the list that `troupe bench --json` prints", path);
    }
    size_t index = 0;
    for (const cJSON *entry = baseline->child; entry != NULL; entry = entry->next, index++) {
        if (label_of(entry) == NULL) {
            return FAIL(TRP_ERROR_FORMAT, "%s: [%zu] has no \"scene\", so is not from `troupe bench --json`", path,
                        index);
        }
        if (!read_rounds(entry, &(per_round){0})) {
            return FAIL(TRP_ERROR_FORMAT,
                        "%s: [%zu] \"%s\": needs 1 to %d times above 0 in \"round_ms\", or one in \"frame_ms\"", path,
                        index, label_of(entry), MOST_ROUNDS);
        }
    }
    return TRP_OK;
}

trp_result match_baseline(profile_list *all, const cJSON *baseline, bool gates) {
    TRY(check_entries(all->baseline, baseline));
    size_t known = 0;
    for (profile *found = all->items; found < all->items + all->count; found++) {
        const cJSON *entry = find_entry(baseline, found);
        change *compared = &found->compared;
        compared->is_known = entry != NULL && read_rounds(entry, &compared->before);
        known += compared->is_known;
        if (!compared->is_known) {
            print_warning("%s has no \"%s\" to compare with", all->baseline, found->label);
        } else if (gates && !can_compare(all->rounds, compared->before.count)) {
            return FAIL(TRP_ERROR_ARGUMENT,
                        "%s: its rounds of \"%s\" (%u) and this run's (%u) are too few for anything to fail; "
                        "use --rounds %d",
                        all->baseline, found->label, compared->before.count, all->rounds, USUAL_ROUNDS);
        } else if (compared->before.count == 1) {
            print_warning("%s has one round of \"%s\", whose noise is unknown", all->baseline, found->label);
        }
    }
    return known > 0 ? TRP_OK : FAIL(TRP_ERROR_NOT_FOUND, "%s: has none of this run's scenes", all->baseline);
}

// `is_new` says that no scene before this one differed in that way.
static void note_difference(const profile_list *all, profile *found, const cJSON *before, const cJSON *now,
                            bool is_new) {
    char *listed = found->compared.differences;
    const size_t length = strlen(listed);
    snprintf(listed + length, sizeof found->compared.differences - length, "%s%s", length > 0 ? ", " : "", now->string);
    char *was = is_new ? cJSON_PrintUnformatted(before) : NULL;
    char *is = is_new ? cJSON_PrintUnformatted(now) : NULL;
    if (was != NULL && is != NULL) {
        print_warning("%s: %s differs: %s in %s, and %s now", found->label, now->string, was, all->baseline, is);
    }
    cJSON_free(was);
    cJSON_free(is);
}

// A setting that the baseline does not have is not known to differ.
static void compare_settings(const profile_list *all, profile *found, const cJSON *entry, uint64_t *warned) {
    cJSON *now = cJSON_CreateObject();
    add_settings(now, all, found);
    const cJSON *settings = json_at(entry, "settings");
    uint64_t bit = 1;
    for (const cJSON *item = now != NULL ? now->child : NULL; item != NULL; item = item->next, bit <<= 1) {
        const cJSON *before = json_at(settings != NULL ? settings : entry, item->string);
        if (before != NULL && !cJSON_Compare(before, item, true)) {
            note_difference(all, found, before, item, (*warned & bit) == 0);
            *warned |= bit;
        }
    }
    cJSON_Delete(now);
}

void compare_with_baseline(profile_list *all, const cJSON *baseline, double most_percent) {
    uint64_t warned = 0;
    for (profile *found = all->items; found < all->items + all->count; found++) {
        change *compared = &found->compared;
        if (compared->is_known) {
            compared->ratio = ratio_of(&found->frame.median, &compared->before);
            compared->fails = percent_of(compared->ratio.low) > most_percent;
            compare_settings(all, found, find_entry(baseline, found), &warned);
        }
    }
}

const char *change_name(const change *compared) {
    return compared->ratio.low > 1 ? "slower" : compared->ratio.high < 1 ? "faster" : "unclear";
}
