add_executable(luxel_cli)
luxel_sources(luxel_cli luxel luxel/bench)
target_include_directories(luxel_cli PRIVATE luxel)
set_target_properties(luxel_cli PROPERTIES OUTPUT_NAME luxel)
target_link_libraries(luxel_cli PRIVATE luxel CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(luxel_cli PRIVATE LUXEL_VERSION="${PROJECT_VERSION}")
target_precompile_headers(luxel_cli PRIVATE ${LUXEL_COMMON_HEADERS})
# Speed means nothing in these two, and optimising their libraries takes most of the compile time.
set_source_files_properties(luxel/command_line.cpp luxel/json.cpp
  PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
