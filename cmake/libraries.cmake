# A library is made of parts. Each is compiled once, and goes into both its static and its shared form.

# Makes troupe::ALIAS, which is static, and troupe::ALIAS_shared.
function(troupe_add_library library alias)
    add_library(${library} STATIC)
    add_library(${library}_shared SHARED)
    string(REPLACE _ - file ${library})
    foreach(form "" _shared)
        add_library(troupe::${alias}${form} ALIAS ${library}${form})
        troupe_configure(${library}${form})
        set_target_properties(${library}${form} PROPERTIES EXPORT_NAME ${alias}${form} OUTPUT_NAME ${file}
            ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
        target_include_directories(${library}${form} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    endforeach()
    # A minor version may add fields to descriptors, which keeps sources working and not binaries.
    set_target_properties(${library}_shared PROPERTIES
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    target_compile_definitions(${library}_shared INTERFACE TRP_SHARED)
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        target_link_options(${library}_shared PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
    endif()
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT TROUPE_INSTALL)
        set_target_properties(${library} ${library}_shared PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endfunction()

# troupe_add_part(LIBRARY PART [SYSTEM LIBRARIES THAT IT CALLS...])
function(troupe_add_part library part)
    add_library(${part} OBJECT EXCLUDE_FROM_ALL)
    troupe_configure(${part})
    target_include_directories(${part} PRIVATE
        ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/renderer)
    # A fused multiply and add would round differently from one processor to the next.
    target_compile_options(${part} PRIVATE -fno-math-errno -ffp-contract=off)
    target_compile_definitions(${part} PRIVATE TRP_BUILDING
        TRP_HAS_GL=$<BOOL:${TROUPE_GL}> TRP_HAS_EGL=$<BOOL:${TROUPE_EGL}> TRP_HAS_VULKAN=$<BOOL:${TROUPE_VULKAN}>)
    target_link_libraries(${part} PRIVATE ${ARGN})
    foreach(form ${library} ${library}_shared)
        target_sources(${form} PRIVATE $<TARGET_OBJECTS:${part}>)
        target_link_libraries(${form} PRIVATE ${ARGN})
    endforeach()
endfunction()
