# Compiles SHADER, a pass over images, into planted/NAME beside gpu_tests with RIGHT replaced by WRONG.
function(luxel_plant_still_error name shader right wrong)
  cmake_path(GET shader FILENAME pass)
  set(output ${PROJECT_BINARY_DIR}/planted/${name}/${pass}.spv)
  luxel_copy_with_error(${name} ${shader}.slang "${right}" "${wrong}")
  luxel_compile_shader(ROOT ${CMAKE_CURRENT_BINARY_DIR}/planted/${name} SOURCE ${shader}.slang
    OUTPUT ${output})
  target_sources(gpu_tests PRIVATE ${output})
endfunction()

# A tile that stops early is then a little too dark.
luxel_plant_still_error(miscounts_samples render/resolve
  "mean += excess / float(count + 1)" "mean += excess / (float(count) + 1.4)")
# As the usual filter does, each pixel divides by its own total of weights.
luxel_plant_still_error(one_sided_flow render/still/denoise
  "max(own_total, *other.weight(denoise_links))" "own_total")
