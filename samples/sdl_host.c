// An SDL2 program with its own window, OpenGL context and loop. It draws a hill, has troupe draw a sprite, and draws a
// fence in front. Escape ends it.
#include <SDL.h>
#include <stdio.h>
#include <troupe/gl.h>
#include <troupe/troupe.h>

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>

static void attach(GLuint program, GLenum stage, const char *source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

// The host sets its state once, since troupe puts back whatever it changes.
static GLuint set_up_triangles(void) {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER,
           "#version 330 core\nuniform vec2 corners[3];\n"
           "void main() { gl_Position = vec4(corners[gl_VertexID], 0, 1); }");
    attach(program, GL_FRAGMENT_SHADER,
           "#version 330 core\nuniform vec3 color;\nout vec4 result;\nvoid main() { result = vec4(color, 1); }");
    glLinkProgram(program);
    glUseProgram(program);
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glClearColor(0.6F, 0.8F, 1, 1);
    return program;
}

static void draw_triangle(GLuint program, const float corners[6], const float color[3]) {
    glUniform2fv(glGetUniformLocation(program, "corners"), 3, corners);
    glUniform3fv(glGetUniformLocation(program, "color"), 1, color);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void draw_hill(GLuint program) {
    glClear(GL_COLOR_BUFFER_BIT);
    draw_triangle(program, (float[]){-3, -1, 3, -1, 0, 0.3F}, (float[]){0.4F, 0.7F, 0.3F});
}

static void draw_fence(GLuint program) {
    for (int post = -10; post <= 10; post++) {
        const float x = (float)post / 10;
        draw_triangle(program, (float[]){x - 0.06F, -1, x + 0.06F, -1, x, -0.2F}, (float[]){0.6F, 0.4F, 0.2F});
    }
}

static trp_gl_function find_function(void *context, const char *name) {
    (void)context;
    trp_gl_function function = NULL;
    const void *address = SDL_GL_GetProcAddress(name);
    SDL_memcpy(&function, &address, sizeof function);
    return function;
}

static bool start_troupe(trp_renderer **renderer, trp_scene **scene) {
    const trp_gl_host host = {.find = find_function};
    trp_camera camera = trp_camera_default();
    camera.anchor = (trp_vec2){0.5F, 0.7F};
    camera.zoom = 10;
    trp_actor_desc hero = trp_actor_desc_default();
    hero.clip = "walk";
    const bool ok = trp_gl_create_renderer(&host, NULL, renderer) == TRP_OK &&
                    trp_scene_create(*renderer, NULL, scene) == TRP_OK &&
                    trp_scene_set_camera(*scene, &camera) == TRP_OK &&
                    trp_sheet_load("samples/art/hero.json", NULL, &hero.sheet) == TRP_OK &&
                    trp_actor_create(*scene, &hero, NULL) == TRP_OK && trp_scene_wait(*scene, 10) == TRP_OK;
    trp_sheet_release(hero.sheet);
    return ok;
}

static bool wants_to_quit(void) {
    bool quit = false;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        quit |= event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE);
    }
    return quit;
}

static bool run(SDL_Window *window) {
    const GLuint program = set_up_triangles();
    trp_renderer *renderer = NULL;
    trp_scene *scene = NULL;
    bool ok = start_troupe(&renderer, &scene);
    for (Uint32 before = SDL_GetTicks(); ok && !wants_to_quit();) {
        const Uint32 now = SDL_GetTicks();
        const double seconds = (now - before) / 1000.0;
        before = now;
        trp_size size = {0};
        SDL_GL_GetDrawableSize(window, &size.width, &size.height);
        glViewport(0, 0, size.width, size.height);

        draw_hill(program);
        ok = trp_renderer_resize(renderer, size, 1) == TRP_OK && trp_scene_advance(scene, seconds) == TRP_OK &&
             trp_gl_draw(renderer, NULL, &(trp_view){.scene = scene}, 1) == TRP_OK;
        draw_fence(program);
        SDL_GL_SwapWindow(window);
    }
    if (!ok) {
        fprintf(stderr, "%s\n", trp_error_message());
    }
    trp_renderer_destroy(renderer);
    return ok;
}

int main(void) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window *window = SDL_CreateWindow("troupe in SDL", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280, 720,
                                          SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    SDL_GLContext context = window != NULL ? SDL_GL_CreateContext(window) : NULL;
    if (context == NULL) {
        fprintf(stderr, "%s\n", SDL_GetError());
    }
    const bool ok = context != NULL && run(window);
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return ok ? 0 : 1;
}
