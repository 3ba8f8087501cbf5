# Copies SOURCE to planted/NAME in this build folder, with the text RIGHT replaced by WRONG.
function(luxel_copy_with_error name source right wrong)
  set(input ${PROJECT_SOURCE_DIR}/src/${source})
  set(copy ${CMAKE_CURRENT_BINARY_DIR}/planted/${name}/${source})
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/replace_text.cmake)
  add_custom_command(OUTPUT ${copy}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${input} -DOUTPUT=${copy} -DOLD=${right} -DNEW=${wrong}
            -P ${script}
    DEPENDS ${input} ${script}
    VERBATIM)
endfunction()

# Compiles the reference shader into planted/NAME beside gpu_tests, with such a copy of a module. The
# copy's folder is searched for imports before src.
function(luxel_plant_error name source right wrong)
  set(sources ${PROJECT_SOURCE_DIR}/src)
  set(copies ${CMAKE_CURRENT_BINARY_DIR}/planted/${name})
  luxel_copy_with_error(${name} ${source} "${right}" "${wrong}")
  add_custom_command(OUTPUT ${copies}/render/reference.slang
    COMMAND ${CMAKE_COMMAND} -E copy ${sources}/render/reference.slang ${copies}/render/reference.slang
    DEPENDS ${sources}/render/reference.slang
    VERBATIM)
  luxel_compile_tracing_shader(planted ROOT ${copies} SOURCE render/reference.slang
    FOLDER ${PROJECT_BINARY_DIR}/planted/${name} TRACERS compute DEPENDS ${copies}/${source})
  target_sources(gpu_tests PRIVATE ${planted})
endfunction()

# The same for one of the realtime passes. One that traces is given the compute tracer with TRACING.
function(luxel_plant_realtime_error name pass right wrong)
  set(output ${PROJECT_BINARY_DIR}/planted/${name}/${pass}.spv)
  if(TRACING IN_LIST ARGN)
    set(output ${PROJECT_BINARY_DIR}/planted/${name}/${pass}_compute.spv)
  endif()
  luxel_copy_with_error(${name} render/realtime/${pass}.slang "${right}" "${wrong}")
  luxel_compile_shader(ROOT ${CMAKE_CURRENT_BINARY_DIR}/planted/${name}
    SOURCE render/realtime/${pass}.slang OUTPUT ${output} DEFINES LUXEL_TRACER_COMPUTE)
  target_sources(gpu_tests PRIVATE ${output})
endfunction()

# Directions are drawn uniformly, and still weighted as if they followed the cosine.
luxel_plant_error(wrong_pdf shade/bsdf.slang
  "local = cosine_direction(random)" "local = cone_direction(random, 1.0)")
luxel_plant_error(dropped_cosine shade/bsdf.slang
  "diffuse * diffuse_pdf," "diffuse * sign(diffuse_pdf) / pi,")
luxel_plant_error(frozen_seed shade/sampler.slang
  "sample_index = index" "sample_index = 0")
luxel_plant_error(no_trials render/caustics/search.slang "float(trials) * window" "window")

luxel_plant_realtime_error(always_restarts temporal
  "light.restart = temporal.restart" "light.restart = restart_start")
luxel_plant_realtime_error(never_rejects temporal
  "other.words) == restart_none" "other.words) <= restart_none")
# As the usual filter does, it divides by the weights that it has accepted.
luxel_plant_realtime_error(renormalises filter
  "ambient.apply(own, 1.0 / all_offers)" "ambient.apply(own, 1.0 / (ambient.weight + own.weight))")
luxel_plant_realtime_error(ignores_change change "= shares" "= 0.0 * shares")
luxel_plant_realtime_error(missing_jacobian reuse "jacobian = to.spread / from.spread" "jacobian = 1.0"
  TRACING)
luxel_plant_realtime_error(missing_visibility reuse "return source.is_aimed_at ||" "return true ? 1.0 :"
  TRACING)
# History comes from where the surface was, and not its reflection.
luxel_plant_realtime_error(surface_motion temporal "Whereabouts(pixel, geometry, trail.instance).motion"
  "trail.last.motion")
