add_library(holdfast-runtime-objects OBJECT report.c message.c log.c)
set_target_properties(holdfast-runtime-objects PROPERTIES C_VISIBILITY_PRESET hidden)

add_library(holdfast-runtime SHARED $<TARGET_OBJECTS:holdfast-runtime-objects>)
add_library(holdfast-runtime-static STATIC $<TARGET_OBJECTS:holdfast-runtime-objects>)
set_target_properties(holdfast-runtime holdfast-runtime-static PROPERTIES
  OUTPUT_NAME holdfast
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set_target_properties(holdfast-runtime PROPERTIES SOVERSION 0)
configure_file(holdfast.h ${PROJECT_BINARY_DIR}/include/holdfast.h COPYONLY)

install(TARGETS holdfast-runtime holdfast-runtime-static LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
install(FILES holdfast.h DESTINATION include)
