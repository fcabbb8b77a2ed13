// A host's textures as sources.
#include "host.h"

enum { WIDTH = 6, HEIGHT = 4 };

static trp_rgba texel_at(int32_t x, int32_t y, bool translucent) {
    return (trp_rgba){(uint8_t)(x * 50), (uint8_t)(240 - y * 70), (uint8_t)((x + y) % 2 * 200),
                      translucent && x == 4 ? 102 : 255};
}

static GLuint make_texture(GLint format, GLint level, trp_texture_desc desc, bool translucent) {
    trp_rgba texels[HEIGHT][WIDTH];
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        trp_rgba texel = texel_at(i % WIDTH, i / WIDTH, translucent);
        if (desc.premultiplied) {
            texel = (trp_rgba){(uint8_t)(texel.r * texel.a / 255), (uint8_t)(texel.g * texel.a / 255),
                               (uint8_t)(texel.b * texel.a / 255), texel.a};
        }
        texels[desc.bottom_first ? HEIGHT - 1 - i / WIDTH : i / WIDTH][i % WIDTH] = texel;
    }
    // It keeps the default parameters, under which it repeats and is incomplete for want of mipmaps.
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, level);
    glTexImage2D(GL_TEXTURE_2D, level, format, WIDTH, HEIGHT, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    return name;
}

static trp_image wrap(const host *on, GLuint name, trp_texture_desc desc) {
    trp_image image = {0};
    desc.size = (trp_size){WIDTH, HEIGHT};
    assert_ok(trp_gl_wrap_texture(on->stage.renderer, &(trp_gl_texture){name, desc}, &image));
    return image;
}

// Draws the image whole and in part, enlarged, into a picture that the caller destroys.
static trp_picture picture_of(host *on, trp_image image, trp_filter filter) {
    trp_actor actors[2];
    for (size_t i = 0; i < 2; i++) {
        const trp_source source = {.image = image, .rect = i == 0 ? (trp_rect){0} : (trp_rect){2, 1, 3, 2}};
        trp_actor_desc desc = corner_desc(source, 2, 2 + 30 * (float)i);
        desc.scale = (trp_vec2){5, 5};
        desc.filter = filter;
        actors[i] = add_actor(&on->stage, desc);
    }
    const trp_picture picture = *host_frame(on);
    on->stage.picture = (trp_picture){0};
    assert_ok(trp_actor_destroy(on->stage.scene, actors[0]));
    assert_ok(trp_actor_destroy(on->stage.scene, actors[1]));
    assert_ok(trp_image_release(on->stage.renderer, image));
    return picture;
}

// The largest difference from the same texels, loaded as an image.
static int difference(host *on, GLint format, GLint level, trp_texture_desc desc, trp_filter filter, bool translucent) {
    trp_rgba texels[WIDTH * HEIGHT];
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        texels[i] = texel_at(i % WIDTH, i / WIDTH, translucent);
    }
    trp_image loaded = {0};
    const trp_image_desc pixels = {"mem:/texels", .pixels = {&texels->r, WIDTH, HEIGHT}};
    assert_ok(trp_image_acquire(on->stage.renderer, &pixels, &loaded));
    trp_picture expected = picture_of(on, loaded, filter);
    assert_pixel(&expected, 4, 4, texels[0]);
    trp_picture actual = picture_of(on, wrap(on, make_texture(format, level, desc, translucent), desc), filter);
    const int largest = picture_difference(&actual, &expected);
    trp_picture_destroy(&expected);
    trp_picture_destroy(&actual);
    return largest;
}

static void each_way_of_storing_a_texture_draws_as_the_image_would(void **state) {
    for (int way = 0; way < 4; way++) {
        const trp_texture_desc desc = {.premultiplied = way & 1, .bottom_first = way & 2};
        assert_in_range(difference(*state, GL_RGBA8, 0, desc, TRP_FILTER_NEAREST, true), 0, 1);
        assert_in_range(difference(*state, GL_RGBA8, 0, desc, TRP_FILTER_LINEAR, desc.premultiplied), 0, 1);
    }
}

static void srgb_and_floating_point_textures_draw_as_the_image_would(void **state) {
    const trp_texture_desc srgb = {.linear = true};
    assert_in_range(difference(*state, GL_SRGB8_ALPHA8, 0, srgb, TRP_FILTER_NEAREST, true), 0, 1);
    assert_in_range(difference(*state, GL_RGBA16F, 0, (trp_texture_desc){0}, TRP_FILTER_NEAREST, true), 0, 1);
}

static void a_textures_base_level_is_the_one_shown(void **state) {
    assert_in_range(difference(*state, GL_RGBA8, 1, (trp_texture_desc){0}, TRP_FILTER_LINEAR, false), 0, 1);
}

static void a_texture_shows_what_it_holds_now_and_stays_the_hosts(void **state) {
    host *on = *state;
    const trp_texture_desc desc = {.url = "host:/video", .premultiplied = true};
    const GLuint name = make_texture(GL_RGBA8, 0, desc, false);
    wrap(on, name, desc);
    add_actor(&on->stage, corner_desc((trp_source){.url = "host:/video"}, 0, 0));
    assert_pixel(host_frame(on), 1, 1, texel_at(1, 1, false));
    glTexSubImage2D(GL_TEXTURE_2D, 0, 1, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &WHITE);
    assert_pixel(host_frame(on), 1, 1, WHITE);

    host_stop(on);
    assert_true(glIsTexture(name));
    const GLint defaults[][2] = {{GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR},
                                 {GL_TEXTURE_WRAP_S, GL_REPEAT},
                                 {GL_TEXTURE_MAX_LEVEL, 1000}};
    for (size_t i = 0; i < COUNT_OF(defaults); i++) {
        GLint value = 0;
        glGetTexParameteriv(GL_TEXTURE_2D, (GLenum)defaults[i][0], &value);
        assert_int_equal(value, defaults[i][1]);
    }
}

static void a_texture_that_is_not_as_described_is_refused(void **state) {
    host *on = *state;
    trp_renderer *renderer = on->stage.renderer;
    trp_gl_texture texture = {.desc.size = {WIDTH, 5}};
    texture.name = make_texture(GL_RGBA8, 0, texture.desc, false);
    trp_image image = {1};
    assert_fails(trp_gl_wrap_texture(renderer, &texture, &image), TRP_ERROR_ARGUMENT, "is 6 x 4, not 6 x 5");
    assert_int_equal(image.id, 1);
    assert_fails(trp_gl_wrap_texture(renderer, &texture, NULL), TRP_ERROR_ARGUMENT, "image is null");
    assert_fails(trp_gl_wrap_texture(renderer, NULL, &image), TRP_ERROR_ARGUMENT, "texture is null");
    assert_fails(trp_gl_wrap_texture(NULL, &texture, &image), TRP_ERROR_ARGUMENT, "");
    texture.name = 999;
    assert_fails(trp_gl_wrap_texture(renderer, &texture, &image), TRP_ERROR_ARGUMENT, "no GL_TEXTURE_2D named 999");
    glGenTextures(1, &texture.name);
    glBindTexture(GL_TEXTURE_CUBE_MAP, texture.name);
    glDisable(GL_DEBUG_OUTPUT);
    assert_fails(trp_gl_wrap_texture(renderer, &texture, &image), TRP_ERROR_ARGUMENT, "no GL_TEXTURE_2D");
    assert_int_equal(trp_renderer_cache_stats(renderer).images, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_PLAIN_HOST(each_way_of_storing_a_texture_draws_as_the_image_would),
        ON_PLAIN_HOST(srgb_and_floating_point_textures_draw_as_the_image_would),
        ON_PLAIN_HOST(a_textures_base_level_is_the_one_shown),
        ON_PLAIN_HOST(a_texture_shows_what_it_holds_now_and_stays_the_hosts),
        ON_PLAIN_HOST(a_texture_that_is_not_as_described_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
