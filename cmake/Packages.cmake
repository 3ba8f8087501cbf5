set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "Luxel maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Renders MagicaVoxel, Minecraft, glTF and OBJ scenes, progressively or in real time.
Holds the programs, and the C++ library with its headers and examples.")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# No link shows these two: the loader is opened at run time, and the headers include GLM's.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libvulkan1 (>= 1.3), libglm-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mesa-vulkan-drivers | vulkan-icd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libvulkan-dev)

include(CPack)
