# Everything that needs no device.
add_library(luxel_host STATIC)
luxel_sources(luxel_host core scene scene/street io)
target_include_directories(luxel_host
  PUBLIC ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(luxel_host
  PUBLIC glm::glm fmt::fmt TBB::tbb
  PRIVATE OpenEXR::OpenEXR PkgConfig::libdeflate PkgConfig::stb)
target_precompile_headers(luxel_host PRIVATE ${LUXEL_COMMON_HEADERS})
