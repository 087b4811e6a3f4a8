# A plugin fits only the GCC whose headers built it, so there is one for the C compiler, and one for each of these.
set(HOLDFAST_COMPILERS "" CACHE STRING "More GCCs to build the plugin for, as a list of commands or paths")

file(GLOB_RECURSE plugin_sources CONFIGURE_DEPENDS *.cc)

# Binding a shared libstdc++ would cost each compilation more than loading the plugin does.
include(CheckLinkerFlag)
check_linker_flag(CXX "-static-libstdc++;-static-libgcc" HOLDFAST_HAS_STATIC_LIBSTDCXX)
if(HOLDFAST_HAS_STATIC_LIBSTDCXX AND NOT HOLDFAST_SANITIZE)
  set(cxx_runtime -static-libstdc++ -static-libgcc)
endif()

function(ask_compiler compiler question answer)
  execute_process(COMMAND ${compiler} ${question} OUTPUT_VARIABLE output RESULT_VARIABLE status
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "'${compiler} ${question}' failed (${status}); Holdfast's plugin needs GCC 11 or later")
  endif()
  set(${answer} ${output} PARENT_SCOPE)
endfunction()

function(identify_compiler compiler identity)
  ask_compiler(${compiler} -dumpmachine machine)
  ask_compiler(${compiler} -dumpfullversion version)
  set(${identity} ${machine}-${version} PARENT_SCOPE)
endfunction()

function(add_plugin target compiler folder)
  ask_compiler(${compiler} -print-file-name=plugin headers)
  if(NOT EXISTS ${headers}/include/gcc-plugin.h)
    message(FATAL_ERROR "${compiler} has no GCC plugin headers; on Debian, install gcc-VERSION-plugin-dev, "
                        "or gcc-VERSION-plugin-dev-TARGET for a cross compiler")
  endif()
  add_library(${target} MODULE ${plugin_sources})
  target_include_directories(${target} SYSTEM PRIVATE ${headers}/include)
  target_compile_options(${target} PRIVATE -fno-rtti -fno-exceptions)
  target_link_libraries(${target} PRIVATE holdfast-common PkgConfig::JSONC ${CMAKE_DL_LIBS})
  target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL LINKER:-Bsymbolic ${cxx_runtime})
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME holdfast LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder}
    CXX_STANDARD 14 CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  install(TARGETS ${target} LIBRARY DESTINATION ${folder})
endfunction()

add_plugin(holdfast-plugin ${CMAKE_C_COMPILER} lib/holdfast)

identify_compiler(${CMAKE_C_COMPILER} served)
foreach(compiler IN LISTS HOLDFAST_COMPILERS)
  identify_compiler(${compiler} identity)
  if(identity IN_LIST served)
    continue()
  endif()
  list(APPEND served ${identity})
  set(folder lib/holdfast/gcc/${identity})
  add_plugin(holdfast-plugin-${identity} ${compiler} ${folder})
  target_precompile_headers(holdfast-plugin-${identity} PRIVATE compat.h)

  # A plugin runs the engine that lies beside it.
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  file(CREATE_LINK ../../holdfast-engine ${PROJECT_BINARY_DIR}/${folder}/holdfast-engine SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/${folder}/holdfast-engine DESTINATION ${folder})
endforeach()
