// BMFont files in their three forms, with the faults of real ones.
#include "support/files.h"
#include "support/meter.h"
#include "support/props.h"
#include "text/font.h"
#include <cJSON.h>
#include <string.h>

#define BYTES(literal) ((trp_bytes){literal, sizeof(literal) - 1})

#define COMMON "common lineHeight=9 base=7 pages=2 packed=0\n"
#define PAGES "page id=0 file=\"red page.png\"\npage id=1 file=\"blue.png\"\n"
#define CHAR_A "char id=65 x=1 y=2 width=3 height=4 xoffset=-1 yoffset=2 xadvance=5 page=0 chnl=15"
#define REST                                                                                                           \
    "\nchar id=28450 x=0 y=0 width=2 height=2 xoffset=0 yoffset=-1 xadvance=6 page=1 chnl=15\nkerning first=65 "       \
    "second=28450 amount=-2"
#define TEXT_FORM "info face=\"F\" size=-8\n" COMMON PAGES "chars count=2\n" CHAR_A REST "\n"

#define XML_FORM(more)                                                                                                 \
    "<!-- A font --><?xml version='1.0'?>\n<font><info face=\"A&B\" size='8'/><common lineHeight='9' base='7'/>\n"     \
    "<pages><page id='0' file='red page.png'/><page id='1' file='blue.png'/></pages><chars count='7'>\n"               \
    "<char id='65' x='1' y='2' width='3' height='4' xoffset='-1' yoffset='2' xadvance='5' page='0'" more "/>\n"        \
    "<char id='28450' x='0' y='0' width='2' height='2' yoffset='-1' xadvance='6' page='1'/></chars>\n"                 \
    "<kernings><kerning first='65' second='28450' amount='-2'/></kernings></font>"

#define BINARY_FORM(flags)                                                                                             \
    "BMF\3"                                                                                                            \
    "\1\20\0\0\0"                                                                                                      \
    "\370\377\300\0\144\0\1\0\0\0\0\1\1\0F\0"                                                                          \
    "\2\17\0\0\0"                                                                                                      \
    "\11\0\7\0\10\0\10\0\2\0" flags "\1\0\0\0"                                                                         \
    "\3\26\0\0\0"                                                                                                      \
    "red page.png\0blue.png\0"                                                                                         \
    "\4\50\0\0\0"                                                                                                      \
    "A\0\0\0\1\0\2\0\3\0\4\0\377\377\2\0\5\0\0\17"                                                                     \
    "\42\157\0\0\0\0\0\0\2\0\2\0\0\0\377\377\6\0\1\17"                                                                 \
    "\5\12\0\0\0"                                                                                                      \
    "A\0\0\0\42\157\0\0\376\377"

typedef struct loaded_font {
    trp_result result;
    trp_font *font;
    const char *problems;
} loaded_font;

static void note_problem(void *context, trp_severity severity, const char *message) {
    loaded_font *into = context;
    into->problems =
        text_of("%s%s: %s\n", into->problems, severity == TRP_SEVERITY_ERROR ? "error" : "warning", message);
}

static loaded_font load_font(const char *url, trp_load_options options) {
    loaded_font made = {.problems = ""};
    options.problems = (trp_problems){note_problem, &made};
    options.read.io.base_url = scratch_path("");
    made.result = trp_font_load(url, &options, &made.font);
    assert_int_equal(made.result == TRP_OK, made.font != NULL);
    return made;
}

static loaded_font load_bytes(trp_bytes file) {
    write_bytes("font.dat", file.data, file.size);
    return load_font("font.dat", (trp_load_options){.check_images = true});
}

static void write_pages(void) {
    const trp_bytes red = read_bytes(solid_path(RED, 8, 8));
    const trp_bytes blue = read_bytes(solid_path(BLUE, 8, 8));
    write_bytes("red page.png", red.data, red.size);
    write_bytes("blue.png", blue.data, blue.size);
}

static void check_is_the_font(stage *on, loaded_font from) {
    assert_string_equal(from.problems, "");
    const trp_font_info info = trp_font_describe(from.font);
    assert_true(info.size == 8 && info.line_height == 9 && info.baseline == 7);
    assert_true(info.glyph_count == 2 && info.kerning_count == 1);
    trp_label_desc desc = trp_label_desc_default();
    desc.font = from.font;
    desc.text = "A\u6f22A";
    desc.position = (trp_vec2){10, 10};
    trp_label label;
    assert_ok(trp_label_create(on->scene, &desc, &label));
    assert_covers(on, 9, 9, 12, 7);
    assert_pixel(&on->picture, 9, 12, RED);
    assert_pixel(&on->picture, 13, 9, BLUE);
    assert_ok(trp_label_destroy(on->scene, label));
    trp_font_release(from.font);
}

static void every_form_gives_one_font_with_its_pages_and_kerning(void **state) {
    const trp_bytes forms[] = {BYTES(TEXT_FORM), BYTES(XML_FORM("")), BYTES(BINARY_FORM("\0"))};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        check_is_the_font(*state, load_bytes(forms[i]));
        check_is_the_font(*state, load_font(NULL, (trp_load_options){.content = forms[i]}));
    }
}

static void files_as_exporters_write_them_read_as_the_clean_one(void **state) {
    const trp_bytes files[] = {
        BYTES("\xef\xbb\xbf\r\n info face=Two Words size=8 charset= unicode=\r\n\t" COMMON PAGES
              "chars count=99\r\n" CHAR_A REST),
        BYTES("info size=\"8\"\n" COMMON CHAR_A REST "\npage id=1 file=blue.png \npage file=red page.png id=0"),
        BYTES("info size=8.0 new=1\nunknown tag=1\n" COMMON PAGES CHAR_A " letter=\"\"\"" REST),
        BYTES("info face=\"\xcb\xce\xcc\xe5\" size=8\n" COMMON PAGES CHAR_A " letter=\"\xe9\"" REST),
        BYTES("info size=8\n" COMMON PAGES CHAR_A " letter=\"\0\"" REST " letter=\"\n\""),
        BYTES(XML_FORM(" letter=\"\"\"")),
        BYTES(XML_FORM(" letter=\"<\"")),
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        check_is_the_font(*state, load_bytes(files[i]));
    }
    const char narrow[] = "info letter=\"\"\" size=8\n" COMMON PAGES CHAR_A REST;
    uint8_t wide[2 * sizeof narrow] = {0xff, 0xfe};
    for (size_t i = 0; narrow[i] != '\0'; i++) {
        wide[2 + 2 * i] = (uint8_t)narrow[i];
    }
    check_is_the_font(*state, load_bytes((trp_bytes){wide, sizeof wide}));
}

static void each_problem_is_named_with_its_place(void **state) {
    (void)state;
    const struct {
        trp_bytes file;
        trp_result result;
        const char *problem;
    } cases[] = {
        {BYTES("BMF\2\0"), TRP_ERROR_UNSUPPORTED, "version 2"},
        {BYTES("info unicode=0 charset=OEM\n" COMMON PAGES "char id=200 x=0 y=0 width=1 height=1 xadvance=1"), TRP_OK,
         "charset OEM"},
        {BYTES(COMMON "page id=0 file=\"C:\\art\\BLUE.PNG\"\n" CHAR_A), TRP_OK, "using blue.png"},
        {BYTES(COMMON "page id=0 file=\"lost.png\"\n" CHAR_A), TRP_ERROR_NOT_FOUND, "lost.png"},
        {BYTES(COMMON PAGES PAGES CHAR_A), TRP_ERROR_FORMAT, "two pages have the id 1"},
        {BYTES(COMMON PAGES "char id=66 x=0 y=0 width=1 height=1 xadvance=1 page=2"), TRP_ERROR_FRAME_INVALID,
         "character 66 is on page 2"},
        {BYTES(COMMON PAGES "char id=66 x=8 y=0 width=2 height=1 xadvance=1"), TRP_ERROR_FRAME_BOUNDS,
         "ends outside red page.png"},
        {BYTES(COMMON PAGES "char id=B x=0 y=0 width=1 height=1 xadvance=1"), TRP_ERROR_FORMAT,
         "font.dat: line 4: id: must be a number"},
        {BYTES(COMMON PAGES "char id=66 x=0 y=0 wid"), TRP_ERROR_FORMAT, "width: is missing"},
        {BYTES("common lineHeight=0\n" PAGES CHAR_A), TRP_ERROR_FORMAT, "lineHeight must be above 0"},
        {BYTES("info size=8\n" PAGES CHAR_A), TRP_ERROR_FORMAT, "no `common` record"},
        {BYTES(COMMON PAGES), TRP_ERROR_FORMAT, "no `char` record"},
        {BYTES("BMF\3\4\3\0\0\0abc"), TRP_ERROR_FORMAT, "chars block at byte 4 ends inside a record"},
        {{BINARY_FORM("\0"), 90}, TRP_ERROR_FORMAT, "cut short in the block at byte 72"},
        {BYTES("<TextureAtlas/>"), TRP_ERROR_FORMAT, "is not a BMFont file"},
        {BYTES(""), TRP_ERROR_FORMAT, "is not a BMFont file"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const loaded_font from = load_bytes(cases[i].file);
        assert_contains(from.problems, cases[i].problem);
        assert_int_equal(from.result, cases[i].result);
        trp_font_release(from.font);
    }
    assert_fails(load_font("none.fnt", (trp_load_options){0}).result, TRP_ERROR_NOT_FOUND, "none.fnt");
    assert_fails(load_font(NULL, (trp_load_options){0}).result, TRP_ERROR_ARGUMENT, "url");
    assert_fails(load_font(NULL, (trp_load_options){.read.limits.file_bytes = 9, .content = BYTES(TEXT_FORM)}).result,
                 TRP_ERROR_LIMIT, "file_bytes");
}

static void a_failed_allocation_fails_the_load_and_leaks_nothing(void **state) {
    (void)state;
    const trp_bytes forms[] = {BYTES(TEXT_FORM), BYTES(XML_FORM("")), BYTES(BINARY_FORM("\0"))};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        write_bytes("font.dat", forms[i].data, forms[i].size);
        bool refused = true;
        for (size_t request = 1; refused; request++) {
            meter memory = {.fail_at = request};
            const loaded_font from =
                load_font("font.dat", (trp_load_options){.read.allocator = meter_allocator(&memory)});
            refused = meter_has_refused(&memory);
            assert_int_equal(from.result, refused ? TRP_ERROR_OUT_OF_MEMORY : TRP_OK);
            trp_font_release(from.font);
            assert_int_equal(memory.blocks, 0);
        }
    }
}

static int number(const cJSON *object, const char *key) {
    return cJSON_GetObjectItem(object, key)->valueint;
}

static void check_real_font(const cJSON *expected) {
    const loaded_font from = load_font(corpus_path(expected->string), (trp_load_options){.check_images = true});
    assert_string_equal(from.problems, "");
    const trp_font_info info = trp_font_describe(from.font);
    const trp_sheet_desc *sheet = trp_sheet_describe(info.sheet);
    assert_int_equal(info.glyph_count, number(expected, "frame_count"));
    assert_int_equal(info.kerning_count, number(expected, "kerning_count"));
    assert_int_equal(info.line_height, number(expected, "line_height"));
    assert_int_equal(info.baseline, number(expected, "base"));
    assert_int_equal(sheet->image_count, cJSON_GetArraySize(cJSON_GetObjectItem(expected, "images")));
    assert_contains(sheet->images[0].url, cJSON_GetObjectItem(expected, "images")->child->valuestring);
    for (const cJSON *one = cJSON_GetObjectItem(expected, "telling_frames")->child; one != NULL; one = one->next) {
        const trp_glyph *glyph = trp_font_find(from.font, (uint32_t)number(one, "id"));
        const trp_size size = glyph->frame != TRP_NO_FRAME ? sheet->frames[glyph->frame].size : (trp_size){0};
        assert_true(size.width == number(one, "width") && size.height == number(one, "height"));
        assert_true(glyph->offset.x == (float)number(one, "xoffset") &&
                    glyph->offset.y == (float)number(one, "yoffset") - from.font->baseline);
        assert_int_equal(glyph->advance, number(one, "xadvance"));
    }
    trp_font_release(from.font);
}

static void real_fonts_agree_with_a_second_parser(void **state) {
    (void)state;
    cJSON *all = cJSON_Parse(read_bytes(corpus_path("expected.json")).data);
    size_t checked = 0;
    for (const cJSON *file = all->child; file != NULL; file = file->next) {
        if (strncmp(file->string, "bmfont/", strlen("bmfont/")) == 0) {
            check_real_font(file);
            checked++;
        }
    }
    cJSON_Delete(all);
    assert_true(checked > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(every_form_gives_one_font_with_its_pages_and_kerning),
        ON_ONE(files_as_exporters_write_them_read_as_the_clean_one),
        cmocka_unit_test(each_problem_is_named_with_its_place),
        cmocka_unit_test(a_failed_allocation_fails_the_load_and_leaks_nothing),
        cmocka_unit_test(real_fonts_agree_with_a_second_parser),
    };
    write_pages();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
