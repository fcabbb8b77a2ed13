// The calls of gl.h: a host's context as the OpenGL backend's device.
#include "base/error.h"
#include "frame/hosting.h"
#include "gl/gl_backend.h"

static trp_result open_context(void *context, trp_backend backend, const trp_device_options *options,
                               trp_device **device) {
    (void)backend;
    return trp_gl_open(context, options, device);
}

trp_result trp_gl_create_renderer(const trp_gl_host *host, const trp_renderer_desc *desc, trp_renderer **renderer) {
    TRP_NEED(renderer);
    TRP_NEED(host);
    TRP_NEED(host->find);
    trp_gl_context context = {.host = *host};
    return trp_hosting_create(TRP_BACKEND_GL, (trp_device_opener){open_context, &context}, desc, renderer);
}

trp_result trp_gl_draw(trp_renderer *renderer, const trp_gl_target *target, const trp_view *views, size_t count) {
    trp_device *device = NULL;
    TRP_TRY(trp_hosting_device(renderer, TRP_BACKEND_GL, &device));
    TRP_TRY(trp_gl_check_current(device));
    // The backend turns multisampling off, so every sample of a pixel is shaded as its centre.
    return trp_hosting_draw(renderer, (trp_host_pass){target != NULL ? target : &(trp_gl_target){0}}, views, count);
}

trp_result trp_gl_wrap_texture(trp_renderer *renderer, const trp_gl_texture *texture, trp_image *image) {
    TRP_NEED(texture);
    TRP_NEED(image);
    trp_device *device = NULL;
    TRP_TRY(trp_hosting_device(renderer, TRP_BACKEND_GL, &device));
    trp_texture *wrapped = NULL;
    TRP_TRY(trp_gl_wrap(device, texture, &wrapped));
    return trp_hosting_wrap(renderer, wrapped, &texture->desc, image);
}

trp_result trp_gl_set_host(trp_renderer *renderer, const trp_gl_host *host) {
    if (host == NULL) {
        return trp_hosting_move(renderer, TRP_BACKEND_GL, NULL);
    }
    TRP_NEED(host->find);
    trp_gl_context context = {.host = *host};
    return trp_hosting_move(renderer, TRP_BACKEND_GL, &(trp_device_opener){open_context, &context});
}
