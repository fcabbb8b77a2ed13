include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" TROUPE_ON_X86_64)

troupe_add_part(troupe troupe_cpu)
troupe_add_folders(troupe_cpu .)

# troupe_add_kernels(NAME LANES [COMPILER OPTIONS...])
# Compiles kernels/ once more, for vectors of that many pixels. instruction_sets.c chooses among them at run time.
function(troupe_add_kernels name lanes)
    troupe_add_part(troupe troupe_cpu_${name})
    troupe_add_folders(troupe_cpu_${name} kernels)
    target_compile_definitions(troupe_cpu_${name} PRIVATE TRP_KERNELS=${name} TRP_LANES=${lanes})
    target_include_directories(troupe_cpu_${name} PRIVATE ${SHADERS})
    target_compile_options(troupe_cpu_${name} PRIVATE ${ARGN})
endfunction()

troupe_add_kernels(plain 1)
troupe_add_kernels(baseline 4)
if(TROUPE_ON_X86_64)
    if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
        # On Windows GCC does not align the stack for wide vectors, and yet stores them as if it had.
        set(unaligned -Wa,-muse-unaligned-vector-move)
    endif()
    troupe_add_kernels(avx2 8 -mavx2 -mbmi -mbmi2 ${unaligned})
    troupe_add_kernels(avx512 16 -mavx512bw -mavx512dq -mavx512vl -mbmi -mbmi2 ${unaligned})
    target_compile_definitions(troupe_cpu PRIVATE TRP_HAS_AVX_KERNELS)
endif()
