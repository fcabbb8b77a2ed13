#include "commands.h"
#include "common/saving.h"
#include "pack/packing.h"
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SHEET_EXTENSION ".json"

enum { MOST_SIDE = 16384, MOST_PADDING = 256 };

static trp_result make_sheet(piece_list pieces, const char *png_path, trp_sheet **sheet) {
    trp_frame_desc *frames = calloc(pieces.count, sizeof *frames);
    if (frames == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    for (size_t i = 0; i < pieces.count; i++) {
        const piece *loose = &pieces.items[i];
        frames[i] = (trp_frame_desc){.name = loose->name,
                                     .rect = {loose->corner.x, loose->corner.y, loose->kept.width, loose->kept.height},
                                     .trim = {loose->kept.x, loose->kept.y},
                                     .size = loose->size};
    }
    const trp_sheet_desc desc = {&(trp_image_desc){.url = png_path}, 1, frames, (uint32_t)pieces.count};
    const trp_result result = trp_sheet_create_with_named_clips(&desc, sheet);
    free(frames);
    return result;
}

static trp_result pack_pieces(piece_list pieces, const char *png_path, const pack_settings *settings) {
    trp_picture picture = {0};
    trp_sheet *sheet = NULL;
    trp_result result = arrange_pieces(pieces, settings, &picture);
    result = result == TRP_OK ? make_sheet(pieces, png_path, &sheet) : result;
    const trp_sheet_desc *desc = trp_sheet_describe(sheet);
    result = result == TRP_OK ? save_sheet(desc, &picture, settings) : result;
    if (result == TRP_OK) {
        print_line(stderr, "Wrote %s, with %u frame%s and %u clip%s, and %s, %d x %d.", settings->output,
                   desc->frame_count, desc->frame_count == 1 ? "" : "s", desc->clip_count,
                   desc->clip_count == 1 ? "" : "s", png_path, picture.width, picture.height);
    }
    trp_sheet_release(sheet);
    trp_picture_destroy(&picture);
    return result;
}

static exit_code pack_files(word_list paths, const char *png_path, const pack_settings *settings) {
    trp_result result = check_output(png_path, paths);
    result = result == TRP_OK ? check_output(settings->output, paths) : result;
    result = result == TRP_OK ? check_own_picture(png_path) : result;
    result = result == TRP_OK ? check_writable(settings->output) : result;
    if (result != TRP_OK) {
        return exit_code_of(result);
    }
    piece_list pieces;
    exit_code code = load_pieces(paths, settings, &pieces);
    code = code == EXIT_OK ? exit_code_of(pack_pieces(pieces, png_path, settings)) : code;
    free_pieces(&pieces);
    return code;
}

exit_code pack_command(word_list words) {
    pack_settings settings = {.padding = 1, .most_side = MOST_SIDE, .fps = 8};
    const option options[] = {
        {"--output", "NAME.json", "The sheet to write; NAME.png goes beside it", "-o", .text = &settings.output},
        {"--fps", "F", "Frames a second in every clip (default 8)", .number = &settings.fps, .least = 0.001,
         .most = 1000},
        {"--pivot", "X,Y", "Every frame's pivot, as fractions of its size (default 0.5,0.5)", .point = &settings.pivot,
         .given = &settings.has_pivot},
        {"--padding", "N", "Pixels between frames (default 1)", .whole = &settings.padding, .most = MOST_PADDING},
        {"--max-size", "N", "The most pixels on a side of the PNG (default 16384)", .whole = &settings.most_side,
         .least = 1, .most = MOST_SIDE},
        {"--no-trim", NULL, "Keep transparent borders", .flag = &settings.untrimmed},
    };
    const usage use = {
        .command = "troupe pack",
        .synopsis = "IMAGES... -o NAME.json [OPTIONS]",
        .about = "Packs images into one PNG and a version 1 sheet. Each frame is named after its file,\n"
                 "and names that differ only in a trailing number form a clip.",
        .example = "troupe pack art/*.png -o hero.json --fps 12 --pivot 0.5,1",
        .operand = "IMAGE",
        .least_operands = 1,
        .most_operands = SIZE_MAX,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    exit_code code = EXIT_OK;
    if (!parse_options(&use, &words, &code)) {
        return code;
    }
    const char *extension = settings.output != NULL ? strrchr(settings.output, '.') : NULL;
    if (extension == NULL || strcasecmp(extension, SHEET_EXTENSION) != 0) {
        return usage_error(&use, "give the sheet's name, ending in " SHEET_EXTENSION ", with -o");
    }
    char *png_path = join_text(settings.output, (size_t)(extension - settings.output), ".png");
    code = png_path != NULL ? pack_files(words, png_path, &settings) : exit_code_of(FAIL_OUT_OF_MEMORY());
    free(png_path);
    return code;
}
