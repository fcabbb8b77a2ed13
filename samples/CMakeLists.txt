# Each sample is one file, built to bin/ under its own name. Run them from the repository's root, for samples/art.
function(troupe_add_sample source library)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    troupe_configure(${name})
    target_link_libraries(${name} PRIVATE ${library})
endfunction()

troupe_add_sample(hello.c troupe::window)
troupe_add_sample(headless.c troupe::troupe)
troupe_add_sample(events.c troupe::troupe)
troupe_add_sample(loading.c troupe::window)
troupe_add_sample(art/make_art.c troupe_demo_art)
