// Frames as device-independent bitmaps.
#include "window/presenters.h"

#include "base/error.h"
#include "base/os_windows.h"
#include "base/rect.h"

HWND glfwGetWin32Window(struct GLFWwindow *glfw);

typedef struct gdi_presenter {
    const trp_allocator *allocator;
    HWND window;
    trp_size size;
    uint32_t *pixels;
    HRESULT(WINAPI *await_display)(void); ///< May be null.
} gdi_presenter;

static trp_result acquire(void *handle, trp_size size, trp_cpu_target *target) {
    gdi_presenter *presenter = handle;
    if (!trp_same_size(size, presenter->size)) {
        TRP_TRY(trp_resize(presenter->allocator, &presenter->pixels, (size_t)size.width * (size_t)size.height, 4));
        presenter->size = size;
    }
    *target = (trp_cpu_target){presenter->pixels, size, (ptrdiff_t)size.width * 4, TRP_PIXEL_BGRA};
    return TRP_OK;
}

static void present(void *handle, bool vsync) {
    const gdi_presenter *presenter = handle;
    const trp_size size = presenter->size;
    // A negative height puts the top row first.
    const BITMAPINFO format = {{sizeof format.bmiHeader, size.width, -size.height, 1, 32, BI_RGB}};
    HDC context = GetDC(presenter->window);
    SetDIBitsToDevice(context, 0, 0, (DWORD)size.width, (DWORD)size.height, 0, 0, 0, (UINT)size.height,
                      presenter->pixels, &format, DIB_RGB_COLORS);
    ReleaseDC(presenter->window, context);
    if (vsync && presenter->await_display != NULL) {
        presenter->await_display();
    }
}

static void close_presenter(void *handle) {
    gdi_presenter *presenter = handle;
    trp_free(presenter->allocator, presenter->pixels);
    trp_free(presenter->allocator, presenter);
}

trp_result trp_gdi_presenter_open(const trp_allocator *allocator, struct GLFWwindow *glfw, trp_cpu_window *presenter) {
    gdi_presenter *made = TRP_NEW(allocator, gdi_presenter);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    *made = (gdi_presenter){allocator, glfwGetWin32Window(glfw)};
    void *library = trp_os_find_library("dwmapi.dll");
    if (library != NULL) {
        trp_os_load_function(library, "DwmFlush", &made->await_display);
    }
    *presenter = (trp_cpu_window){made, acquire, present, close_presenter};
    return TRP_OK;
}
