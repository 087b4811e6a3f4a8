file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(holdfast-common STATIC ${sources})
target_link_libraries(holdfast-common PUBLIC PkgConfig::JSONC)

# The plugin carries this code into the compiler, whose own symbols must not replace it.
set_target_properties(holdfast-common PROPERTIES C_VISIBILITY_PRESET hidden)
