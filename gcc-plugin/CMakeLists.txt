# A plugin fits only the GCC whose headers built it, so ask the C compiler for its own.
execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=plugin OUTPUT_VARIABLE GCC_PLUGIN_DIR
                OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT EXISTS ${GCC_PLUGIN_DIR}/include/gcc-plugin.h)
  message(FATAL_ERROR "${CMAKE_C_COMPILER} has no GCC plugin headers; on Debian, install gcc-VERSION-plugin-dev")
endif()

add_library(holdfast-plugin MODULE
  plugin.cc diagnostics.cc unit.cc print.cc engine.cc
  lower/access.cc lower/alias.cc lower/assignment.cc lower/body.cc lower/call.cc lower/finish.cc lower/memory.cc
  lower/objects.cc lower/obligations.cc lower/scopes.cc lower/survey.cc lower/trace.cc lower/variables.cc
  inject/plan.cc inject/evaluate.cc inject/inject.cc inject/handler.cc inject/generic.cc inject/reuse.cc)
target_include_directories(holdfast-plugin SYSTEM PRIVATE ${GCC_PLUGIN_DIR}/include)
target_compile_options(holdfast-plugin PRIVATE -fno-rtti -fno-exceptions)
target_link_libraries(holdfast-plugin PRIVATE holdfast-common PkgConfig::JSONC ${CMAKE_DL_LIBS})
target_link_options(holdfast-plugin PRIVATE LINKER:--exclude-libs,ALL LINKER:-Bsymbolic)
set_target_properties(holdfast-plugin PROPERTIES
  PREFIX "" OUTPUT_NAME holdfast LIBRARY_OUTPUT_DIRECTORY ${HOLDFAST_PRIVATE_DIR}
  CXX_STANDARD 14 CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
install(TARGETS holdfast-plugin LIBRARY DESTINATION lib/holdfast)
