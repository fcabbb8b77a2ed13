// WebP, through libwebp, which takes its working memory for itself.
#include "image/codec.h"
#include <string.h>

static bool recognises(trp_bytes file) {
    const char *bytes = file.data;
    return file.size >= 12 && memcmp(bytes, "RIFF", 4) == 0 && memcmp(bytes + 8, "WEBP", 4) == 0;
}

#if TRP_HAS_WEBP

#include <webp/decode.h>
#include <webp/demux.h>

static trp_result fail_damaged(void) {
    return TRP_FAIL(TRP_ERROR_FORMAT, "is a WebP image that is damaged or cut short");
}

static trp_result measure(const trp_allocator *allocator, trp_bytes file, trp_size *size) {
    (void)allocator;
    return WebPGetInfo(file.data, file.size, &size->width, &size->height) ? TRP_OK : fail_damaged();
}

// The frame of an animation may cover only a part of the canvas.
static trp_result decode_frame(const WebPIterator *frame, trp_size size, trp_canvas *canvas) {
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config) || frame->x_offset + frame->width > size.width ||
        frame->y_offset + frame->height > size.height) {
        return fail_damaged();
    }
    uint8_t *rgba = NULL;
    TRP_TRY(trp_canvas_allocate(canvas, size, &rgba));
    const size_t stride = (size_t)size.width * 4;
    const size_t start = (size_t)frame->y_offset * stride + (size_t)frame->x_offset * 4;
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = (WebPRGBABuffer){rgba + start, (int)stride, (size_t)size.height * stride - start};
    const VP8StatusCode status = WebPDecode(frame->fragment.bytes, frame->fragment.size, &config);
    if (status == VP8_STATUS_OUT_OF_MEMORY) {
        return TRP_FAIL(TRP_ERROR_OUT_OF_MEMORY, "out of memory while decoding");
    }
    return status == VP8_STATUS_OK ? TRP_OK : fail_damaged();
}

static trp_result decode(trp_bytes file, trp_canvas *canvas) {
    trp_size size = {0};
    TRP_TRY(measure(NULL, file, &size));
    WebPDemuxer *chunks = WebPDemux(&(WebPData){file.data, file.size});
    WebPIterator frame = {0};
    const trp_result result =
        WebPDemuxGetFrame(chunks, 1, &frame) ? decode_frame(&frame, size, canvas) : fail_damaged();
    WebPDemuxReleaseIterator(&frame);
    WebPDemuxDelete(chunks);
    return result;
}

#else

static trp_result measure(const trp_allocator *allocator, trp_bytes file, trp_size *size) {
    (void)allocator, (void)file, (void)size;
    return TRP_FAIL(TRP_ERROR_UNSUPPORTED,
                    "is a WebP image, and troupe was built without libwebp; save it as PNG, or build with TROUPE_WEBP");
}

static trp_result decode(trp_bytes file, trp_canvas *canvas) {
    return measure(trp_canvas_allocator(canvas), file, &(trp_size){0});
}

#endif

const trp_codec trp_codec_webp = {recognises, measure, decode};
