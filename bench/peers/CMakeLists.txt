# Only the comparison with other renderers needs it, so it is built when it is named.
add_executable(luxel-export-parts EXCLUDE_FROM_ALL)
luxel_sources(luxel-export-parts .)
target_link_libraries(luxel-export-parts PRIVATE luxel_host)
