# Options, jobs and messages, which the programs share.
add_library(luxel_app STATIC)
luxel_sources(luxel_app common)
target_include_directories(luxel_app PUBLIC common)
target_link_libraries(luxel_app PUBLIC luxel fmt::fmt PRIVATE CLI11::CLI11)
target_compile_definitions(luxel_app PUBLIC LUXEL_VERSION="${PROJECT_VERSION}")
target_precompile_headers(luxel_app PRIVATE ${LUXEL_COMMON_HEADERS})

add_executable(luxel_cli)
luxel_sources(luxel_cli luxel luxel/batch luxel/bench)
target_include_directories(luxel_cli PRIVATE luxel)
set_target_properties(luxel_cli PROPERTIES OUTPUT_NAME luxel)
target_link_libraries(luxel_cli PRIVATE luxel_app nlohmann_json::nlohmann_json)
target_precompile_headers(luxel_cli REUSE_FROM luxel_app)

# Speed means nothing in these, and optimising their libraries takes most of the compile time.
# At -O0 their copies of std::string's members would slow the whole program, which links those.
set_source_files_properties(common/arguments.cpp luxel/json.cpp
  luxel/batch/job_line.cpp luxel/batch/record.cpp
  PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)

add_subdirectory(view)
