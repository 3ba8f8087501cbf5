add_executable(time_saving EXCLUDE_FROM_ALL)
luxel_sources(time_saving ${CMAKE_CURRENT_LIST_DIR})
target_link_libraries(time_saving PRIVATE luxel_host)
