find_package(X11 REQUIRED)

luxel_tests(view luxel_view_model X11::X11)
set_property(SOURCE view/window_test.cpp
  PROPERTY COMPILE_DEFINITIONS LUXEL_PROGRAM="$<TARGET_FILE:luxel_cli>")
add_dependencies(view_tests luxel_cli luxel_view)
luxel_run_tests(view 1)
