// Builds with a sanitizer check each incremental structure against what it would be if made from scratch.
#ifndef TRP_VALIDATION_H
#define TRP_VALIDATION_H

#include <assert.h>

#ifdef TRP_VALIDATES
#define TRP_VALIDATE(condition) assert(condition)
#else
#define TRP_VALIDATE(condition) (void)(0 && (condition))
#endif

#endif
