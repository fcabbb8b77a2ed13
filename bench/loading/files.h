// Sheet files of any number of frames, in clips of ten, over the image "page.png".
#ifndef LOADING_FILES_H
#define LOADING_FILES_H

#include <stdint.h>
#include <stdio.h>

enum { CLIP_LENGTH = 10 };

typedef struct file_kind {
    const char *name;
    void (*write)(FILE *file, uint32_t frame_count);
    uint32_t most_frames;
} file_kind;

extern const file_kind file_kinds[];
extern const size_t file_kind_count;

#endif
