# The Vulkan layer that faults.hpp describes.
add_library(luxel_faults SHARED)
luxel_sources(luxel_faults faults)
target_include_directories(luxel_faults PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(luxel_faults PRIVATE Vulkan::Headers fmt::fmt)
set_target_properties(luxel_faults PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/faults)
# Its countdowns outlast each instance.
target_link_options(luxel_faults PRIVATE LINKER:-z,nodelete)
configure_file(faults/manifest.json ${PROJECT_BINARY_DIR}/faults/manifest.json COPYONLY)

target_link_libraries(gpu_tests PRIVATE luxel_faults)
add_dependencies(cli_tests luxel_faults)
add_dependencies(view_tests luxel_faults)
