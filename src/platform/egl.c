#include "platform/egl.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/os.h"
#include "gl/gl_backend.h"
#include "platform/current_context.h"
#include <string.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

enum { MOST_DISPLAYS = 16 };

typedef struct egl_functions {
    PFNEGLGETPROCADDRESSPROC find;
    PFNEGLQUERYSTRINGPROC query_string;
    PFNEGLINITIALIZEPROC initialize;
    PFNEGLBINDAPIPROC bind_api;
    PFNEGLQUERYAPIPROC query_api;
    PFNEGLCHOOSECONFIGPROC choose_config;
    PFNEGLCREATECONTEXTPROC create_context;
    PFNEGLDESTROYCONTEXTPROC destroy_context;
    PFNEGLMAKECURRENTPROC make_current;
    PFNEGLGETERRORPROC error;
    PFNEGLGETPLATFORMDISPLAYEXTPROC platform_display;
    PFNEGLQUERYDEVICESEXTPROC query_devices;
} egl_functions;

typedef struct egl_context {
    egl_functions egl;
    trp_allocator allocator;
    EGLDisplay display;
    EGLContext own;
    trp_current_context displaced;
} egl_context;

typedef struct egl_displays {
    egl_functions egl;
    EGLDisplay items[MOST_DISPLAYS];
    uint32_t count;
} egl_displays;

static trp_result load_egl(egl_functions *egl) {
    void *library = trp_os_open_library("libEGL.so.1");
    if (library == NULL) {
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "cannot load EGL: %s", trp_error_message());
    }
    const PFNEGLGETPROCADDRESSPROC find = (PFNEGLGETPROCADDRESSPROC)trp_os_find_function(library, "eglGetProcAddress");
    if (find == NULL) {
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "cannot load EGL: the library has no eglGetProcAddress");
    }
    *egl = (egl_functions){
        .find = find,
        .query_string = (PFNEGLQUERYSTRINGPROC)trp_os_find_function(library, "eglQueryString"),
        .initialize = (PFNEGLINITIALIZEPROC)trp_os_find_function(library, "eglInitialize"),
        .bind_api = (PFNEGLBINDAPIPROC)trp_os_find_function(library, "eglBindAPI"),
        .query_api = (PFNEGLQUERYAPIPROC)trp_os_find_function(library, "eglQueryAPI"),
        .choose_config = (PFNEGLCHOOSECONFIGPROC)trp_os_find_function(library, "eglChooseConfig"),
        .create_context = (PFNEGLCREATECONTEXTPROC)trp_os_find_function(library, "eglCreateContext"),
        .destroy_context = (PFNEGLDESTROYCONTEXTPROC)trp_os_find_function(library, "eglDestroyContext"),
        .make_current = (PFNEGLMAKECURRENTPROC)trp_os_find_function(library, "eglMakeCurrent"),
        .error = (PFNEGLGETERRORPROC)trp_os_find_function(library, "eglGetError"),
        .platform_display = (PFNEGLGETPLATFORMDISPLAYEXTPROC)find("eglGetPlatformDisplayEXT"),
        .query_devices = (PFNEGLQUERYDEVICESEXTPROC)find("eglQueryDevicesEXT"),
    };
    return TRP_OK;
}

// A display is shared by the whole process, so it is never terminated.
static void add_display(egl_displays *displays, EGLenum platform, void *native) {
    EGLDisplay display = displays->egl.platform_display(platform, native, NULL);
    if (display != EGL_NO_DISPLAY && displays->egl.initialize(display, NULL, NULL)) {
        displays->items[displays->count++] = display;
    }
}

// The device platform lists every vendor's GPUs. Mesa's surfaceless one serves where that finds none.
static trp_result find_displays(egl_displays *displays) {
    TRP_TRY(load_egl(&displays->egl));
    const char *extensions = displays->egl.query_string(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    extensions = extensions != NULL ? extensions : "";
    EGLDeviceEXT devices[MOST_DISPLAYS];
    EGLint device_count = 0;
    if (strstr(extensions, "EGL_EXT_platform_device") != NULL && displays->egl.query_devices != NULL) {
        displays->egl.query_devices(MOST_DISPLAYS, devices, &device_count);
    }
    for (EGLint i = 0; i < device_count; i++) {
        add_display(displays, EGL_PLATFORM_DEVICE_EXT, devices[i]);
    }
    if (displays->count == 0 && strstr(extensions, "EGL_MESA_platform_surfaceless") != NULL) {
        add_display(displays, EGL_PLATFORM_SURFACELESS_MESA, NULL);
    }
    return displays->count > 0 ? TRP_OK
                               : TRP_FAIL(TRP_ERROR_NO_DEVICE, "EGL has no driver that works without a display");
}

static trp_gl_function find_function(void *handle, const char *name) {
    return ((const egl_context *)handle)->egl.find(name);
}

static void unbind_context(void *handle) {
    const egl_context *context = handle;
    trp_context_restore(&context->displaced);
}

static bool bind_context(void *handle) {
    egl_context *context = handle;
    context->displaced = trp_context_set_aside();
    context->egl.bind_api(EGL_OPENGL_API);
    const bool bound = context->egl.make_current(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->own);
    if (!bound) {
        unbind_context(context);
    }
    return bound;
}

static void destroy_context(void *handle) {
    egl_context *context = handle;
    const trp_allocator allocator = context->allocator;
    context->egl.destroy_context(context->display, context->own);
    trp_free(&allocator, context);
}

static EGLContext create_context(const egl_functions *egl, EGLDisplay display, bool debug) {
    const EGLint wanted[] = {EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = NULL;
    EGLint config_count = 0;
    if (!egl->bind_api(EGL_OPENGL_API) || !egl->choose_config(display, wanted, &config, 1, &config_count)) {
        return EGL_NO_CONTEXT;
    }
    EGLint attributes[][2] = {
        {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_KHR, EGL_LOSE_CONTEXT_ON_RESET_KHR},
        {EGL_CONTEXT_MAJOR_VERSION_KHR, 3},
        {EGL_CONTEXT_MINOR_VERSION_KHR, 3},
        {EGL_CONTEXT_OPENGL_PROFILE_MASK_KHR, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT_KHR},
        {EGL_CONTEXT_FLAGS_KHR, debug ? EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR : 0},
        {EGL_NONE, 0},
    };
    // Not every driver can report a reset.
    EGLContext context = egl->create_context(display, config, EGL_NO_CONTEXT, attributes[0]);
    return context != EGL_NO_CONTEXT ? context : egl->create_context(display, config, EGL_NO_CONTEXT, attributes[1]);
}

static trp_result open_display(const egl_displays *displays, uint32_t index, trp_device_options options,
                               trp_device **device) {
    egl_context *context = TRP_NEW(&options.allocator, egl_context);
    if (context == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    *context = (egl_context){.egl = displays->egl, .allocator = options.allocator, .display = displays->items[index]};
    const EGLenum api = displays->egl.query_api();
    context->own = create_context(&displays->egl, context->display, options.validation.report != NULL);
    const EGLint error = displays->egl.error();
    displays->egl.bind_api(api);
    if (context->own == EGL_NO_CONTEXT) {
        trp_free(&options.allocator, context);
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "the driver refused an OpenGL 3.3 core context (EGL error 0x%04x)",
                        (unsigned)error);
    }
    options.has_index = true;
    options.index = index;
    const trp_gl_context own = {
        .host = {find_function, context},
        .bind = bind_context,
        .unbind = unbind_context,
        .destroy = destroy_context,
    };
    return trp_gl_open(&own, &options, device);
}

static trp_result open_best(const egl_displays *displays, const trp_device_options *options, trp_device **device) {
    trp_device *best = NULL;
    trp_result result = TRP_OK;
    for (uint32_t i = 0; i < displays->count && (best == NULL || best->info.software); i++) {
        trp_device *next = NULL;
        result = open_display(displays, i, *options, &next);
        if (result != TRP_OK) {
            continue;
        }
        const bool better = best == NULL || !next->info.software;
        trp_device *loser = better ? best : next;
        best = better ? next : best;
        if (loser != NULL) {
            loser->ops->destroy(loser);
        }
    }
    *device = best;
    return best != NULL ? TRP_OK : result;
}

trp_result trp_egl_open(const trp_device_options *options, trp_device **device) {
    egl_displays displays = {0};
    TRP_TRY(find_displays(&displays));
    if (!options->has_index) {
        return open_best(&displays, options, device);
    }
    if (options->index >= displays.count) {
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "there is no device %u; the last is %u", options->index,
                        displays.count - 1);
    }
    return open_display(&displays, options->index, *options, device);
}

trp_result trp_egl_list(trp_device_info *devices, size_t capacity, size_t *count) {
    egl_displays displays = {0};
    TRP_TRY(find_displays(&displays));
    *count = 0;
    for (uint32_t i = 0; i < displays.count; i++) {
        trp_device *device = NULL;
        if (open_display(&displays, i, (trp_device_options){0}, &device) != TRP_OK) {
            continue;
        }
        if (*count < capacity) {
            devices[*count] = device->info;
        }
        ++*count;
        device->ops->destroy(device);
    }
    return *count > 0 ? TRP_OK : TRP_ERROR_NO_DEVICE;
}
