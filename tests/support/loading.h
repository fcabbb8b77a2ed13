// Loading sheets in tests. Every string and sheet returned here lives until the program ends.
#ifndef SUPPORT_LOADING_H
#define SUPPORT_LOADING_H

#include "support/check.h"
#include "support/files.h"

typedef struct loaded {
    trp_result result;
    trp_sheet *sheet;
    const trp_sheet_desc *desc;
    const char *problems; ///< A line for each: "warning: ..." or "error: ...".
    size_t problem_count;
} loaded;

/// Relative URLs start in the scratch folder, unless the options say otherwise.
loaded load_with(const char *url, trp_load_options options);
loaded load_file(const char *url);

/// Writes `text`, with each ' made a ", to a scratch file, and a.png of 32 x 16 beside it, and loads that file.
loaded load_text(const char *name, const char *text);

/// As "run 0,0,6,4 turn 90 at 1,2 of 8x8 pivot 250,750 on 1; ...", leaving out defaults. Pivots are thousandths.
const char *frames_of(loaded from);

/// As "run: 0 1 2; hit once: 3".
const char *clips_of(loaded from);

/// Microseconds for each step, as "125000 62500".
const char *timing_of(loaded from, trp_clip_index clip);

/// An untrimmed, upright frame, cut from its image by the CPU. The caller frees it.
trp_picture cut_frame(const trp_sheet_desc *desc, trp_frame_index index);

/// Asserts a load that succeeds with no problem at all.
#define assert_clean(from) assert_string_equal((from).problems, "")

/// Asserts the result of a load, and that one of its problems holds `text`.
#define assert_problem(from, expected, text) check_problem(from, expected, text, __FILE__, __LINE__)
void check_problem(loaded from, trp_result expected, const char *text, const char *file, int line);

#endif
