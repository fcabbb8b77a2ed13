# Each program runs on an X server of its own, under a window manager, and is driven with real input events.
find_package(X11 ${TROUPE_TEST_PACKAGE})
find_program(XVFB_RUN_PROGRAM xvfb-run ${TROUPE_TEST_PACKAGE})
find_program(XDOTOOL_PROGRAM xdotool ${TROUPE_TEST_PACKAGE})
find_program(OPENBOX_PROGRAM openbox ${TROUPE_TEST_PACKAGE})
if(NOT (X11_FOUND AND XVFB_RUN_PROGRAM AND XDOTOOL_PROGRAM AND OPENBOX_PROGRAM))
    message(STATUS "Xlib, xvfb-run, xdotool or openbox was not found, so the window tests are left out")
    return()
endif()

add_library(test_manager STATIC manager.c show.c)
troupe_configure(test_manager)
target_link_libraries(test_manager PUBLIC test_support troupe::window PkgConfig::GLFW X11::X11)

troupe_add_tests(. ${XVFB_RUN_PROGRAM} --auto-servernum "--server-args=-screen 0 800x600x24")
get_directory_property(programs TESTS)
foreach(program IN LISTS programs)
    target_link_libraries(${program} PRIVATE test_manager)
endforeach()
# Two runs of xvfb-run that start together can pick the same display.
set_tests_properties(${programs} PROPERTIES LABELS window RESOURCE_LOCK xvfb)
