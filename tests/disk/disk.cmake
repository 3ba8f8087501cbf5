# The library that bad_disk.cpp describes. It runs before a sanitizer has started.
add_library(bad_disk MODULE disk/bad_disk.cpp)
target_compile_options(bad_disk PRIVATE -Wall -Wextra -fno-sanitize=all)
target_link_options(bad_disk PRIVATE -fno-sanitize=all)
target_link_libraries(bad_disk PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(bad_disk PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(save_world disk/save_world.cpp)
target_link_libraries(save_world PRIVATE luxel_app)

add_dependencies(cli_tests bad_disk save_world)
add_dependencies(view_tests bad_disk)
