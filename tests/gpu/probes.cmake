# Small shaders through which the tests run src/shade by itself.
set(probe_shaders)
foreach(name IN ITEMS append_digit furnace large_group
    probe_bsdf probe_light_tree probe_phase probe_sky probe_sun)
  set(output ${PROJECT_BINARY_DIR}/probes/${name}.spv)
  luxel_compile_shader(ROOT ${CMAKE_CURRENT_SOURCE_DIR} SOURCE gpu/shaders/${name}.slang
    OUTPUT ${output})
  list(APPEND probe_shaders ${output})
endforeach()
target_sources(gpu_tests PRIVATE ${probe_shaders})
