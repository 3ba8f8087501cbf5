# Compiles the reference shader into planted/NAME beside gpu_tests, with the text RIGHT replaced by
# WRONG in a copy of SOURCE. The copy's folder is searched for imports before src.
function(luxel_plant_error name source right wrong)
  set(sources ${PROJECT_SOURCE_DIR}/src)
  set(copies ${CMAKE_CURRENT_BINARY_DIR}/planted/${name})
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/replace_text.cmake)
  add_custom_command(OUTPUT ${copies}/${source}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${sources}/${source} -DOUTPUT=${copies}/${source}
            -DOLD=${right} -DNEW=${wrong} -P ${script}
    DEPENDS ${sources}/${source} ${script}
    VERBATIM)
  add_custom_command(OUTPUT ${copies}/render/reference.slang
    COMMAND ${CMAKE_COMMAND} -E copy ${sources}/render/reference.slang ${copies}/render/reference.slang
    DEPENDS ${sources}/render/reference.slang
    VERBATIM)
  luxel_compile_tracing_shader(planted ROOT ${copies} SOURCE render/reference.slang
    FOLDER ${PROJECT_BINARY_DIR}/planted/${name} TRACERS compute DEPENDS ${copies}/${source})
  target_sources(gpu_tests PRIVATE ${planted})
endfunction()

# Directions are drawn uniformly, and still weighted as if they followed the cosine.
luxel_plant_error(wrong_pdf shade/bsdf.slang
  "local = cosine_direction(random)" "local = cone_direction(random, 1.0)")
luxel_plant_error(dropped_cosine shade/bsdf.slang
  "diffuse * diffuse_pdf," "diffuse * sign(diffuse_pdf) / pi,")
luxel_plant_error(frozen_seed shade/sampler.slang
  "sample_index = index" "sample_index = 0")
