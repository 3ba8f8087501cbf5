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

