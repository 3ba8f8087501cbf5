# Gives gpu_tests `measurements()`: how each shader lays out each shared struct, beside how C++ does.
set(folder ${CMAKE_CURRENT_BINARY_DIR}/layout)
file(GLOB_RECURSE shared_headers CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/src/*.h ${CMAKE_CURRENT_SOURCE_DIR}/*.h)
add_custom_command(OUTPUT ${folder}/every_struct.slang ${folder}/shared_structs.hpp
  COMMAND ${CMAKE_COMMAND} "-DHEADERS=${shared_headers}" -DFOLDER=${folder}
          -P ${CMAKE_CURRENT_LIST_DIR}/list_structs.cmake
  DEPENDS ${shared_headers} ${CMAKE_CURRENT_LIST_DIR}/list_structs.cmake
  VERBATIM)
luxel_compile_shader(ROOT ${folder} SOURCE every_struct.slang OUTPUT ${folder}/every_struct.spv)

add_custom_target(generated_headers DEPENDS ${folder}/shared_structs.hpp)
add_executable(measure_layouts)
add_dependencies(measure_layouts generated_headers)
luxel_sources(measure_layouts ${CMAKE_CURRENT_LIST_DIR})
target_include_directories(measure_layouts PRIVATE ${folder} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(measure_layouts PRIVATE fmt::fmt glm::glm spirv-cross-core)

set(measured ${folder}/every_struct.spv ${LUXEL_SHADERS})
add_custom_command(OUTPUT ${folder}/measurements.cpp
  COMMAND measure_layouts ${folder}/measurements.cpp ${measured}
  DEPENDS measure_layouts ${measured}
  VERBATIM)
target_sources(gpu_tests PRIVATE ${folder}/measurements.cpp)
