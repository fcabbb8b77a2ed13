cmake_minimum_required(VERSION 3.21)
project(troupe VERSION 0.1.0 DESCRIPTION "A batched sprite renderer" LANGUAGES C)

option(TROUPE_TESTS "Build the tests, benchmarks and samples, where their packages are found" ${PROJECT_IS_TOP_LEVEL})
option(TROUPE_CURL "Fetch http: and https: URLs with libcurl, if it is found" ON)
option(TROUPE_WERROR "Treat warnings as errors, and a missing test package too" OFF)
set(TROUPE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(cmake/targets.cmake)
include(cmake/dependencies.cmake)

add_library(troupe STATIC)
add_library(troupe::troupe ALIAS troupe)
troupe_configure(troupe)
target_include_directories(troupe PUBLIC include PRIVATE src renderer)

add_subdirectory(renderer)
add_subdirectory(src)

if(TROUPE_TESTS)
    enable_testing()
    add_subdirectory(samples)
    add_subdirectory(bench)
    add_subdirectory(tests)
endif()
