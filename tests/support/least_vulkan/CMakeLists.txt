# The layer, with its manifest beside it. least_vulkan.c in the folder above turns it on.
add_library(least_vulkan MODULE layer.c)
troupe_configure(least_vulkan)
set_target_properties(least_vulkan PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(least_vulkan SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR})
file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/layer.json INPUT ${CMAKE_CURRENT_SOURCE_DIR}/layer.json)

add_dependencies(test_support least_vulkan)
target_link_options(test_support PUBLIC "LINKER:--undefined=use_least_vulkan_limits")
