cmake_minimum_required(VERSION 3.25)
project(fetching LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(luxel GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
FetchContent_MakeAvailable(luxel)

add_executable(edit_and_render ${luxel_SOURCE_DIR}/examples/edit_and_render.cpp)
target_link_libraries(edit_and_render PRIVATE luxel::luxel)
