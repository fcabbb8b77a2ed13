// Frames as images, through the Xlib that GLFW has loaded. Its calls are declared here, so that a build needs nothing
// of X11's.
#include "window/presenters.h"

#include "base/error.h"
#include "base/os.h"
#include "base/rect.h"
#include "window/glfw.h"

enum { Z_PIXMAP = 2, LSB_FIRST = 0, USUAL_REFRESH_RATE = 60 };

typedef unsigned long x11_id;

static struct {
    int (*GetGeometry)(void *display, x11_id window, x11_id *root, int *x, int *y, unsigned *width, unsigned *height,
                       unsigned *border, unsigned *depth);
    int (*ImageByteOrder)(void *display);
    void *(*CreateGC)(void *display, x11_id window, unsigned long mask, void *values);
    int (*FreeGC)(void *display, void *context);
    void *(*CreateImage)(void *display, void *visual, unsigned depth, int format, int offset, void *data,
                         unsigned width, unsigned height, int padding, int stride);
    int (*PutImage)(void *display, x11_id window, void *context, void *image, int from_x, int from_y, int x, int y,
                    unsigned width, unsigned height);
    int (*Sync)(void *display, int discard);
    int (*Free)(void *data);
} x;

typedef struct x11_presenter {
    const trp_allocator *allocator;
    void *display, *context;
    x11_id window;
    unsigned depth;
    trp_size size;
    uint32_t *pixels;
    void *image; ///< Null until there are pixels of that size.
    double period, due_at;
} x11_presenter;

#define FIND(name) trp_os_load_function(library, "X" #name, &x.name)

static bool find_functions(void) {
    void *library = trp_os_find_library("libX11.so.6");
    return library != NULL && FIND(GetGeometry) && FIND(ImageByteOrder) && FIND(CreateGC) && FIND(FreeGC) &&
           FIND(CreateImage) && FIND(PutImage) && FIND(Sync) && FIND(Free);
}

static void destroy_image(x11_presenter *presenter) {
    if (presenter->image != NULL) {
        x.Free(presenter->image);
    }
    trp_free(presenter->allocator, presenter->pixels);
    presenter->image = presenter->pixels = NULL;
}

static trp_result acquire(void *handle, trp_size size, trp_cpu_target *target) {
    x11_presenter *presenter = handle;
    if (presenter->image == NULL || !trp_same_size(size, presenter->size)) {
        destroy_image(presenter);
        presenter->size = size;
        TRP_TRY(trp_resize(presenter->allocator, &presenter->pixels, (size_t)size.width * (size_t)size.height, 4));
        presenter->image = x.CreateImage(presenter->display, NULL, presenter->depth, Z_PIXMAP, 0, presenter->pixels,
                                         (unsigned)size.width, (unsigned)size.height, 32, size.width * 4);
    }
    *target = (trp_cpu_target){presenter->pixels, size, (ptrdiff_t)size.width * 4, TRP_PIXEL_BGRA};
    return presenter->image != NULL ? TRP_OK : TRP_FAIL(TRP_ERROR_OUT_OF_MEMORY, "Xlib is out of memory");
}

// The core protocol does not tell when the display is refreshed, so frames only keep to its rate.
static void present(void *handle, bool vsync) {
    x11_presenter *presenter = handle;
    while (vsync && trp_os_seconds() < presenter->due_at) {
        trp_os_wait_for_input(-1, presenter->due_at);
    }
    presenter->due_at = TRP_MAX(vsync ? presenter->due_at + presenter->period : 0, trp_os_seconds());
    x.PutImage(presenter->display, presenter->window, presenter->context, presenter->image, 0, 0, 0, 0,
               (unsigned)presenter->size.width, (unsigned)presenter->size.height);
    x.Sync(presenter->display, false);
}

static void close_presenter(void *handle) {
    x11_presenter *presenter = handle;
    destroy_image(presenter);
    if (presenter->context != NULL) {
        x.FreeGC(presenter->display, presenter->context);
    }
    trp_free(presenter->allocator, presenter);
}

static double refresh_period(void) {
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode *mode = monitor != NULL ? glfwGetVideoMode(monitor) : NULL;
    return 1.0 / (mode != NULL && mode->refreshRate > 0 ? mode->refreshRate : USUAL_REFRESH_RATE);
}

trp_result trp_x11_presenter_open(const trp_allocator *allocator, GLFWwindow *glfw, trp_cpu_window *presenter) {
    x11_presenter shape = {allocator, trp_glfw_x11_display()};
    if (shape.display == NULL || !find_functions()) {
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "it shows in a window only on X11, Wayland and Windows");
    }
    shape.window = trp_glfw_x11_window(glfw);
    shape.period = refresh_period();
    x.GetGeometry(shape.display, shape.window, &(x11_id){0}, &(int){0}, &(int){0}, &(unsigned){0}, &(unsigned){0},
                  &(unsigned){0}, &shape.depth);
    if ((shape.depth != 24 && shape.depth != 32) || x.ImageByteOrder(shape.display) != LSB_FIRST) {
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "it needs a little-endian display of 24 bits, and this one has %u",
                        shape.depth);
    }
    x11_presenter *made = TRP_NEW(allocator, x11_presenter);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    *made = shape;
    made->context = x.CreateGC(shape.display, shape.window, 0, NULL);
    if (made->context == NULL) {
        close_presenter(made);
        return TRP_FAIL(TRP_ERROR_OUT_OF_MEMORY, "Xlib is out of memory");
    }
    *presenter = (trp_cpu_window){made, acquire, present, close_presenter};
    return TRP_OK;
}
