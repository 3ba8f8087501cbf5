# These link only under the preset fuzz. The other presets list them for the linter.
function(luxel_fuzzer name library)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name}.cpp ${ARGN})
  target_link_libraries(fuzz_${name} PRIVATE ${library})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

# In place of the shared library, which the fuzzer cannot see into.
file(CONFIGURE OUTPUT stb_image.c
  CONTENT "#define STB_IMAGE_IMPLEMENTATION\n#include <stb/stb_image.h>\n")
luxel_fuzzer(loaders luxel_host ${CMAKE_CURRENT_BINARY_DIR}/stb_image.c)
luxel_fuzzer(checkpoints luxel)
