// troupe pack.
#include "support/loading.h"
#include "support/stage.h"
#include <stdlib.h>

enum { MOST_SIDE = 24, IMAGE_COUNT = 30 };

typedef struct loose_image {
    trp_size size;
    trp_rgba pixels[MOST_SIDE * MOST_SIDE];
} loose_image;

static int32_t random_below(uint32_t *seed, int32_t bound) {
    *seed = *seed * 1664525 + 1013904223;
    return (int32_t)(*seed >> 8) % bound;
}

// Noise inside a transparent border. Some images have nothing in them.
static void make_image(uint32_t *seed, loose_image *image) {
    *image = (loose_image){0};
    image->size.width = 1 + random_below(seed, MOST_SIDE);
    image->size.height = 1 + random_below(seed, MOST_SIDE);
    const int32_t left = random_below(seed, 4);
    const int32_t top = random_below(seed, 4);
    const int32_t border = random_below(seed, 3);
    for (int32_t y = top; y < image->size.height - border; y++) {
        for (int32_t x = left; x < image->size.width - border; x++) {
            const int32_t bits = random_below(seed, 1 << 24);
            image->pixels[y * image->size.width + x] =
                (trp_rgba){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), 255};
        }
    }
}

static const char *write_dot(const char *name) {
    return write_png(name, 2, 1, (trp_rgba[]){{0}, {255, 0, 0, 1}});
}

static void drawing_each_packed_frame_returns_its_original(void **state) {
    stage *on = *state;
    static loose_image images[IMAGE_COUNT];
    uint32_t seed = on->backend;
    for (int i = 0; i < IMAGE_COUNT; i++) {
        make_image(&seed, &images[i]);
        write_png(text_of("loose/%02d.png", i), images[i].size.width, images[i].size.height, images[i].pixels);
    }
    assert_int_equal(run_command("troupe pack loose/*.png -o noise.json --padding 0 --pivot 0,0").status, 0);
    const loaded sheet = load_with("noise.json", (trp_load_options){.check_images = true});
    assert_clean(sheet);
    trp_actor actor;
    const trp_actor_desc desc = trp_actor_desc_default();
    assert_ok(trp_actor_create(on->scene, &desc, &actor));
    for (int i = 0; i < IMAGE_COUNT; i++) {
        trp_picture drawn;
        assert_ok(trp_actor_set_source(on->scene, actor, &(trp_source){sheet.sheet, text_of("%02d", i)}));
        assert_ok(trp_scene_wait(on->scene, 60));
        assert_memory_equal(&sheet.desc->frames[i].size, &images[i].size, sizeof(trp_size));
        assert_ok(trp_scene_capture(on->scene, images[i].size, &drawn));
        assert_memory_equal(drawn.rgba, images[i].pixels, 4 * (size_t)drawn.width * (size_t)drawn.height);
        trp_picture_destroy(&drawn);
    }
}

static void frames_are_trimmed_and_equal_images_each_get_a_place(void **state) {
    (void)state;
    write_dot("a1.png");
    write_dot("a2.png");
    assert_int_equal(run_command("troupe pack a1.png a2.png -o dots.json").status, 0);
    const loaded sheet = load_file("dots.json");
    assert_contains(frames_of(sheet), "a1 0,0,1,1 at 1,0 of 2x1; a2 ");
    assert_int_equal(sheet.desc->frames[1].rect.x + sheet.desc->frames[1].rect.y, 2);
    trp_picture faint = cut_frame(sheet.desc, 1);
    assert_memory_equal(faint.rgba, "\0\0\0\0\xff\0\0\1", 8);
    trp_picture_destroy(&faint);
    assert_int_equal(run_command("troupe pack a1.png -o dots.json --no-trim").status, 0);
    assert_string_equal(frames_of(load_file("dots.json")), "a1 0,0,2,1");
}

static void clips_come_from_names_and_folders_tell_equal_names_apart(void **state) {
    (void)state;
    write_dot("art/run-10.png");
    write_dot("art/run-2.png");
    write_dot("art/say \"勇者\".png");
    assert_int_equal(run_command("troupe pack art/run-10.png art/run-2.png art/say* -o named.json --fps 12").status, 0);
    const loaded named = load_file("named.json");
    assert_string_equal(clips_of(named), "run: 1 0");
    assert_string_equal(timing_of(named, 0), "83333 83333");
    assert_string_equal(named.desc->frames[2].name, "say \"勇者\"");
    for (int i = 0; i < 4; i++) {
        write_dot(text_of("hero/%s/%d.png", i < 2 ? "walk" : "wave", i % 2));
    }
    assert_int_equal(run_command("troupe pack hero/*/*.png -o folders.json").status, 0);
    assert_string_equal(clips_of(load_file("folders.json")), "walk: 0 1; wave: 2 3");
}

static void an_input_is_never_overwritten_under_any_name(void **state) {
    (void)state;
    const trp_bytes before = read_bytes(write_dot("keep.png"));
    assert_int_equal(run_command("ln -s keep.png alias.png").status, 0);
    static const char *const commands[] = {"keep.png -o ./keep.json", "keep.png -o alias.json",
                                           "alias.png -o keep.json"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const command_run run = run_command("troupe pack %s", commands[i]);
        assert_int_equal(run.status, 1);
        assert_contains(run.err, "would overwrite the input");
    }
    assert_memory_equal(read_bytes(scratch_path("keep.png")).data, before.data, before.size);
}

static void a_failure_names_its_cause_and_leaves_the_old_output_alone(void **state) {
    (void)state;
    write_dot("b.png");
    write_dot("c.png");
    write_dot("\xff.png");
    write_text("text.png", "words");
    write_text("out/folder.png/file", "");
    const char *before = run_command("troupe pack b.png c.png -o out/old.json; ls out; cksum out/old.*").out;
    assert_contains(before, "out/old.png");
    static const struct {
        const char *words, *message;
    } cases[] = {
        {"gone.png b.png text.png -o out/old.json", "gone.png"},
        {"gone.png b.png text.png -o out/old.json", "text.png: is not a PNG"},
        {"b.png b.png -o out/old.json", "would both be the frame \"b\""},
        {"b.png c.png --max-size 1 -o out/old.json", "do not fit in 1 x 1"},
        {"\xff.png -o out/old.json", "is not UTF-8"},
        {"b.png -o out/folder.json", "out/folder.png: is in the way"},
        {"b.png -o out/none/new.json", "out/none/new.json: cannot write"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const command_run run = run_command("troupe pack %s", cases[i].words);
        assert_int_equal(run.status, 1);
        assert_contains(run.err, cases[i].message);
    }
    assert_int_equal(run_command("ulimit -f 0; troupe pack b.png -o out/old.json").status, 1);
    assert_string_equal(run_command("ls out; cksum out/old.*").out, before);
    assert_int_equal(run_command("troupe pack b.png -o out/old.png").status, 2);
    assert_int_equal(run_command("troupe pack b.png").status, 2);
}

static void the_picture_replaces_only_one_that_pack_wrote_under_that_name(void **state) {
    (void)state;
    write_dot("own/b.png");
    write_dot("own/c.png");
    assert_int_equal(run_command("cd own; troupe pack b.png -o hero.json && troupe pack b.png c.png -o hero.json && "
                                 "rm hero.json && troupe pack c.png -o ../own/hero.json && cp hero.png kept")
                         .status,
                     0);
    static const char *const changes[] = {
        "cp b.png hero.png",
        "troupe pack b.png -o other.json; cp other.png hero.png",
        "cp kept hero.png; printf x | dd of=hero.png bs=1 seek=45 conv=notrunc",
        ": >hero.png",
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        const char *before = run_command("cd own; %s; cksum hero.*", changes[i]).out;
        const command_run run = run_command("cd own; troupe pack b.png c.png -o hero.json");
        assert_int_equal(run.status, 1);
        assert_contains(run.err, "hero.png: is in the way");
        assert_string_equal(run_command("cd own; cksum hero.*").out, before);
    }
}

// Kept whole, the frames would take 400 MB. The sanitizer would keep what is freed.
static void only_the_trimmed_part_of_each_image_is_kept(void **state) {
    (void)state;
    trp_rgba *pixels = calloc((size_t)1024 * 1024, sizeof *pixels);
    pixels[5000].a = 255;
    write_png("film/0.png", 1024, 1024, pixels);
    free(pixels);
    const command_run run =
        run_command("cd film; for i in $(seq 99); do ln 0.png $i.png; done; ASAN_OPTIONS=quarantine_size_mb=1 "
                    "python3 -c 'import os, sys; print(os.wait4(os.spawnvp(os.P_NOWAIT, \"troupe\", sys.argv[1:]), "
                    "0)[2].ru_maxrss)' troupe pack *.png -o all.json");
    assert_contains(run.err, "100 frames");
    assert_in_range(strtol(run.out, NULL, 10), 1, 200 << 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(drawing_each_packed_frame_returns_its_original),
        cmocka_unit_test(frames_are_trimmed_and_equal_images_each_get_a_place),
        cmocka_unit_test(clips_come_from_names_and_folders_tell_equal_names_apart),
        cmocka_unit_test(an_input_is_never_overwritten_under_any_name),
        cmocka_unit_test(a_failure_names_its_cause_and_leaves_the_old_output_alone),
        cmocka_unit_test(the_picture_replaces_only_one_that_pack_wrote_under_that_name),
        cmocka_unit_test(only_the_trimmed_part_of_each_image_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
