#include "common/json.h"

#include "common/utf8.h"
#include <stdatomic.h>
#include <stdlib.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD };

// cJSON leaves out what it cannot allocate, and its hooks take no context.
static atomic_bool memory_ran_out;

static void *allocate_watched(size_t size) {
    void *block = malloc(size);
    if (block == NULL) {
        memory_ran_out = true;
    }
    return block;
}

void begin_json(void) {
    cJSON_InitHooks(&(cJSON_Hooks){.malloc_fn = allocate_watched, .free_fn = free});
}

cJSON *add_object(cJSON *array) {
    cJSON *object = array != NULL ? cJSON_CreateObject() : NULL;
    cJSON_AddItemToArray(array, object);
    return object;
}

// cJSON has escaped what lies below a space, so any that is left is layout. The rest is inside strings.
static void print_escaped(const char *text) {
    while (*text != '\0') {
        const character next = first_character(text);
        if (!next.valid || (next.code > ' ' && is_control(next.code))) {
            printf("\\u%04x", next.valid ? next.code : REPLACEMENT_CHARACTER);
        } else {
            fwrite(text, 1, next.size, stdout);
        }
        text += next.size;
    }
    putchar('\n');
}

trp_result print_json(cJSON *value) {
    char *text = memory_ran_out ? NULL : cJSON_Print(value);
    cJSON_Delete(value);
    if (text == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    print_escaped(text);
    cJSON_free(text);
    return TRP_OK;
}
