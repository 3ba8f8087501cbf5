# Everything that needs no device.
add_library(luxel_host STATIC)
luxel_sources(luxel_host core scene scene/street scene/terrain
  io io/gltf io/minecraft io/obj io/save io/scene_file io/vox)
target_include_directories(luxel_host
  PUBLIC ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(luxel_host
  PUBLIC glm::glm fmt::fmt TBB::tbb
  PRIVATE OpenEXR::OpenEXR PkgConfig::libdeflate PkgConfig::stb ZLIB::ZLIB
    meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::draco PkgConfig::libwebp
    PkgConfig::libutf8proc)
target_precompile_headers(luxel_host PRIVATE ${LUXEL_COMMON_HEADERS})
# A private copy: stb's settings are global, and many hosts tell it to flip every image.
set(stb_image ${CMAKE_CURRENT_BINARY_DIR}/stb_image.c)
file(CONFIGURE OUTPUT ${stb_image} CONTENT [[
#include <stdlib.h>
void* luxel_stb_grow(void* buffer, size_t bytes);
#define STBI_MALLOC malloc
#define STBI_REALLOC luxel_stb_grow
#define STBI_FREE free
#define STB_IMAGE_IMPLEMENTATION
#include <stb/stb_image.h>
]])
target_sources(luxel_host PRIVATE ${stb_image})
set_source_files_properties(${stb_image} PROPERTIES
  COMPILE_OPTIONS "-fvisibility=hidden;-w" SKIP_PRECOMPILE_HEADERS ON)

# The only target that calls Vulkan. The loader is opened at run time.
add_library(luxel_gpu STATIC)
luxel_sources(luxel_gpu gpu)
target_link_libraries(luxel_gpu
  PUBLIC luxel_host Vulkan::Headers
  PRIVATE spirv-cross-core SPIRV-Tools-opt ${CMAKE_DL_LIBS})
target_precompile_headers(luxel_gpu PRIVATE ${LUXEL_COMMON_HEADERS} gpu/vulkan.hpp)

set(shader_folder ${PROJECT_BINARY_DIR}/shaders)
set(shaders)
foreach(source IN ITEMS render/present/present render/resolve render/tone_map shade/integrate_energy
    render/raster/cull_batches render/raster/rasterise
    render/realtime/anti_alias render/realtime/change render/realtime/close_count
    render/realtime/filter render/realtime/read_out render/realtime/tally render/realtime/temporal
    render/still/denoise render/still/tile_errors)
  cmake_path(GET source FILENAME name)
  list(APPEND shaders ${shader_folder}/${name}.spv)
  luxel_compile_shader(ROOT ${CMAKE_CURRENT_SOURCE_DIR} SOURCE ${source}.slang
    OUTPUT ${shader_folder}/${name}.spv)
endforeach()
foreach(name IN ITEMS guides reference
    realtime/denoiser_guides realtime/lighting realtime/primary realtime/reuse)
  luxel_compile_tracing_shader(shaders ROOT ${CMAKE_CURRENT_SOURCE_DIR} SOURCE render/${name}.slang
    FOLDER ${shader_folder})
  luxel_compile_tracing_shader(shaders ROOT ${CMAKE_CURRENT_SOURCE_DIR} SOURCE render/${name}.slang
    FOLDER ${shader_folder} TEXTURED)
endforeach()
foreach(name IN ITEMS reference realtime/lighting)
  foreach(textured IN ITEMS "" TEXTURED)
    luxel_compile_tracing_shader(shaders ROOT ${CMAKE_CURRENT_SOURCE_DIR} SOURCE render/${name}.slang
      FOLDER ${shader_folder} TRACERS compute IN_STEP ${textured})
  endforeach()
endforeach()
list(APPEND shaders ${shader_folder}/rasterise_textured.spv)
luxel_compile_shader(ROOT ${CMAKE_CURRENT_SOURCE_DIR} SOURCE render/raster/rasterise.slang
  OUTPUT ${shader_folder}/rasterise_textured.spv DEFINES LUXEL_TEXTURES)
luxel_embed_shaders(luxel_gpu ${shaders})
set(LUXEL_SHADERS ${shaders} PARENT_SCOPE)

add_library(luxel STATIC)
luxel_sources(luxel surface trace shade render render/present render/raster render/realtime
  render/still api)
target_link_libraries(luxel PUBLIC luxel_gpu PRIVATE embree)
target_precompile_headers(luxel PRIVATE ${LUXEL_COMMON_HEADERS})

# What other projects link: the same objects, with only include/luxel and GLM showing.
add_library(luxel_shared SHARED)
add_library(luxel::luxel ALIAS luxel_shared)
set_target_properties(luxel_shared PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${LUXEL_INSTALL}>>)
foreach(part IN ITEMS luxel_host luxel_gpu luxel)
  set_target_properties(${part} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${part} PRIVATE -fno-semantic-interposition)
  target_sources(luxel_shared PRIVATE $<TARGET_OBJECTS:${part}>)
endforeach()
set_target_properties(luxel_shared PROPERTIES OUTPUT_NAME luxel EXPORT_NAME luxel
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(luxel_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(luxel_shared INTERFACE cxx_std_20)
target_link_libraries(luxel_shared INTERFACE glm::glm PRIVATE luxel)
# A host may have another SPIRV-Cross.
target_link_options(luxel_shared PRIVATE LINKER:--exclude-libs,ALL LINKER:--no-undefined)
