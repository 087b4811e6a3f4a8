# What find_package(Holdfast) provides:
#
#     holdfast_enable(TARGET... [SETTINGS NAME=VALUE...])   compiles the targets' C files with checks
#     Holdfast::runtime, Holdfast::runtime_static           libholdfast, with holdfast.h
#     Holdfast_EXECUTABLE                                   the holdfast command

get_filename_component(_holdfast_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(_holdfast_prefix "${_holdfast_prefix}/../../.." ABSOLUTE)
set(Holdfast_EXECUTABLE "${_holdfast_prefix}/bin/holdfast")
set_property(GLOBAL PROPERTY HOLDFAST_PREFIX "${_holdfast_prefix}")

if(NOT TARGET Holdfast::runtime)
  add_library(Holdfast::runtime SHARED IMPORTED)
  add_library(Holdfast::runtime_static STATIC IMPORTED)
  set_target_properties(Holdfast::runtime PROPERTIES IMPORTED_LOCATION "${_holdfast_prefix}/lib/libholdfast.so")
  set_target_properties(Holdfast::runtime_static PROPERTIES IMPORTED_LOCATION "${_holdfast_prefix}/lib/libholdfast.a")
  set_target_properties(Holdfast::runtime Holdfast::runtime_static PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${_holdfast_prefix}/include")
endif()
unset(_holdfast_prefix)

# The flags hold a digest of these files, so a change to one must configure the build again.
function(_holdfast_watch prefix)
  foreach(file "${prefix}/lib/holdfast/holdfast-engine" "${CMAKE_SOURCE_DIR}/holdfast.conf"
               "${CMAKE_SOURCE_DIR}/holdfast.facts")
    if(EXISTS "${file}")
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    endif()
  endforeach()
endfunction()

function(holdfast_enable)
  cmake_parse_arguments(PARSE_ARGV 0 given "" "" SETTINGS)
  if(NOT given_UNPARSED_ARGUMENTS OR NOT CMAKE_C_COMPILER)
    message(FATAL_ERROR "holdfast_enable needs a target, in a project with the language C")
  endif()
  get_property(prefix GLOBAL PROPERTY HOLDFAST_PREFIX)
  _holdfast_watch("${prefix}")

  list(TRANSFORM given_SETTINGS PREPEND --)
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -E env "HOLDFAST_CC=${CMAKE_C_COMPILER}${CMAKE_C_COMPILER_ARG1}"
            "${prefix}/bin/holdfast" cflags --lines ${given_SETTINGS}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    RESULT_VARIABLE status OUTPUT_VARIABLE lines ERROR_VARIABLE complaint ERROR_STRIP_TRAILING_WHITESPACE)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "holdfast cflags failed (${status}): ${complaint}")
  elseif(complaint)
    message(WARNING "${complaint}")
  endif()

  string(REPLACE ">" "$<ANGLE-R>" lines "${lines}")
  string(REPLACE ";" "$<SEMICOLON>" lines "${lines}")
  string(REGEX MATCHALL "[^\n]+" flags "${lines}")
  foreach(target IN LISTS given_UNPARSED_ARGUMENTS)
    foreach(flag IN LISTS flags)
      target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C>:${flag}>")
      # At a link with -flto, the plugin makes room for the code that it added.
      if(flag MATCHES "^-fplugin=")
        target_link_options(${target} PRIVATE "$<$<LINK_LANGUAGE:C>:${flag}>")
      endif()
    endforeach()
  endforeach()
endfunction()
