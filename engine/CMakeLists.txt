find_library(FLINT_LIBRARY flint REQUIRED)
find_path(FLINT_INCLUDE_DIR flint/nmod_mat.h REQUIRED)

# FLINT is opened at run time, by the name that the linker would have recorded.
execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${FLINT_LIBRARY} OUTPUT_VARIABLE flint_headers)
if(NOT flint_headers MATCHES "SONAME +([^ \n]+)")
  message(FATAL_ERROR "${FLINT_LIBRARY} is not a shared library")
endif()
set(flint_soname ${CMAKE_MATCH_1})

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS *.c)
file(GLOB_RECURSE digested CONFIGURE_DEPENDS *.[ch] ${PROJECT_SOURCE_DIR}/common/ir*.[ch] ${PROJECT_SOURCE_DIR}/common/wide.[ch])
list(REMOVE_ITEM engine_sources ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
add_custom_command(
  OUTPUT digest.c
  COMMAND ${CMAKE_COMMAND} "-DSOURCES=${digested}" -DOUTPUT=digest.c -P ${CMAKE_CURRENT_SOURCE_DIR}/digest.cmake
  DEPENDS ${digested} digest.cmake
  VERBATIM)

add_library(holdfast-analysis STATIC ${engine_sources} digest.c)
target_include_directories(holdfast-analysis SYSTEM PRIVATE ${FLINT_INCLUDE_DIR})
target_compile_definitions(holdfast-analysis PRIVATE HOLDFAST_FLINT_LIBRARY="${flint_soname}")
target_link_libraries(holdfast-analysis PUBLIC holdfast-cache holdfast-common PkgConfig::NETTLE ${CMAKE_DL_LIBS} m)

add_executable(holdfast-engine main.c)
target_link_libraries(holdfast-engine PRIVATE holdfast-analysis)
set_target_properties(holdfast-engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${HOLDFAST_PRIVATE_DIR})
install(TARGETS holdfast-engine DESTINATION lib/holdfast)
