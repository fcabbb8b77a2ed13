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

trp_result check_json_memory(void) {
    return memory_ran_out ? FAIL_OUT_OF_MEMORY() : TRP_OK;
}

static uint32_t printed_code(character next) {
    return next.valid ? next.code : REPLACEMENT_CHARACTER;
}

bool is_json_text_of(const char *read, const char *text) {
    while (*read != '\0' && *text != '\0' &&
           printed_code(first_character(read)) == printed_code(first_character(text))) {
        read += first_character(read).size;
        text += first_character(text).size;
    }
    return *read == '\0' && *text == '\0';
}

// cJSON has escaped what lies below a space, so any that is left is layout. The rest is inside strings.
static void print_escaped(const char *text) {
    while (*text != '\0') {
        const character next = first_character(text);
        if (!next.valid || (next.code > ' ' && is_control(next.code))) {
            printf("\\u%04x", printed_code(next));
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
