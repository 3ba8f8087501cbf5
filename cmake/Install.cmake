include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The programs hold their own copy of the library, so they run from anywhere.
add_custom_target(luxel_installed DEPENDS luxel_shared)
foreach(program IN ITEMS luxel_cli luxel_view)
  if(TARGET ${program})
    install(TARGETS ${program})
    add_dependencies(luxel_installed ${program})
  endif()
endforeach()

install(TARGETS luxel_shared EXPORT luxel INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/luxel TYPE INCLUDE)
install(DIRECTORY docs examples TYPE DOC)
install(FILES README.md LICENSE TYPE DOC)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/luxel)
install(EXPORT luxel NAMESPACE luxel:: FILE luxel-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(luxel-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/luxel-config.cmake ${PROJECT_BINARY_DIR}/luxel-config-version.cmake
  DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  include(${CMAKE_CURRENT_LIST_DIR}/Packages.cmake)
endif()
