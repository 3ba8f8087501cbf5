# Compiles SOURCE, a path under ROOT, to the SPIR-V file OUTPUT. Imports are sought in ROOT, then in
# src. DEPENDS names generated sources.
function(luxel_compile_shader)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "ROOT;SOURCE;OUTPUT" "DEFINES;DEPENDS")
  list(TRANSFORM arg_DEFINES PREPEND -D)
  cmake_path(GET arg_OUTPUT PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  # Slang's wheel lacks the optimiser that -O1 would load, and drivers optimise anyway.
  add_custom_command(OUTPUT ${arg_OUTPUT}
    COMMAND ${LUXEL_SLANGC} ${arg_ROOT}/${arg_SOURCE} -I ${arg_ROOT} -I ${PROJECT_SOURCE_DIR}/src
            ${arg_DEFINES} -target spirv -O0 -fvk-use-scalar-layout -fvk-use-entrypoint-name
            -warnings-as-errors all -depfile ${arg_OUTPUT}.d -o ${arg_OUTPUT}
    DEPENDS ${arg_ROOT}/${arg_SOURCE} ${arg_DEPENDS}
    DEPFILE ${arg_OUTPUT}.d
    VERBATIM)
endfunction()

# Compiles SOURCE once for each tracer, to FOLDER/<name>_<tracer>.spv, and appends those to `list`.
# TEXTURED builds <name>_<tracer>_textured.spv, for scenes with textures. IN_STEP adds _in_step
# to the name, for what gpu/lockstep.slang describes.
function(luxel_compile_tracing_shader list)
  cmake_parse_arguments(PARSE_ARGV 1 arg "TEXTURED;IN_STEP" "ROOT;SOURCE;FOLDER" "TRACERS;DEPENDS")
  cmake_path(GET arg_SOURCE STEM name)
  if(arg_IN_STEP)
    string(APPEND name _in_step)
    set(in_step LUXEL_IN_STEP)
  endif()
  if(NOT arg_TRACERS)
    set(arg_TRACERS compute ray_query rt_pipeline)
  endif()
  foreach(tracer IN LISTS arg_TRACERS)
    string(TOUPPER LUXEL_TRACER_${tracer} define)
    set(output ${arg_FOLDER}/${name}_${tracer}.spv)
    if(arg_TEXTURED)
      list(APPEND define LUXEL_TEXTURES)
      set(output ${arg_FOLDER}/${name}_${tracer}_textured.spv)
    endif()
    luxel_compile_shader(ROOT ${arg_ROOT} SOURCE ${arg_SOURCE} OUTPUT ${output}
      DEFINES ${define} ${in_step} DEPENDS ${arg_DEPENDS})
    list(APPEND ${list} ${output})
  endforeach()
  set(${list} ${${list}} PARENT_SCOPE)
endfunction()

# Adds gpu::embedded_shaders() to `target`, holding the SPIR-V files that follow.
function(luxel_embed_shaders target)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_shaders.cpp)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedShaders.cmake)
  add_custom_command(OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} "-DSHADERS=${ARGN}" -DOUTPUT=${source} -P ${script}
    DEPENDS ${ARGN} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endfunction()
