#include "bench/sweep.h"

#include <string.h>

bool is_swept(const sweep_list *sweeps, const char *key) {
    for (size_t i = 0; i < sweeps->count; i++) {
        if (strcmp(sweep_key(&sweeps->items[i]), key) == 0) {
            return true;
        }
    }
    return false;
}

static trp_result find_target(const usage *use, const char *text, const option **target) {
    const int length = (int)strcspn(text, "=");
    if (text[length] != '=') {
        return FAIL(TRP_ERROR_ARGUMENT, "--sweep takes KEY=V1,V2, such as actors=1000,2000, not \"%s\"", text);
    }
    char name[SWEEP_VALUE_SIZE];
    snprintf(name, sizeof name, "--%.*s", length, text);
    if (store_value(&(option){.value = SWEEP_KEYS, .choice = &(unsigned){0}}, name + 2) != TRP_OK) {
        return FAIL(TRP_ERROR_ARGUMENT, "the key of a --sweep is %s, not \"%.*s\"", trp_error_message(), length, text);
    }
    *target = find_option(use, name, strlen(name));
    return TRP_OK;
}

static trp_result add_value(sweep *swept, const char *text, int length) {
    if (swept->count == MOST_SWEEP_VALUES) {
        return FAIL(TRP_ERROR_LIMIT, "--sweep %s has more than %d values", sweep_key(swept), MOST_SWEEP_VALUES);
    }
    // What is too long to be a value is left empty, which is none either.
    char *value = swept->values[swept->count];
    snprintf(value, SWEEP_VALUE_SIZE, "%.*s", length < SWEEP_VALUE_SIZE ? length : 0, text);
    if (store_value(swept->target, value) != TRP_OK) {
        return FAIL(TRP_ERROR_ARGUMENT, "--sweep %s takes %s, not \"%.*s\"", sweep_key(swept), trp_error_message(),
                    length, text);
    }
    for (size_t i = 0; i < swept->count; i++) {
        if (strcmp(swept->values[i], value) == 0) {
            return FAIL(TRP_ERROR_ARGUMENT, "--sweep %s has %s twice", sweep_key(swept), value);
        }
    }
    swept->count++;
    return TRP_OK;
}

static trp_result add_sweep(const usage *use, const char *text, sweep_list *sweeps) {
    sweep *swept = &sweeps->items[sweeps->count];
    TRY(find_target(use, text, &swept->target));
    if (is_swept(sweeps, sweep_key(swept))) {
        return FAIL(TRP_ERROR_ARGUMENT, "%s is swept twice; list all its values in one --sweep", sweep_key(swept));
    }
    sweeps->count++;
    for (const char *separator = strchr(text, '='); *separator != '\0';) {
        const size_t length = strcspn(separator + 1, ",");
        TRY(add_value(swept, separator + 1, (int)length));
        separator += 1 + length;
    }
    if (swept->target->given != NULL) {
        *swept->target->given = true;
    }
    return TRP_OK;
}

trp_result parse_sweeps(const usage *use, const text_list *texts, sweep_list *sweeps) {
    *sweeps = (sweep_list){.combinations = 1};
    for (size_t i = 0; i < texts->count; i++) {
        TRY(add_sweep(use, texts->items[i], sweeps));
    }
    for (size_t i = sweeps->count; i-- > 0;) {
        sweeps->items[i].stride = sweeps->combinations;
        sweeps->combinations *= sweeps->items[i].count;
        if (sweeps->combinations > MOST_COMBINATIONS) {
            return FAIL(TRP_ERROR_LIMIT, "the sweeps have more than %d combinations", MOST_COMBINATIONS);
        }
    }
    return TRP_OK;
}

void apply_combination(const sweep_list *sweeps, size_t combination) {
    for (const sweep *swept = sweeps->items; swept < sweeps->items + sweeps->count; swept++) {
        (void)store_value(swept->target, sweep_value(swept, combination));
    }
}

void describe_combination(const sweep_list *sweeps, size_t combination, const sweep *skipped,
                          char text[COMBINATION_SIZE]) {
    size_t length = 0;
    text[0] = '\0';
    for (const sweep *swept = sweeps->items; swept < sweeps->items + sweeps->count; swept++) {
        if (swept != skipped) {
            length += (size_t)snprintf(text + length, COMBINATION_SIZE - length, "%s%s=%s", length > 0 ? " " : "",
                                       sweep_key(swept), sweep_value(swept, combination));
        }
    }
}
