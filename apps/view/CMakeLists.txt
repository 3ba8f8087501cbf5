# All of the viewer that needs no window.
add_library(luxel_view_model STATIC)
luxel_sources(luxel_view_model model)
target_include_directories(luxel_view_model PUBLIC .)
target_link_libraries(luxel_view_model PUBLIC luxel_app Vulkan::Headers)
target_precompile_headers(luxel_view_model REUSE_FROM luxel_app)

find_package(X11 REQUIRED)
add_executable(luxel_view)
luxel_sources(luxel_view . window)
set_target_properties(luxel_view PROPERTIES OUTPUT_NAME luxel-view)
target_link_libraries(luxel_view PRIVATE luxel_view_model PkgConfig::imgui glfw Vulkan::Vulkan
  X11::X11)
target_precompile_headers(luxel_view REUSE_FROM luxel_app)
# Otherwise GLFW includes OpenGL's header.
set_property(TARGET luxel_view APPEND PROPERTY COMPILE_DEFINITIONS GLFW_INCLUDE_NONE)
