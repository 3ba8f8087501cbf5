# These link only under the preset fuzz. The other presets list them for the linter.
function(luxel_fuzzer name library)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE ${library})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

luxel_fuzzer(loaders luxel_host)
target_link_libraries(fuzz_loaders PRIVATE OpenEXR::OpenEXR)
luxel_fuzzer(checkpoints luxel)
