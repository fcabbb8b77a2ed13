// The cache of linked programs: a hash of the driver and the shaders, and then records, each with a program's binary.
#include "gl/gl_device.h"

#include "base/map.h"
#include <string.h>

typedef struct record {
    uint64_t key;
    GLenum format;
    uint32_t bytes; ///< Of the binary that follows it.
} record;

static uint64_t hash_driver(const trp_gl_device *gl) {
    const char *version = (const char *)gl->gl.GetString(GL_VERSION);
    return trp_hash(trp_gl_hash_sources(), trp_text_bytes(version != NULL ? version : ""));
}

static uint64_t key_of(const trp_gl_program *program) {
    return trp_hash(program->features, trp_text_bytes(program->effect != NULL ? program->effect->glsl : ""));
}

// The binary with a key, among the records that are whole; or null.
static const uint8_t *find_binary(trp_bytes cache, uint64_t key, record *found) {
    for (size_t place = sizeof(uint64_t); place + sizeof *found <= cache.size; place += found->bytes) {
        memcpy(found, (const uint8_t *)cache.data + place, sizeof *found);
        place += sizeof *found;
        if (found->bytes > TRP_MIN(cache.size - place, (size_t)INT32_MAX)) {
            return NULL;
        }
        if (found->key == key) {
            return (const uint8_t *)cache.data + place;
        }
    }
    return NULL;
}

bool trp_gl_load_binary(trp_gl_device *gl, const trp_gl_program *program) {
    record found;
    const uint8_t *binary = find_binary((trp_bytes){gl->binaries.items, gl->binaries.count}, key_of(program), &found);
    GLint linked = GL_FALSE;
    if (binary != NULL && gl->gl.ARB_get_program_binary) {
        gl->gl.ProgramBinary(program->name, found.format, binary, (GLsizei)found.bytes);
        gl->gl.GetProgramiv(program->name, GL_LINK_STATUS, &linked);
    }
    return linked;
}

static trp_result append(const trp_gl_device *gl, trp_byte_array *cache, const void *data, size_t size) {
    TRP_TRY(TRP_RESERVE(&gl->allocator, *cache, cache->count + size));
    memcpy(cache->items + cache->count, data, size);
    cache->count += size;
    return TRP_OK;
}

static trp_result append_program(const trp_gl_device *gl, const trp_gl_program *program, trp_byte_array *cache) {
    GLint bytes = 0;
    gl->gl.GetProgramiv(program->name, GL_PROGRAM_BINARY_LENGTH, &bytes);
    if (bytes == 0) {
        return TRP_OK;
    }
    record made = {.key = key_of(program)};
    TRP_TRY(TRP_RESERVE(&gl->allocator, *cache, cache->count + sizeof made + (size_t)bytes));
    gl->gl.GetProgramBinary(program->name, bytes, &bytes, &made.format, cache->items + cache->count + sizeof made);
    made.bytes = (uint32_t)bytes;
    TRP_TRY(append(gl, cache, &made, sizeof made));
    cache->count += made.bytes;
    return TRP_OK;
}

// What was loaded stays, since another run may need what this one did not.
static trp_result save(trp_gl_device *gl, trp_byte_array *cache) {
    const size_t start = cache->count;
    const uint64_t driver = hash_driver(gl);
    TRP_TRY(gl->binaries.count > 0 ? append(gl, cache, gl->binaries.items, gl->binaries.count)
                                   : append(gl, cache, &driver, sizeof driver));
    for (size_t i = 0; i < gl->programs.count && gl->gl.ARB_get_program_binary; i++) {
        trp_gl_program *program = &gl->programs.items[i];
        if (program->progress == TRP_GL_LINKING) {
            (void)trp_gl_finish_program(gl, program);
        }
        const trp_bytes so_far = {cache->items + start, cache->count - start};
        if (program->progress == TRP_GL_READY && find_binary(so_far, key_of(program), &(record){0}) == NULL) {
            TRP_TRY(append_program(gl, program, cache));
        }
    }
    return trp_gl_check(gl, "save the shaders");
}

trp_result trp_gl_save_cache(trp_device *device, trp_byte_array *cache) {
    trp_gl_device *gl = (trp_gl_device *)device;
    return TRP_GL_BOUND(gl, save(gl, cache));
}

static trp_result load(trp_gl_device *gl, trp_bytes cache) {
    const uint64_t driver = hash_driver(gl);
    if (cache.size < sizeof driver || memcmp(cache.data, &driver, sizeof driver) != 0) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "the shader cache is from another version of the driver");
    }
    TRP_TRY(TRP_RESERVE(&gl->allocator, gl->binaries, cache.size));
    gl->binaries.count = 0;
    return append(gl, &gl->binaries, cache.data, cache.size);
}

trp_result trp_gl_load_cache(trp_device *device, trp_bytes cache) {
    trp_gl_device *gl = (trp_gl_device *)device;
    return TRP_GL_BOUND(gl, load(gl, cache));
}
