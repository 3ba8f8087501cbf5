cmake_minimum_required(VERSION 3.25)
project(luxel VERSION 0.1.0 DESCRIPTION "A Vulkan path tracer for voxel worlds" LANGUAGES C CXX)

option(LUXEL_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
include(cmake/Shaders.cmake)

add_subdirectory(src)
add_subdirectory(apps)
if(LUXEL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
