file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(holdfast-common STATIC ${sources})
target_link_libraries(holdfast-common PUBLIC PkgConfig::JSONC ${CMAKE_DL_LIBS})

# libcurl is opened at run time, so only its headers are needed.
pkg_check_modules(CURL REQUIRED libcurl)
target_include_directories(holdfast-common SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})

# The plugin carries this code into the compiler, whose own symbols must not replace it.
set_target_properties(holdfast-common PROPERTIES C_VISIBILITY_PRESET hidden)
