// A command may write a PNG under a name that the user did not give. It signs that file, and so knows later whether
// the file is still its own to replace. The signature is a text chunk with a checksum of the signer and the picture.
#ifndef CLI_SIGNATURE_H
#define CLI_SIGNATURE_H

#include <stdbool.h>

/// Adds the signature to a PNG. Sets errno when it returns false.
bool sign_png(const char *path, const char *signer);

/// Whether there is no such file, or only one that `signer` has signed and nothing has changed since.
bool may_replace(const char *path, const char *signer);

#endif
