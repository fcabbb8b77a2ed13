#include "common/utf8.h"
#include "inspect/survey.h"
#include <string.h>

// Longer names push their own row along, and longer lists end in "...".
enum { WIDEST_NAME = 40, MOST_RANGES = 12, LONGEST_DATA_URL = 32 };

const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

// Han, kana, Hangul, full-width forms and emoji take two columns of a terminal.
static bool is_wide(uint32_t code) {
    return (code >= 0x2e80 && code <= 0xd7a3) || (code >= 0xff00 && code <= 0xff60) || code >= 0x1f300;
}

static size_t columns_of(const char *text) {
    size_t columns = 0;
    while (text != NULL && *text != '\0') {
        const character next = first_character(text);
        columns += is_wide(next.code) ? 2 : 1;
        text += next.size;
    }
    return columns;
}

static size_t widen(size_t width, const char *name) {
    const size_t columns = columns_of(name);
    return columns > width && columns <= WIDEST_NAME ? columns : width;
}

static void print_name(const char *name, size_t width) {
    const size_t columns = columns_of(name);
    print_text(stdout, "  %s%*s", name != NULL ? name : "", (int)(width > columns ? width - columns : 0), "");
}

void print_image(size_t index, const surveyed_image *image) {
    const bool shortened = strncmp(image->url, "data:", 5) == 0;
    print_text(stdout, "%6zu  %.*s%s  ", index, shortened ? LONGEST_DATA_URL : -1, image->url, shortened ? "..." : "");
    if (image->size.width > 0) {
        printf("%d x %d", image->size.width, image->size.height);
    } else {
        printf("cannot be read");
    }
}

static void print_images(const survey *found) {
    puts("\nImages");
    for (uint32_t i = 0; i < found->desc->image_count; i++) {
        print_image(i, &found->images[i]);
        const trp_image_desc *image = &found->desc->images[i];
        printf("%s%s\n", image->premultiplied ? ", premultiplied" : "", image->repack != NULL ? ", as repacked" : "");
    }
}

static void print_frame(const survey *found, trp_frame_index index, size_t width) {
    const trp_frame_desc frame = survey_frame(found, index);
    printf("%6u", index);
    print_name(frame.name, width);
    printf("  %4d x %-4d at %d, %d", frame.size.width, frame.size.height, frame.rect.x, frame.rect.y);
    if (found->desc->image_count > 1) {
        printf(" of image %u", frame.image);
    }
    if (frame.turn != TRP_TURN_NONE) {
        printf("; turned %d", 90 * frame.turn);
    }
    const bool sideways = frame.turn == TRP_TURN_90 || frame.turn == TRP_TURN_270;
    const trp_size stored = {sideways ? frame.rect.height : frame.rect.width,
                             sideways ? frame.rect.width : frame.rect.height};
    if (stored.width != frame.size.width || stored.height != frame.size.height) {
        printf("; trimmed to %d x %d from %d, %d", stored.width, stored.height, frame.trim.x, frame.trim.y);
    }
    if (frame.center.width != 0 || frame.center.height != 0) {
        printf("; nine-slice");
    }
    if (frame.pivot.x != 0.5F || frame.pivot.y != 0.5F) {
        printf("; pivot %.4g, %.4g", frame.pivot.x, frame.pivot.y);
    }
    putchar('\n');
}

static void print_frames(const survey *found) {
    size_t width = 0;
    for (uint32_t i = 0; i < found->desc->frame_count; i++) {
        width = widen(width, found->desc->frames[i].name);
    }
    fputs(found->frame_count > 0 ? "\nFrames\n" : "", stdout);
    for (uint32_t i = 0; i < found->frame_count; i++) {
        print_frame(found, i, width);
    }
}

// As "0-3 2 1".
static void print_steps(const trp_clip_desc *clip) {
    uint32_t start = 0;
    for (int ranges = 0; start < clip->step_count && ranges < MOST_RANGES; ranges++) {
        uint32_t end = start;
        while (end + 1 < clip->step_count && clip->frames[end + 1] == clip->frames[end] + 1) {
            end++;
        }
        end = end - start < 2 ? start : end;
        printf(" %u", clip->frames[start]);
        if (end > start) {
            printf("-%u", clip->frames[end]);
        }
        start = end + 1;
    }
    fputs(start < clip->step_count ? " ..." : "", stdout);
}

static void print_clips(const trp_sheet_desc *desc) {
    size_t width = 0;
    for (uint32_t i = 0; i < desc->clip_count; i++) {
        width = widen(width, desc->clips[i].name);
    }
    fputs(desc->clip_count > 0 ? "\nClips\n" : "", stdout);
    for (uint32_t i = 0; i < desc->clip_count; i++) {
        const trp_clip_desc *clip = &desc->clips[i];
        double seconds = 0;
        for (uint32_t step = 0; step < clip->step_count; step++) {
            seconds += clip->durations[step];
        }
        printf("%6u", i);
        print_name(clip->name, width);
        printf("  %-5s %7.6g ms  frame%s", clip->once ? "once" : "loops", seconds * 1000, plural(clip->step_count));
        print_steps(clip);
        for (uint32_t j = 0; j < clip->marker_count; j++) {
            print_text(stdout, "; \"%s\" at step %u", clip->markers[j].name, clip->markers[j].step);
        }
        putchar('\n');
    }
}

static void print_slices(const trp_sheet_desc *desc) {
    size_t width = 0;
    for (uint32_t i = 0; i < desc->slice_count; i++) {
        width = widen(width, desc->slices[i].name);
    }
    fputs(desc->slice_count > 0 ? "\nSlices\n" : "", stdout);
    for (uint32_t i = 0; i < desc->slice_count; i++) {
        const trp_slice_desc *slice = &desc->slices[i];
        printf("%6u", i);
        print_name(slice->name, width);
        printf("  %3u key%s", slice->key_count, plural(slice->key_count));
        if (slice->key_count > 0) {
            const trp_rect bounds = slice->keys[0].bounds;
            printf("; on frame %u it is %d x %d at %d, %d", slice->keys[0].frame, bounds.width, bounds.height, bounds.x,
                   bounds.y);
        }
        putchar('\n');
    }
}

static void print_heading(const survey *found, const char *url) {
    const trp_sheet_desc *desc = found->desc;
    print_text(stdout, "%s: %s format, %u frame%s, %u clip%s", url, desc->format, found->frame_count,
               plural(found->frame_count), desc->clip_count, plural(desc->clip_count));
    if (desc->resolution != 1) {
        printf(", scale %g", desc->resolution);
    }
    if (desc->pixels_per_unit != 0) {
        printf(", %g pixels per unit", desc->pixels_per_unit);
    }
    puts(desc->smooth ? ", linear filter" : "");
}

static void print_font(const survey *found, const char *url) {
    const trp_font_info font = trp_font_describe(found->font);
    print_text(stdout, "%s: %s format, size %d, line height %d, baseline %d, %u glyph%s", url, font.format, font.size,
               font.line_height, font.baseline, font.glyph_count, plural(font.glyph_count));
    if (found->desc != NULL) {
        printf(", %u kerning pair%s%s\n", font.kerning_count, plural(font.kerning_count),
               font.scalable ? ", distance field" : "");
        print_images(found);
    } else {
        print_line(stdout, ", \"%s\", %u face%s", font.name, font.face_count, plural(font.face_count));
    }
    putchar('\n');
}

void print_survey(const survey *found, const char *url) {
    if (found->font != NULL) {
        print_font(found, url);
    } else if (found->desc != NULL) {
        print_heading(found, url);
        print_images(found);
        print_frames(found);
        print_clips(found->desc);
        print_slices(found->desc);
        putchar('\n');
    }
    print_warnings(found);
}

void print_warnings(const survey *found) {
    for (const problem *next = found->problems; next != NULL; next = next->next) {
        if (next->severity == TRP_SEVERITY_WARNING) {
            print_line(stdout, "warning: %s", next->message);
        }
    }
    if (found->problems == NULL) {
        puts("No problems.");
    }
}
