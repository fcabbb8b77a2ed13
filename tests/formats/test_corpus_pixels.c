// Real sheets, drawn, against the loose images and the exports that their own tools made.
#include "support/loading.h"
#include "support/stage.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ASEFILE "aseprite/alpine-alpaca+asefile/"

static loaded load_corpus(const char *name) {
    const loaded sheet = load_file(corpus_path(name));
    assert_int_equal(sheet.result, TRP_OK);
    return sheet;
}

static trp_picture draw(stage *on, const trp_actor_desc *desc, trp_size size) {
    trp_actor actor;
    trp_picture picture;
    assert_ok(trp_actor_create(on->scene, desc, &actor));
    assert_ok(trp_scene_wait(on->scene, 60));
    assert_ok(trp_scene_capture(on->scene, size, &picture));
    assert_ok(trp_actor_destroy(on->scene, actor));
    return picture;
}

// A hidden actor keeps the sheet's images loaded from one frame to the next.
static loaded hold(stage *on, const char *name) {
    const loaded sheet = load_corpus(name);
    trp_actor_desc desc = trp_actor_desc_default();
    desc.sheet = sheet.sheet;
    desc.visible = false;
    assert_ok(trp_actor_create(on->scene, &desc, NULL));
    return sheet;
}

static trp_picture draw_frame(stage *on, loaded sheet, trp_frame_index index) {
    trp_actor_desc desc = trp_actor_desc_default();
    desc.source = (trp_source){.sheet = sheet.sheet, .index = index};
    desc.has_pivot = true;
    desc.pivot = (trp_vec2){0, 0};
    return draw(on, &desc, sheet.desc->frames[index].size);
}

// Compares what shows, which is colour times alpha, with the part of `expected` at `corner`. Frees `drawn`.
static void check_pixels(trp_picture drawn, const trp_picture *expected, trp_point corner, int tolerance,
                         const char *label) {
    int worst = 0;
    for (int32_t y = 0; y < drawn.height; y++) {
        for (int32_t x = 0; x < drawn.width; x++) {
            const trp_rgba a = pixel_at(&drawn, x, y);
            const trp_rgba b = pixel_at(expected, corner.x + x, corner.y + y);
            const int differences[] = {(a.r * a.a + 127) / 255 - (b.r * b.a + 127) / 255,
                                       (a.g * a.a + 127) / 255 - (b.g * b.a + 127) / 255,
                                       (a.b * a.a + 127) / 255 - (b.b * b.a + 127) / 255, a.a - b.a};
            for (size_t i = 0; i < COUNT_OF(differences); i++) {
                worst = abs(differences[i]) > worst ? abs(differences[i]) : worst;
            }
        }
    }
    trp_picture_destroy(&drawn);
    if (worst > tolerance) {
        fail_msg("%s differs by %d", label, worst);
    }
}

// Returns whether there is such a picture. A nine-patch has a `border` of guides.
static bool check_against(stage *on, loaded sheet, trp_frame_index index, const char *name, int32_t border,
                          int tolerance) {
    if (access(corpus_path(name), F_OK) != 0) {
        return false;
    }
    trp_picture original;
    assert_ok(trp_picture_load(corpus_path(name), NULL, &original));
    assert_int_equal(original.width - 2 * border, sheet.desc->frames[index].size.width);
    assert_int_equal(original.height - 2 * border, sheet.desc->frames[index].size.height);
    check_pixels(draw_frame(on, sheet, index), &original, (trp_point){border, border}, tolerance, name);
    trp_picture_destroy(&original);
    return true;
}

static void packed_frames_draw_as_their_loose_originals(void **state) {
    need_usual_limits();
    static const struct {
        const char *folder, *sheet, *original;
        int tolerance;
    } sets[] = {
        {"texturepacker/generated+free-tex-packer", "hash.json", "%s/originals/%s"},
        {"texturepacker/generated+free-tex-packer", "phaser3-0.json", "%s/originals/%s"},
        {"texturepacker/generated+free-tex-packer", "phaser3-1.json", "%s/originals/%s"},
        {"sparrow/generated+free-tex-packer", "starling.xml", "%s/originals/%s"},
        {"texturepacker/mikewesthad+phaser-3-tilemap-blog-posts", "emoji.json", "%s/emoji/%s.png"},
        {"libgdx/czyzby+gdx-skins-kenney-pixel", "skin/skin.atlas", "%s/raw/%s.png"},
        {"libgdx/czyzby+gdx-skins-kenney-pixel", "skin/skin.atlas", "%s/raw/%s.9.png"},
        {"texturepacker/melonjs+melonJS", "UI_Assets-0.json", "%s/PNG/%s.png", 18},
        {"texturepacker/melonjs+melonJS", "UI_Assets-1.json", "%s/PNG/%s.png", 18},
        {"texturepacker/melonjs+melonJS", "UI_Assets-2.json", "%s/PNG/%s.png", 18},
    };
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        const loaded sheet = hold(*state, text_of("%s/%s", sets[i].folder, sets[i].sheet));
        for (uint32_t frame = 0; frame < sheet.desc->frame_count; frame++) {
            const char *name = text_of(sets[i].original, sets[i].folder, sheet.desc->frames[frame].name);
            count += check_against(*state, sheet, frame, name, strstr(name, ".9.png") != NULL, sets[i].tolerance);
        }
    }
    assert_int_equal(count, 3 * 14 + 24 + 30 + 65);
}

static void aseprite_files_draw_as_their_reference_pictures(void **state) {
    static const char *const stills[] = {"256_color_old_palette_chunk", "background", "basic-16x16", "grayscale",
                                         "tilemap"};
    static const char *const animations[] = {"indexed", "layers_and_tags", "linked_cels", "transparency"};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(stills); i++) {
        const loaded sheet = load_corpus(text_of(ASEFILE "%s.aseprite", stills[i]));
        count += check_against(*state, sheet, 0, text_of(ASEFILE "%s.png", stills[i]), 0, 0);
    }
    for (size_t i = 0; i < COUNT_OF(animations); i++) {
        const loaded sheet = load_corpus(text_of(ASEFILE "%s.aseprite", animations[i]));
        for (uint32_t frame = 0; frame < sheet.desc->frame_count; frame++) {
            count +=
                check_against(*state, sheet, frame, text_of(ASEFILE "%s_%02u.png", animations[i], frame + 1), 0, 0);
        }
    }
    assert_int_equal(count, 5 + 10);
}

static void aseprite_files_draw_as_their_exports(void **state) {
    static const struct {
        const char *folder, *export, *sources[6];
    } sets[] = {
        {"HaxeFlixel+flixel-demos", "player.json", {"player.ase"}},
        {"SolarLune+goaseprite", "16x16Deliveryman.json", {"16x16Deliveryman.aseprite"}},
        {"excaliburjs+excalibur-aseprite", "beetle.json", {"beetle.aseprite"}},
        {"kayahr+aseprite", "kayahr.aseprite.json", {"kayahr.aseprite"}},
        {"Zachary-Kirby+run_n_gun",
         "frames.json",
         {"sprites/Bird.aseprite", "sprites/BulletFrog.aseprite", "sprites/EnergyBar.aseprite",
          "sprites/PayerDeathParticle.aseprite", "sprites/Player.aseprite", "sprites/WimdyBird.aseprite"}},
    };
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        const loaded export = hold(*state, text_of("aseprite/%s/%s", sets[i].folder, sets[i].export));
        trp_frame_index next = 0;
        for (size_t j = 0; j < COUNT_OF(sets[i].sources) && sets[i].sources[j] != NULL; j++) {
            const loaded source = hold(*state, text_of("aseprite/%s/%s", sets[i].folder, sets[i].sources[j]));
            for (uint32_t frame = 0; frame < source.desc->frame_count; frame++) {
                trp_picture exported = draw_frame(*state, export, next++);
                check_pixels(draw_frame(*state, source, frame), &exported, (trp_point){0}, 0,
                             text_of("%s, frame %u,", sets[i].sources[j], frame));
                trp_picture_destroy(&exported);
            }
        }
        assert_int_equal(next, export.desc->frame_count);
    }
}

static void the_same_sprites_are_identical_from_json_xml_and_libgdx(void **state) {
    const loaded sheets[] = {hold(*state, "texturepacker/korlibs+korge/atlas-test.json"),
                             hold(*state, "sparrow/korlibs+korge/atlas-test.xml"),
                             hold(*state, "libgdx/korlibs+korge/atlas-test-spine.atlas.txt")};
    static const struct {
        trp_vec2 scale;
        float rotation;
    } poses[] = {{{1, 1}, 0}, {{-1, 1}, 0}, {{1, -1}, 1.5707964F}, {{-1, -1}, 0.6F}, {{-1, 1}, -2.3F}};
    trp_actor_desc desc = trp_actor_desc_default();
    desc.position = (trp_vec2){64, 64};
    desc.has_pivot = true;
    desc.pivot = (trp_vec2){0.2F, 0.9F};
    for (trp_frame_index frame = 0; frame < 7; frame++) {
        for (size_t pose = 0; pose < COUNT_OF(poses); pose++) {
            desc.scale = poses[pose].scale;
            desc.rotation = poses[pose].rotation;
            desc.source = (trp_source){.sheet = sheets[0].sheet, .index = frame};
            trp_picture first = draw(*state, &desc, (trp_size){0});
            size_t shown = 0;
            for (int32_t i = 0; i < first.width * first.height; i++) {
                shown += first.rgba[4 * i + 3] != 0;
            }
            assert_true(shown > 500);
            for (size_t i = 1; i < COUNT_OF(sheets); i++) {
                desc.source.sheet = sheets[i].sheet;
                check_pixels(draw(*state, &desc, (trp_size){0}), &first, (trp_point){0}, 0,
                             text_of("%s, frame %u, pose %zu,", sheets[i].desc->format, frame, pose));
            }
            trp_picture_destroy(&first);
        }
    }
}

static void a_clip_across_pages_is_the_same_however_it_was_packed(void **state) {
    const loaded sheets[] = {
        hold(*state, "libgdx/flame-engine+flame/newFormat/multiplePages/MultiplePageAtlasMap.atlas"),
        hold(*state, "libgdx/flame-engine+flame/newFormat/singlePage/SingleTrimmedPageAtlasMap.atlas"),
        hold(*state, "libgdx/flame-engine+flame/legacy/multiplePages/MultipleTrimmedPageAtlasMap.atlas")};
    for (uint32_t step = 0; step < 8; step++) {
        trp_picture untrimmed = draw_frame(*state, sheets[0], sheets[0].desc->clips[0].frames[step]);
        for (size_t i = 1; i < COUNT_OF(sheets); i++) {
            check_pixels(draw_frame(*state, sheets[i], sheets[i].desc->clips[0].frames[step]), &untrimmed,
                         (trp_point){0}, 0, text_of("step %u", step));
        }
        trp_picture_destroy(&untrimmed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(packed_frames_draw_as_their_loose_originals),
        ON_ONE(aseprite_files_draw_as_their_reference_pictures),
        ON_ONE(aseprite_files_draw_as_their_exports),
        ON_ONE(the_same_sprites_are_identical_from_json_xml_and_libgdx),
        ON_ONE(a_clip_across_pages_is_the_same_however_it_was_packed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
