// The OpenGL backend's state, and what its files share.
#ifndef TRP_GL_DEVICE_H
#define TRP_GL_DEVICE_H

#include "base/error.h"
#include "base/memory.h"
#include "gl/gl_backend.h"
#include "gl/gl_state.h"

struct trp_texture {
    GLuint name;
    GLuint framebuffer; ///< Of a target.
    bool wrapped;       ///< The name is the host's.
};

struct trp_buffer {
    GLuint name, texture;
};

struct trp_shader {
    char *glsl;
};

typedef enum trp_gl_progress { TRP_GL_LINKING, TRP_GL_LOADED, TRP_GL_READY, TRP_GL_FAILED } trp_gl_progress;

/// One variant of the sprite shaders.
typedef struct trp_gl_program {
    trp_features features;
    const trp_shader *effect; ///< May be null.
    trp_gl_progress progress;
    GLuint name;
    GLint constants, parameters;
} trp_gl_program;

enum { TRP_GL_MOST_CHUNKS = 32, TRP_GL_MOST_COPIES = 256 };

/// A buffer that writes pass through.
typedef struct trp_gl_chunk {
    GLuint name;
    GLsync fence; ///< After the last copy from it. Null while it is being filled.
} trp_gl_chunk;

typedef struct trp_gl_copy {
    GLuint target;
    size_t from, to, bytes;
} trp_gl_copy;

typedef struct trp_gl_staging {
    trp_gl_chunk chunks[TRP_GL_MOST_CHUNKS]; ///< A ring, oldest first. The last is being filled.
    size_t chunk_count;
    size_t used;                            ///< Bytes of the last chunk.
    uint8_t *mapped;                        ///< The rest of it from the first copy on, while there are copies.
    trp_gl_copy copies[TRP_GL_MOST_COPIES]; ///< Those that wait for it to be unmapped.
    size_t copy_count;
    bool corrupted; ///< The driver has lost what was mapped.
} trp_gl_staging;

/// The buffer of a download that is over.
typedef struct trp_gl_spare {
    GLuint name;
    size_t bytes;
    uint32_t idle_passes;
} trp_gl_spare;

/// Pages take the first texture units, and streams the next.
enum { TRP_GL_STREAM_UNIT = TRP_PAGE_SLOTS };

enum { TRP_GL_STAMPS = 256, TRP_GL_FRAMES_IN_FLIGHT = 2, TRP_GL_TARGETS_IN_FLIGHT = 32 };

/// A ring of fences, one for each pass that may be unfinished.
typedef struct trp_gl_pacer {
    GLsync fences[TRP_GL_TARGETS_IN_FLIGHT];
    uint32_t next;
} trp_gl_pacer;

typedef struct trp_gl_device {
    trp_device device;
    trp_allocator allocator;
    trp_validation validation;
    trp_gl_context context;
    GladGLContext gl;
    trp_gl_state state;
    uint32_t depth; ///< Of nested enters.
    bool bound;
    bool hosted; ///< The context is a host's, and so are its error flags, its reset status and its pace.

    GLuint vertex_array, indices;
    GLuint sampler; ///< For wrapped textures, whose own parameters are the host's.
    bool indexes_pages;
    TRP_ARRAY(trp_gl_program) programs;
    trp_byte_array binaries; ///< The cache that was loaded.
    bool compiling_effect;
    trp_gl_staging staging;
    size_t buffer_count;
    trp_gl_spare spares[TRP_SPARE_DOWNLOADS];
    trp_texture *capture;
    trp_size capture_size;

    GLuint timestamps[TRP_GL_STAMPS]; ///< A ring, with a label for each.
    trp_stamp_label labels[TRP_GL_STAMPS];
    uint64_t stamps_taken, stamps_read;
    uint64_t timestamp_mask; ///< The bits that count; 0 if the device has no clock.

    trp_gl_pacer frames, targets;
} trp_gl_device;

/// Binds the context. Call trp_gl_leave() whatever it returns.
trp_result trp_gl_enter(trp_gl_device *gl);

/// Restores the state and unbinds the context, if this is the outermost call, and returns `result`.
trp_result trp_gl_leave(trp_gl_device *gl, trp_result result);

/// Runs `call`, which gives a trp_result, with the context bound.
#define TRP_GL_BOUND(gl, call) trp_gl_leave(gl, trp_gl_enter(gl) == TRP_OK ? (call) : TRP_ERROR_DEVICE_LOST)

// These need the context bound.

/// Turns the error flags of troupe's own context, or its loss, into a result. `action` completes "cannot ...".
trp_result trp_gl_check(trp_gl_device *gl, const char *action);

/// Gives the buffer that is bound to `binding` its storage. The data may be null.
trp_result trp_gl_store(trp_gl_device *gl, GLenum binding, trp_bytes bytes, GLenum usage);

/// Starts to compile and link a program that has its features and effect, or loads it from the cache.
void trp_gl_begin_program(trp_gl_device *gl, trp_gl_program *program);

/// Waits for a program that has begun, and leaves it ready or failed.
trp_result trp_gl_finish_program(trp_gl_device *gl, trp_gl_program *program);

/// A hash of the sprite shaders' text.
uint64_t trp_gl_hash_sources(void);

/// Whether the cache has linked the program.
bool trp_gl_load_binary(trp_gl_device *gl, const trp_gl_program *program);

/// A program that is ready to draw a batch. Valid until the next call.
trp_result trp_gl_find_program(trp_gl_device *gl, const trp_batch *batch, const trp_gl_program **program);

/// Makes sure that nothing need be compiled for the general variant, with an effect or with none.
trp_result trp_gl_build_general(trp_gl_device *gl, const trp_shader *effect);

/// Deletes the programs of an effect, or for null those of none.
void trp_gl_forget_programs(trp_gl_device *gl, const trp_shader *effect);

/// Has the writes so far copied to their buffers.
void trp_gl_flush_writes(trp_gl_device *gl);
void trp_gl_drop_staging(trp_gl_device *gl);

/// Counts `passes` more in which the spares went unused, and deletes those that have been so for too long.
void trp_gl_age_spares(trp_gl_device *gl, uint32_t passes);

/// Binds a framebuffer for drawing, and returns the one to bind again afterwards. That is never left to
/// trp_gl_restore(), since it says where the host's own pass goes.
GLuint trp_gl_swap_framebuffer(trp_gl_device *gl, GLuint framebuffer);

/// Fills the whole of the bound framebuffer.
void trp_gl_clear(trp_gl_device *gl, const float color[4]);

/// Makes `capture` a target of that size.
trp_result trp_gl_size_capture(trp_gl_device *gl, trp_size size);

/// Whether there are timestamps to spare for the pass.
bool trp_gl_can_time(trp_gl_device *gl, const trp_pass *pass);

/// Ends any span of the ticket's pass, and begins one for `view` unless that is TRP_SPAN_NONE.
void trp_gl_stamp(trp_gl_device *gl, const trp_ticket *ticket, uint32_t view);

/// Reports the spans that are over, without waiting.
void trp_gl_read_timers(trp_gl_device *gl);

/// Waits until fewer than `most` earlier passes of the pacer are unfinished.
void trp_gl_pace(trp_gl_device *gl, trp_gl_pacer *pacer, uint32_t most);

// The rest bind the context themselves.

trp_result trp_gl_create_texture(trp_device *device, trp_size size, uint32_t levels, trp_texture **texture);
void trp_gl_destroy_texture(trp_device *device, trp_texture *texture);
trp_result trp_gl_write_texture(trp_device *device, trp_texture *texture, uint32_t level, trp_point corner,
                                const trp_pixels *pixels);
trp_result trp_gl_create_buffer(trp_device *device, trp_stream stream, size_t bytes, trp_buffer **buffer);
void trp_gl_destroy_buffer(trp_device *device, trp_buffer *buffer);
trp_result trp_gl_write_buffer(trp_device *device, trp_buffer *buffer, size_t offset, trp_bytes bytes);
trp_result trp_gl_draw_pass(trp_device *device, const trp_pass *pass);
trp_result trp_gl_read(trp_device *device, uint8_t *rgba, size_t stride);
trp_result trp_gl_finish(trp_device *device);
trp_result trp_gl_create_target(trp_device *device, trp_size size, trp_texture **texture);
trp_result trp_gl_create_download(trp_device *device, trp_texture *target, trp_size size, trp_download **download);
void trp_gl_destroy_download(trp_device *device, trp_download *download);
trp_result trp_gl_read_download(trp_device *device, trp_download *download, double seconds, uint8_t *rgba);
trp_result trp_gl_create_shader(trp_device *device, const trp_effect_desc *desc, trp_shader **shader);
void trp_gl_destroy_shader(trp_device *device, trp_shader *shader);
trp_result trp_gl_compile(trp_device *device, trp_features features, trp_shader *effect);
trp_result trp_gl_save_cache(trp_device *device, trp_byte_array *cache);
trp_result trp_gl_load_cache(trp_device *device, trp_bytes cache);

#endif
