// Which compilations of kernels/ this processor can run.
#include "cpu/kernels.h"

#if defined(__SSE2__)
#define BASELINE_NAME "SSE2"
#elif defined(__aarch64__)
#define BASELINE_NAME "NEON"
#else
#define BASELINE_NAME "generic vectors"
#endif

#define KERNELS(set, narrow_set, name)                                                                                 \
    (trp_kernels) {                                                                                                    \
        name, TRP_KERNEL_OF(set, bin), TRP_KERNEL_OF(set, composite), TRP_KERNEL_OF(narrow_set, composite),            \
            TRP_KERNEL_OF(set, copy_swapped)                                                                           \
    }

TRP_DECLARE_KERNELS(plain);
TRP_DECLARE_KERNELS(baseline);
#ifdef TRP_HAS_AVX_KERNELS
TRP_DECLARE_KERNELS(avx2);
TRP_DECLARE_KERNELS(avx512);
#endif

size_t trp_list_instruction_sets(trp_kernels sets[TRP_MOST_INSTRUCTION_SETS]) {
    size_t count = 0;
#ifdef TRP_HAS_AVX_KERNELS
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2")) {
        if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
            __builtin_cpu_supports("avx512vl")) {
            sets[count++] = KERNELS(avx512, avx2, "AVX-512");
        }
        sets[count++] = KERNELS(avx2, avx2, "AVX2");
    }
#endif
    sets[count++] = KERNELS(baseline, baseline, BASELINE_NAME);
    sets[count++] = KERNELS(plain, plain, "plain C");
    return count;
}
