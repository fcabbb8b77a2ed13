// Results, plain values and memory: what every other header builds on.
//
// Conventions of the whole API:
// - What has one owner is created and destroyed. What is shared is acquired or created, and released. A handle is a
//   struct of one `id`, where zero is null.
// - A call that can fail returns a trp_result, changes nothing when it fails, and leaves its reason in
//   trp_error_message(). Any such call may return TRP_ERROR_ARGUMENT or TRP_ERROR_OUT_OF_MEMORY, and
//   TRP_ERROR_DISPOSED if it takes a handle. A call that fills an array counts all that there are.
// - Inputs are copied. Descriptors grow at the end, so initialise them by field name. Zero means "the default",
//   except in those that have a _default() function, which start from it.
// - Times are seconds, angles are radians, and sizes in whole numbers are pixels.
// - One thread at a time uses a renderer and all that it owns. A call that says "Any thread" has no such rule.
#ifndef TRP_BASE_H
#define TRP_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// The version of these headers. A later minor version compiles the same sources; a later patch also runs the same
/// binaries.
#define TRP_VERSION "1.7.0"
#define TRP_VERSION_MAJOR 1
#define TRP_VERSION_MINOR 7
#define TRP_VERSION_PATCH 0

// Defining TRP_SHARED, as the CMake targets of the shared libraries do, saves a jump on each call into a DLL.
#if defined(_WIN32) && defined(TRP_BUILDING)
#define TRP_API __declspec(dllexport)
#elif defined(_WIN32) && defined(TRP_SHARED)
#define TRP_API __declspec(dllimport)
#elif !defined(_WIN32) && defined(__GNUC__)
#define TRP_API __attribute__((visibility("default")))
#else
#define TRP_API
#endif

#if defined(__MINGW32__) && !defined(__clang__)
#define TRP_PRINTF(format_index) __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#elif defined(__GNUC__)
#define TRP_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define TRP_PRINTF(format_index)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// How a call ended. Later versions may add errors.
typedef enum trp_result {
    TRP_OK = 0,
    TRP_ERROR_ARGUMENT,      ///< A null pointer, a non-finite number or a value outside its range.
    TRP_ERROR_DISPOSED,      ///< The handle's object was destroyed, or belongs to another scene or renderer.
    TRP_ERROR_FRAME_INVALID, ///< A frame or sheet definition is malformed.
    TRP_ERROR_FRAME_BOUNDS,  ///< No such frame, or it lies outside its image.
    TRP_ERROR_CLIP_INVALID,  ///< No such clip, or its definition is malformed.
    TRP_ERROR_NOT_FOUND,     ///< Nothing exists under that URL or name.
    TRP_ERROR_IO,            ///< Reading or writing failed.
    TRP_ERROR_FORMAT,        ///< A file's content is damaged or of no known kind.
    TRP_ERROR_UNSUPPORTED,   ///< Valid, but not something this build or configuration does.
    TRP_ERROR_LIMIT,         ///< A limit or budget would be exceeded; the message names it.
    TRP_ERROR_OUT_OF_MEMORY, ///< Host or device memory ran out.
    TRP_ERROR_TIMEOUT,       ///< A wait ended before the work did.
    TRP_ERROR_NO_DEVICE,     ///< No usable device or display.
    TRP_ERROR_DEVICE,        ///< The graphics driver refused.
    TRP_ERROR_DEVICE_LOST,   ///< The device went away and could not be reopened yet.
} trp_result;

/// Where something that loads has got to.
typedef enum trp_status {
    TRP_STATUS_PENDING,
    TRP_STATUS_READY,
    TRP_STATUS_FAILED,
} trp_status;

/// A position, size or scale, in the units that its use gives.
typedef struct trp_vec2 {
    float x, y;
} trp_vec2;

/// Whole pixels, x right and y down.
typedef struct trp_point {
    int32_t x, y;
} trp_point;

/// Whole pixels, unless its use says otherwise.
typedef struct trp_size {
    int32_t width, height;
} trp_size;

/// Whole pixels from an image's top left.
typedef struct trp_rect {
    int32_t x, y, width, height;
} trp_rect;

/// A colour as image files store it: sRGB, from 0 to 255.
typedef struct trp_rgb {
    uint8_t r, g, b;
} trp_rgb;

/// A colour with straight, not premultiplied, alpha.
typedef struct trp_rgba {
    uint8_t r, g, b, a;
} trp_rgba;

/// Borrowed bytes.
typedef struct trp_bytes {
    const void *data;
    size_t size;
} trp_bytes;

/// The host's memory. All zero selects the C library's.
typedef struct trp_allocator {
    /// Acts as realloc does, and frees `block` when `size` is 0. Loader threads call it too.
    void *(*reallocate)(void *context, void *block, size_t size);
    void *context;
} trp_allocator;

/// Past one of these a call fails with TRP_ERROR_LIMIT, before it takes the memory.
typedef struct trp_limits {
    int32_t image_side; ///< Pixels. Default 16,384, or the device's limit if that is lower.
    size_t file_bytes;  ///< A file as read, and as unpacked. Default 256 MiB.
    uint32_t nesting;   ///< Depth of nesting or of includes in a file. Default 256.
    uint32_t actors;    ///< Actors in one scene. Default 16,000,000.
} trp_limits;

/// The TRP_VERSION that the library was built with. Any thread.
TRP_API const char *trp_version(void);

/// The result's name without its prefix, such as "FRAME_BOUNDS". Any thread.
TRP_API const char *trp_result_name(trp_result result);

/// What, where and why of the latest failure on this thread. Valid until the thread's next call into troupe.
TRP_API const char *trp_error_message(void);

/// Sets this thread's message and returns `result`, so that a callback can say why it failed.
/// trp_error_message() may be among the arguments.
TRP_API trp_result trp_error_set(trp_result result, const char *format, ...) TRP_PRINTF(2);

#ifdef __cplusplus
}
#endif
#endif
