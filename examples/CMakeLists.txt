# A project of its own: cmake -S examples -B build-examples -DCMAKE_PREFIX_PATH=WHERE_LUXEL_IS
cmake_minimum_required(VERSION 3.25)
project(luxel_examples LANGUAGES CXX)

find_package(luxel 0.1 REQUIRED)

add_executable(edit_and_render edit_and_render.cpp)
target_link_libraries(edit_and_render PRIVATE luxel::luxel)

# Only the others use Vulkan.
find_package(Vulkan 1.3 REQUIRED)
add_library(engine STATIC engine.cpp)
target_link_libraries(engine PUBLIC luxel::luxel Vulkan::Vulkan)

add_executable(own_device own_device.cpp)
target_link_libraries(own_device PRIVATE engine)

find_program(SLANGC slangc)
if(NOT SLANGC)
  message(STATUS "own_denoiser is left out: its shader needs slangc on PATH, or -DSLANGC=")
  return()
endif()
set(source ${PROJECT_SOURCE_DIR}/own_denoiser.slang)
set(spirv ${PROJECT_BINARY_DIR}/own_denoiser.spv)
add_custom_command(OUTPUT ${spirv} DEPENDS ${source}
  COMMAND ${SLANGC} ${source} -target spirv -O0 -o ${spirv} VERBATIM)
add_executable(own_denoiser own_denoiser.cpp image_filter.cpp ${spirv})
target_link_libraries(own_denoiser PRIVATE engine)
