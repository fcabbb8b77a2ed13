#include "common/json_file.h"

#include "common/content.h"
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

static trp_result parse_utf8(const char *path, trp_bytes content, cJSON **value) {
    const char *text = content.data;
    if (content.size == 0) {
        return FAIL(TRP_ERROR_FORMAT, "%s: is empty", path);
    }
    const char *end = text;
    *value = cJSON_ParseWithLengthOpts(text, content.size, &end, false);
    while (*value != NULL && end < text + content.size && (uint8_t)*end <= ' ') {
        end++;
    }
    if (*value != NULL && end == text + content.size) {
        return TRP_OK;
    }
    const char *fault = *value != NULL ? "more follows the end of the JSON" : "is not valid JSON, or is cut short";
    cJSON_Delete(*value);
    *value = NULL;
    TRY(check_json_memory());
    size_t line = 1;
    for (; text < end; text++) {
        line += *text == '\n';
    }
    return FAIL(TRP_ERROR_FORMAT, "%s: line %zu: %s", path, line, fault);
}

static trp_result parse_utf16(const char *path, trp_bytes content, cJSON **value) {
    size_t room = content.size / 2 * 3;
    char *text = malloc(room);
    if (text == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    // iconv() does not write to its input, but takes it without const.
    char *input = NULL;
    memcpy(&input, &content.data, sizeof input);
    char *end = text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    bool converted = (intptr_t)converter != -1;
    if (converted) {
        converted = iconv(converter, &input, &content.size, &end, &room) != (size_t)-1;
        iconv_close(converter);
    }
    const trp_result result = converted
                                  ? parse_utf8(path, (trp_bytes){text, (size_t)(end - text)}, value)
                                  : FAIL(TRP_ERROR_FORMAT, "%s: cannot be read as UTF-16; save it as UTF-8", path);
    free(text);
    return result;
}

trp_result parse_json(const char *path, trp_bytes content, cJSON **value) {
    const bool is_wide =
        content.size >= 2 && (memcmp(content.data, "\xff\xfe", 2) == 0 || memcmp(content.data, "\xfe\xff", 2) == 0);
    return (is_wide ? parse_utf16 : parse_utf8)(path, content, value);
}

trp_result read_json(const char *path, cJSON **value) {
    trp_file content = {0};
    trp_result result = read_if_pipe(path, &content);
    if (result == TRP_OK && content.data == NULL) {
        result = trp_file_read(path, NULL, &content);
    }
    if (result == TRP_OK) {
        result = parse_json(path, (trp_bytes){content.data, content.size}, value);
    }
    trp_file_destroy(&content);
    return result;
}
