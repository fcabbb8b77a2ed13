// Fonts and labels for tests.
#ifndef SUPPORT_FONTS_H
#define SUPPORT_FONTS_H

#include "support/props.h"

// Debian's.
#define DEJAVU "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define NOTO(name) "/usr/share/fonts/truetype/noto/Noto" name ".ttf"
#define CANTARELL "/usr/share/fonts/opentype/cantarell/Cantarell-Regular.otf"
#define MICRO_HEI "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"

/// Fonts of rectangles. At 16 pixels a line is 16 high with its baseline at 12, and each glyph advances by 10.
///
/// `A` is 8 x 8 on the baseline, `V` the same 4 higher, and alef 4 x 4. `f` and `i` are 2 wide, and their ligature,
/// which `222` also becomes, is 6 x 12. `AV` is kerned by -2, and `11` by -4. They also have `0`, the space and U+0301.
/// blocks.ttc has a second face, whose `A` is 4 wide. In painted.ttf, `V` is red above a blue bar.
#define BLOCKS(file) SOURCE_FOLDER "/tests/fuzz/seeds/truetype/" file

/// These are released when the program ends. The second has `fallback` for what it lacks.
trp_font *kept_font(const char *path, float size);
trp_font *kept_font_before(const char *path, trp_font *fallback);
trp_font *kept_font_with(const char *path, trp_font_options options);

trp_label_desc label_in(trp_font *font, const char *text);
trp_label add_text(trp_scene *scene, trp_label_desc desc);
trp_actor root_of_label(const trp_scene *scene, trp_label label);
trp_vec2 measure_text(trp_scene *scene, trp_label_desc desc);

/// A picture of a label that is then destroyed. It is valid until the stage's next capture.
const trp_picture *picture_of_text(stage *on, trp_label_desc desc);

/// Asserts that two labels draw something, and the very same.
#define assert_draw_alike(on, first, second) check_draw_alike(on, first, second, __FILE__, __LINE__)
void check_draw_alike(stage *on, trp_label_desc first, trp_label_desc second, const char *file, int line);

/// Asserts the smallest rectangle around what a label draws.
#define assert_text_covers(on, desc, ...)                                                                              \
    check_covers(picture_of_text(on, desc), (trp_rect){__VA_ARGS__}, __FILE__, __LINE__)

/// Pixels that are neither clear nor opaque.
size_t count_soft_pixels(const trp_picture *picture);

/// Appends a character, and a closing zero. Returns where that is.
char *put_utf8(char *text, uint32_t code);

#endif
