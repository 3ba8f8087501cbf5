# The target frame_tables renews the tables in docs/frame.md, and a test fails while they are stale.
add_executable(describe_passes)
luxel_sources(describe_passes ${CMAKE_CURRENT_LIST_DIR})
target_link_libraries(describe_passes PRIVATE fmt::fmt spirv-cross-core)

set(arguments primary_compute lighting_compute lighting_in_step_compute close_count tally change
  reuse_compute temporal filter anti_alias denoiser_guides_compute read_out)
list(TRANSFORM arguments REPLACE ".+" "${PROJECT_BINARY_DIR}/shaders/\\0.spv")
list(PREPEND arguments ${PROJECT_SOURCE_DIR}/docs/frame.md)
add_custom_target(frame_tables COMMAND describe_passes write ${arguments} DEPENDS luxel_gpu)
add_test(NAME frame-tables COMMAND describe_passes check ${arguments})
