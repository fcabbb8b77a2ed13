#include "common/saving.h"
#include "common/signature.h"
#include "common/system.h"
#include "common/utf8.h"
#include "pack/packing.h"

typedef struct packed_sheet {
    const trp_sheet_desc *desc;
    const pack_settings *settings;
} packed_sheet;

trp_result check_output(const char *output, word_list inputs) {
    const file_status target = status_of(output);
    if (target.kind == KIND_ABSENT) {
        return TRP_OK;
    }
    if (target.kind != KIND_PLAIN) {
        return FAIL(TRP_ERROR_IO, "%s: is in the way, and is not a plain file", output);
    }
    for (size_t i = 0; i < inputs.count; i++) {
        if (is_same_file(status_of(inputs.items[i]), target)) {
            return FAIL(TRP_ERROR_ARGUMENT, "%s would overwrite the input %s; choose another -o, or leave that out",
                        output, inputs.items[i]);
        }
    }
    return TRP_OK;
}

// A picture is signed with its own name, so one that was copied or moved here counts as the user's.
trp_result check_own_picture(const char *path) {
    return may_replace(path, base_name(path))
               ? TRP_OK
               : FAIL(TRP_ERROR_IO,
                      "%s: is in the way, and is not as `troupe pack` wrote it; choose another -o, or delete it", path);
}

static trp_result write_string(FILE *file, const char *key, const char *text) {
    fprintf(file, "\"%s\": \"", key);
    for (const char *next = text; *next != '\0';) {
        const character first = first_character(next);
        if (!first.valid) {
            return FAIL(TRP_ERROR_ARGUMENT, "the name \"%s\" is not UTF-8, as JSON needs; rename the file", text);
        }
        if (first.code < ' ' || first.code == '"' || first.code == '\\') {
            fprintf(file, "\\u%04x", first.code);
        } else {
            fwrite(next, 1, first.size, file);
        }
        next += first.size;
    }
    fputc('"', file);
    return TRP_OK;
}

static trp_result write_frame(FILE *file, const trp_frame_desc *frame, const pack_settings *settings) {
    const trp_rect rect = frame->rect;
    TRY(write_string(file, "name", frame->name));
    fprintf(file, ", \"rect\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}", rect.x, rect.y, rect.width, rect.height);
    if (rect.width != frame->size.width || rect.height != frame->size.height) {
        fprintf(file, ", \"trim\": {\"x\": %d, \"y\": %d}, \"source_size\": {\"w\": %d, \"h\": %d}", frame->trim.x,
                frame->trim.y, frame->size.width, frame->size.height);
    }
    if (settings->has_pivot) {
        fprintf(file, ", \"pivot\": {\"x\": %.7g, \"y\": %.7g}", settings->pivot.x, settings->pivot.y);
    }
    return TRP_OK;
}

static trp_result write_clip(FILE *file, const trp_clip_desc *clip, double fps) {
    TRY(write_string(file, "name", clip->name));
    fputs(", \"loop\": true, \"frames\": [", file);
    for (uint32_t i = 0; i < clip->step_count; i++) {
        fprintf(file, "%s\n      {\"frame\": %u, \"duration_ms\": %.15g}", i > 0 ? "," : "", clip->frames[i],
                1000 / fps);
    }
    fputs("\n    ]", file);
    return TRP_OK;
}

// One frame to a line, which keeps the file short and its diffs readable.
static trp_result write_json(FILE *file, const void *context) {
    const packed_sheet *packed = context;
    const trp_sheet_desc *sheet = packed->desc;
    const pack_settings *settings = packed->settings;
    fputs("{\n  \"version\": 1,\n  ", file);
    TRY(write_string(file, "texture", base_name(sheet->images[0].url)));
    fputs(",\n  \"frames\": [", file);
    for (uint32_t i = 0; i < sheet->frame_count; i++) {
        fputs(i > 0 ? ",\n    {" : "\n    {", file);
        TRY(write_frame(file, &sheet->frames[i], settings));
        fputc('}', file);
    }
    fputs("\n  ],\n  \"animations\": [", file);
    for (uint32_t i = 0; i < sheet->clip_count; i++) {
        fputs(i > 0 ? ",\n    {" : "\n    {", file);
        TRY(write_clip(file, &sheet->clips[i], settings->fps));
        fputc('}', file);
    }
    fputs(sheet->clip_count > 0 ? "\n  ]\n}\n" : "]\n}\n", file);
    return TRP_OK;
}

trp_result save_sheet(const trp_sheet_desc *sheet, const trp_picture *picture, const pack_settings *settings) {
    const output_file files[] = {
        {sheet->images[0].url, picture, .signer = base_name(sheet->images[0].url)},
        {settings->output, .print = write_json, .context = &(packed_sheet){sheet, settings}},
    };
    return save_files(files, COUNT_OF(files));
}
