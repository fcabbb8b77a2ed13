#include "image/decode.h"

#include "base/memory.h"

const trp_codec *trp_codec_of(trp_bytes file) {
    // From the surest signature to TGA, which has none.
    static const trp_codec *const codecs[] = {&trp_codec_png,      &trp_codec_jpeg, &trp_codec_gif, &trp_codec_webp,
                                              &trp_codec_aseprite, &trp_codec_bmp,  &trp_codec_tga};
    for (size_t i = 0; i < TRP_COUNT_OF(codecs); i++) {
        if (codecs[i]->recognises(file)) {
            return codecs[i];
        }
    }
    return NULL;
}

trp_result trp_declared_size(const trp_allocator *allocator, trp_bytes file, trp_size *size) {
    const trp_codec *codec = trp_codec_of(file);
    return codec != NULL ? codec->measure(allocator, file, size) : TRP_ERROR_UNSUPPORTED;
}

static trp_result decode_built_in(void *context, trp_bytes file, trp_canvas *canvas) {
    (void)context;
    const trp_codec *codec = trp_codec_of(file);
    if (codec == NULL) {
        return TRP_FAIL(TRP_ERROR_FORMAT, file.size == 0 ? "is empty" : "is not a " TRP_IMAGE_FORMATS " image");
    }
    return codec->decode(file, canvas);
}

trp_result trp_decode_frames(void *context, trp_bytes file, trp_canvas *canvas) {
    (void)context;
    const trp_codec *codec = trp_codec_of(file);
    if (codec == NULL || codec->decode_frames == NULL) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "is no longer an Aseprite file or a GIF");
    }
    return codec->decode_frames(file, canvas);
}

static trp_result ask_decoder(const trp_decoding *how, trp_decoder decoder, trp_bytes file, trp_picture *picture) {
    if (decoder.decode == NULL) {
        return TRP_ERROR_UNSUPPORTED;
    }
    trp_canvas canvas = {how};
    trp_error_set(TRP_ERROR_FORMAT, "the host's decoder failed");
    const trp_result result = decoder.decode(decoder.context, file, &canvas);
    if (result != TRP_OK) {
        trp_picture_destroy(&canvas.picture);
        return result;
    }
    *picture = canvas.picture;
    return picture->rgba != NULL ? TRP_OK : TRP_FAIL(TRP_ERROR_FORMAT, "the host's decoder made no pixels");
}

trp_result trp_decode(const trp_decoding *how, trp_bytes file, trp_picture *picture) {
    const trp_decoder decoders[] = {how->first, how->options->io.decoder, {decode_built_in}};
    trp_result result = TRP_ERROR_UNSUPPORTED;
    for (size_t i = 0; i < TRP_COUNT_OF(decoders) && result == TRP_ERROR_UNSUPPORTED; i++) {
        result = ask_decoder(how, decoders[i], file, picture);
    }
    return result;
}
