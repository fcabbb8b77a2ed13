// For the functions that qsort() and bsearch() take.
#ifndef TRP_COMPARE_H
#define TRP_COMPARE_H

/// -1, 0 or 1, for two numbers of any type.
#define TRP_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#endif
