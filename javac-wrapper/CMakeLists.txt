add_executable(holdfast-javac jdk.c main.c messages.c serve.c)
target_link_libraries(holdfast-javac PRIVATE holdfast-common)
set_target_properties(holdfast-javac PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${HOLDFAST_BIN_DIR})
install(TARGETS holdfast-javac DESTINATION bin)

find_package(Java 17 COMPONENTS Development)
if(NOT Java_FOUND)
  message(STATUS "No JDK 17 or later was found, so Holdfast is built for C alone")
  return()
endif()

file(GLOB_RECURSE java_sources CONFIGURE_DEPENDS java/*.java)
file(GLOB support_sources java/holdfast/javac/support/*.java)
list(REMOVE_ITEM java_sources ${support_sources})

# --release cannot be combined with --add-exports. Concatenation without invokedynamic starts faster.
set(plugin_flags -source 17 -target 17 -g -XDstringConcat=inline)
foreach(package api code comp jvm main parser tree util)
  list(APPEND plugin_flags --add-exports=jdk.compiler/com.sun.tools.javac.${package}=holdfast.javac)
endforeach()
set(lint_flags -encoding UTF-8 -Xlint:all,-options)
if(HOLDFAST_WERROR)
  list(APPEND lint_flags -Werror)
endif()

file(MAKE_DIRECTORY ${HOLDFAST_PRIVATE_DIR})
set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
set(jar ${HOLDFAST_PRIVATE_DIR}/holdfast-javac.jar)
add_custom_command(
  OUTPUT ${jar}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes}
  COMMAND ${Java_JAVAC_EXECUTABLE} ${lint_flags} --release 8 -g:none -d ${classes} ${support_sources}
  COMMAND ${Java_JAVAC_EXECUTABLE} ${lint_flags} ${plugin_flags} -d ${classes} ${java_sources}
  COMMAND ${Java_JAR_EXECUTABLE} --create --no-compress --file ${jar} -C ${classes} .
  DEPENDS ${java_sources} ${support_sources}
  COMMENT "Building holdfast-javac.jar"
  VERBATIM)
add_custom_target(holdfast-javac-plugin ALL DEPENDS ${jar})
add_dependencies(holdfast-javac holdfast-javac-plugin)
configure_file(holdfast.init.gradle ${HOLDFAST_PRIVATE_DIR} COPYONLY)
install(FILES ${jar} holdfast.init.gradle DESTINATION lib/holdfast)

# The extension runs in Maven's JVM, which may be an old one. The declarations of Maven's API stay out of its jar.
file(GLOB_RECURSE maven_sources CONFIGURE_DEPENDS maven/*.java)
set(maven_classes ${CMAKE_CURRENT_BINARY_DIR}/maven-classes)
set(maven_jar ${HOLDFAST_PRIVATE_DIR}/holdfast-maven.jar)
set(components META-INF/plexus/components.xml)
add_custom_command(
  OUTPUT ${maven_jar}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${maven_classes}
  COMMAND ${Java_JAVAC_EXECUTABLE} ${lint_flags} --release 8 -d ${maven_classes} ${maven_sources}
  COMMAND ${Java_JAR_EXECUTABLE} --create --no-compress --file ${maven_jar} -C ${maven_classes} holdfast
          -C ${CMAKE_CURRENT_SOURCE_DIR}/maven ${components}
  DEPENDS ${maven_sources} maven/${components}
  COMMENT "Building holdfast-maven.jar"
  VERBATIM)
add_custom_target(holdfast-maven-extension ALL DEPENDS ${maven_jar})
add_dependencies(holdfast-javac holdfast-maven-extension)
install(FILES ${maven_jar} DESTINATION lib/holdfast)
