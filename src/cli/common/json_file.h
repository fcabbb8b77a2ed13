// JSON from a file.
#ifndef CLI_JSON_FILE_H
#define CLI_JSON_FILE_H

#include "common/json.h"

/// Reads a file or a pipe, of up to 256 MiB. Messages name it. The caller deletes `*value`.
trp_result read_json(const char *path, cJSON **value);

/// The same for bytes: UTF-8, or UTF-16 with a byte order mark, as PowerShell saves a command's output.
trp_result parse_json(const char *path, trp_bytes content, cJSON **value);

#endif
