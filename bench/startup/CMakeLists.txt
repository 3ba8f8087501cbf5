add_executable(bare_device)
luxel_sources(bare_device .)
target_link_libraries(bare_device PRIVATE Vulkan::Vulkan)
