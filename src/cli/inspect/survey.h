// What `troupe inspect` finds in a file.
#ifndef CLI_SURVEY_H
#define CLI_SURVEY_H

#include "common/json.h"

typedef struct problem {
    struct problem *next;
    trp_severity severity;
    char message[];
} problem;

typedef struct surveyed_image {
    char *url;     ///< Relative to the file's folder, where it can be.
    trp_size size; ///< Zero if it cannot be read.
} surveyed_image;

typedef struct survey {
    trp_sheet *sheet; ///< At most one of these two.
    trp_font *font;
    const trp_sheet_desc *desc; ///< The sheet, or the font's pages. Null if it has none, or does not load.
    surveyed_image *images;
    uint32_t frame_count; ///< A grid's cells, or a bare image, included.
    problem *problems, *last_problem;
    size_t error_count;
    bool out_of_memory;
} survey;

/// Fails only if memory runs out. `found` needs survey_free() either way.
trp_result survey_file(const char *url, trp_load_options options, survey *found);
void survey_free(survey *found);

trp_frame_desc survey_frame(const survey *found, trp_frame_index index);

void print_survey(const survey *found, const char *url);
trp_result print_survey_json(const survey *found);

// What a scene's survey shares with a sheet's.

/// A trp_problems callback, whose context is a survey.
void keep_problem(void *context, trp_severity severity, const char *message);
void forget_problems(survey *found);

/// Both are resolved. The caller frees the result.
char *relative_url(const char *file, const char *url);

const char *plural(size_t count);

/// One row of the list of images, with no newline.
void print_image(size_t index, const surveyed_image *image);
void print_warnings(const survey *found);

/// Adds the warnings and errors to `root`, and prints it.
trp_result print_json_with_problems(cJSON *root, const survey *found);

#endif
