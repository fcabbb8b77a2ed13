// An API whose library the process has not loaded can have nothing current. The calls are declared here, since a build
// need not have the headers of an API that only the host uses.
#include "platform/current_context.h"

#include "base/os.h"

#ifdef _WIN32
#define CALL __stdcall
#else
#define CALL
#endif

enum { EGL_DRAW = 0x3059, EGL_READ = 0x305a, EGL_OPENGL_ES_API = 0x30a0 };

/// Null until the process has the library.
static _Thread_local struct {
    void *(CALL *context)(void);
    void *(CALL *display)(void);
    void *(CALL *surface)(int32_t which);
    unsigned(CALL *make_current)(void *display, void *draw, void *read, void *context);
    unsigned(CALL *api)(void);
    unsigned(CALL *bind_api)(unsigned api);
} egl;

static void find_egl(void) {
    void *library = trp_os_find_library(TRP_OS_CHOOSE("libEGL.so.1", "libEGL.dylib", "libEGL.dll"));
    if (library != NULL) {
        trp_os_load_function(library, "eglGetCurrentContext", &egl.context);
        trp_os_load_function(library, "eglGetCurrentDisplay", &egl.display);
        trp_os_load_function(library, "eglGetCurrentSurface", &egl.surface);
        trp_os_load_function(library, "eglMakeCurrent", &egl.make_current);
        trp_os_load_function(library, "eglQueryAPI", &egl.api);
        trp_os_load_function(library, "eglBindAPI", &egl.bind_api);
    }
}

static trp_context_binding egl_binding(void) {
    return (trp_context_binding){egl.context(), egl.display(), egl.surface(EGL_DRAW), egl.surface(EGL_READ)};
}

static void bind_egl(trp_context_binding binding) {
    egl.make_current(binding.display, binding.draw, binding.read, binding.context);
}

#if defined(_WIN32)

static _Thread_local struct {
    void *(CALL *context)(void);
    void *(CALL *device_context)(void);
    int(CALL *make_current)(void *device_context, void *context);
} native;

static void find_native(void) {
    void *library = trp_os_find_library("opengl32.dll");
    if (library != NULL) {
        trp_os_load_function(library, "wglGetCurrentContext", &native.context);
        trp_os_load_function(library, "wglGetCurrentDC", &native.device_context);
        trp_os_load_function(library, "wglMakeCurrent", &native.make_current);
    }
}

static trp_context_binding native_binding(void) {
    return (trp_context_binding){.context = native.context(), .draw = native.device_context()};
}

static void bind_native(trp_context_binding binding) {
    native.make_current(binding.draw, binding.context);
}

#elif defined(__APPLE__)

// An NSOpenGLContext is made current through the CGL context in it.
static _Thread_local struct {
    void *(*context)(void);
    int (*make_current)(void *context);
} native;

static void find_native(void) {
    void *library = trp_os_find_library("/System/Library/Frameworks/OpenGL.framework/Versions/A/OpenGL");
    if (library != NULL) {
        trp_os_load_function(library, "CGLGetCurrentContext", &native.context);
        trp_os_load_function(library, "CGLSetCurrentContext", &native.make_current);
    }
}

static trp_context_binding native_binding(void) {
    return (trp_context_binding){.context = native.context()};
}

static void bind_native(trp_context_binding binding) {
    native.make_current(binding.context);
}

#else

// A drawable is an unsigned long, which is passed as a pointer is.
static _Thread_local struct {
    void *(*context)(void);
    void *(*display)(void);
    void *(*draw)(void);
    void *(*read)(void);
    int (*make_current)(void *display, void *draw, void *read, void *context);
} native;

static void find_native(void) {
    // Only a system with libglvnd has the first.
    void *library = trp_os_find_library("libGLX.so.0");
    library = library != NULL ? library : trp_os_find_library("libGL.so.1");
    if (library != NULL) {
        trp_os_load_function(library, "glXGetCurrentContext", &native.context);
        trp_os_load_function(library, "glXGetCurrentDisplay", &native.display);
        trp_os_load_function(library, "glXGetCurrentDrawable", &native.draw);
        trp_os_load_function(library, "glXGetCurrentReadDrawable", &native.read);
        trp_os_load_function(library, "glXMakeContextCurrent", &native.make_current);
    }
}

static trp_context_binding native_binding(void) {
    return (trp_context_binding){native.context(), native.display(), native.draw(), native.read()};
}

static void bind_native(trp_context_binding binding) {
    native.make_current(binding.display, binding.draw, binding.read, binding.context);
}

#endif

// Looking for a library that is not loaded searches the disk, which is too slow for every frame.
static void find_libraries(void) {
    static _Thread_local uint64_t searched_at;
    const uint64_t loads = trp_os_library_loads();
    if (loads != 0 && loads == searched_at) {
        return;
    }
    searched_at = loads;
    if (native.context == NULL) {
        find_native();
    }
    if (egl.context == NULL) {
        find_egl();
    }
}

static trp_current_context current_context(void) {
    find_libraries();
    trp_current_context current = {.egl_api = egl.api != NULL ? egl.api() : EGL_OPENGL_ES_API};
    if (native.context != NULL && native.context() != NULL) {
        current.native = native_binding();
    }
    if (egl.context != NULL && egl.context() != NULL) {
        current.egl = egl_binding();
    }
    return current;
}

static void release(const trp_current_context *current) {
    if (current->native.context != NULL) {
        bind_native((trp_context_binding){.display = current->native.display});
    }
    if (current->egl.context != NULL) {
        bind_egl((trp_context_binding){.display = current->egl.display});
    }
}

trp_current_context trp_context_set_aside(void) {
    const trp_current_context current = current_context();
    release(&current);
    return current;
}

void trp_context_restore(const trp_current_context *saved) {
    const trp_current_context displaced = trp_context_set_aside();
    if (saved->egl_api != displaced.egl_api) {
        egl.bind_api(saved->egl_api);
    }
    if (saved->native.context != NULL) {
        bind_native(saved->native);
    }
    if (saved->egl.context != NULL) {
        bind_egl(saved->egl);
    }
}
