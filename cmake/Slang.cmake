# Sets LUXEL_SLANGC. Debian has no Slang compiler, so one that is not on PATH comes from its wheel.
find_program(LUXEL_SLANGC slangc)
if(LUXEL_SLANGC)
  return()
endif()

file(STRINGS ${PROJECT_SOURCE_DIR}/scripts/packages.sh wheel REGEX "^slang_wheel=")
string(REPLACE slang_wheel= "" wheel ${wheel})
set(folder ${PROJECT_BINARY_DIR}/slang)
if(NOT FETCHCONTENT_FULLY_DISCONNECTED)
  message(STATUS "Luxel: slangc is not on PATH, so pip installs ${wheel} into ${folder}")
  execute_process(COMMAND python3 -m pip install --quiet --no-deps --target ${folder} ${wheel})
endif()
find_program(LUXEL_SLANGC slangc PATHS ${folder}/slangtorch/bin)
if(NOT LUXEL_SLANGC)
  message(FATAL_ERROR "Luxel's shaders need the Slang compiler, and pip has not installed it. Put "
    "the Vulkan SDK's slangc on PATH, name it in -DLUXEL_SLANGC=, or give python3 pip and PyPI.")
endif()
