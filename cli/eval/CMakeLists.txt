file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(holdfast-command PRIVATE ${sources})
