// Passes that are not presented. A capture is a target of the owner's, and reading it is a download that is waited for.
#include "owner.h"

void trp_vk_retire_capture(trp_vk_owner *owner) {
    trp_vk_destroy_download(&owner->core, owner->capture_download);
    trp_vk_destroy_texture(&owner->core, owner->capture);
    owner->capture_download = NULL;
    owner->capture = NULL;
    owner->captured = false;
}

static trp_result fit_capture(trp_vk_owner *owner, trp_size size) {
    const trp_texture *capture = owner->capture;
    if (capture != NULL && capture->extent.width == (uint32_t)size.width &&
        capture->extent.height == (uint32_t)size.height) {
        return TRP_OK;
    }
    trp_vk_retire_capture(owner);
    return trp_vk_create_target(&owner->core, size, &owner->capture);
}

trp_result trp_vk_draw_offscreen(trp_vk_owner *owner, const trp_pass *pass) {
    const bool captures = pass->destination != TRP_TO_TARGET;
    if (captures) {
        TRP_TRY(fit_capture(owner, pass->size));
    }
    TRP_TRY(trp_vk_begin_frame(owner, captures));
    TRP_TRY(trp_vk_record_into(&owner->core, captures ? owner->capture : pass->target, pass));
    TRP_TRY(trp_vk_submit_frame(owner, VK_NULL_HANDLE, VK_NULL_HANDLE));
    owner->captured |= captures;
    return TRP_OK;
}

static trp_result download_capture(trp_vk_owner *owner) {
    trp_vk_core *core = &owner->core;
    if (owner->capture_download == NULL) {
        TRP_TRY(trp_vk_create_download(core, owner->capture, &owner->capture_download));
    } else {
        trp_vk_repeat_download(core, owner->capture_download, owner->capture);
    }
    TRP_TRY(trp_vk_submit_transfers(owner, false));
    return trp_vk_own_queue.wait_for_frames(core);
}

trp_result trp_vk_read_capture(trp_vk_owner *owner, uint8_t *rgba, size_t stride) {
    if (!owner->captured) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "nothing has been drawn off screen");
    }
    const trp_result result = download_capture(owner);
    if (result != TRP_OK) {
        // Left queued, it would be written twice with no wait between.
        trp_vk_destroy_download(&owner->core, owner->capture_download);
        owner->capture_download = NULL;
        return result;
    }
    return trp_vk_read_download(&owner->core, owner->capture_download, rgba, stride);
}
