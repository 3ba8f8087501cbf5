find_package(GTest REQUIRED)
include(GoogleTest)

add_library(luxel_oracle STATIC)
luxel_sources(luxel_oracle ${PROJECT_SOURCE_DIR}/src/oracle)
target_link_libraries(luxel_oracle PUBLIC luxel_host)
target_precompile_headers(luxel_oracle PRIVATE ${LUXEL_COMMON_HEADERS})

add_library(luxel_test_support STATIC)
luxel_sources(luxel_test_support support)
target_include_directories(luxel_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(luxel_test_support PUBLIC luxel_host luxel_oracle GTest::gmock)
target_link_libraries(luxel_test_support PRIVATE PkgConfig::libdeflate PkgConfig::stb)
target_precompile_headers(luxel_test_support PRIVATE ${LUXEL_COMMON_HEADERS} <gmock/gmock.h>)

# A test program from the files in `folder`.
function(luxel_tests folder)
  add_executable(${folder}_tests)
  luxel_sources(${folder}_tests ${folder})
  target_link_libraries(${folder}_tests PRIVATE luxel_test_support GTest::gmock_main ${ARGN})
  target_precompile_headers(${folder}_tests REUSE_FROM luxel_test_support)
endfunction()

# Runs that program in `count` parts, which `ctest --parallel` spreads over the cores. Lavapipe then
# fills fresh memory with rubbish, as a GPU would leave it.
function(luxel_run_tests folder count)
  set(leak_options "suppressions='${PROJECT_SOURCE_DIR}/tests/leaks_of_drivers.txt':print_suppressions=0")
  foreach(part RANGE 1 ${count})
    math(EXPR index "${part} - 1")
    add_test(NAME ${folder}-${part} COMMAND ${folder}_tests)
    set_tests_properties(${folder}-${part} PROPERTIES ENVIRONMENT
      "GTEST_TOTAL_SHARDS=${count};GTEST_SHARD_INDEX=${index};LVP_POISON_MEMORY=true;LSAN_OPTIONS=${leak_options}")
  endforeach()
endfunction()

luxel_tests(host meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::stb
  OpenEXR::OpenEXR ZLIB::ZLIB ${CMAKE_DL_LIBS})

luxel_tests(cli nlohmann_json::nlohmann_json)
set_property(SOURCE cli/program.cpp
  PROPERTY COMPILE_DEFINITIONS LUXEL_PROGRAM="$<TARGET_FILE:luxel_cli>")
add_dependencies(cli_tests luxel_cli)
# The examples' stand-in for an engine serves the tests too.
add_library(luxel_example_engine STATIC ${PROJECT_SOURCE_DIR}/examples/engine.cpp)
target_include_directories(luxel_example_engine PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(luxel_example_engine PUBLIC luxel Vulkan::Vulkan)
luxel_tests(gpu luxel luxel_oracle luxel_example_engine)
luxel_run_tests(gpu 2)
luxel_run_tests(cli 1)
luxel_run_tests(host 1)
include(view/view.cmake)
include(faults/faults.cmake)
include(disk/disk.cmake)
include(fuzz/fuzz.cmake)
include(gpu/planted_errors.cmake)
include(gpu/still_errors.cmake)
include(gpu/scattered_subgroups.cmake)
include(gpu/probes.cmake)
include(gpu/layout/layouts.cmake)
include(../docs/frame/tables.cmake)
include(../bench/scaling/saving.cmake)

# `luxel bench` must notice one of the planted errors too.
set(wrong_shaders ${PROJECT_BINARY_DIR}/planted/dropped_cosine)
add_custom_target(wrong_shaders DEPENDS ${wrong_shaders}/reference_compute.spv)
add_dependencies(cli_tests wrong_shaders)
add_dependencies(gpu_tests wrong_shaders)
set_property(SOURCE cli/commands_test.cpp
  PROPERTY COMPILE_DEFINITIONS LUXEL_WRONG_SHADERS="${wrong_shaders}")

if(LUXEL_INSTALL)
  add_test(NAME package
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/installed.sh ${PROJECT_BINARY_DIR} ${LUXEL_SLANGC})
endif()
