# The page's style and script become arrays in the command, which so needs no file of its own at run time.
set(assets "")
foreach(kind css js)
  set(asset ${CMAKE_CURRENT_SOURCE_DIR}/html/page.${kind})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${asset})
  file(READ ${asset} digits HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${digits})
  string(TOUPPER ${kind} name)
  string(APPEND assets "const unsigned char PAGE_${name}[] = {${bytes}0};\n")
endforeach()
file(CONFIGURE OUTPUT assets.c CONTENT "${assets}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
target_sources(holdfast-command PRIVATE ${sources} ${CMAKE_CURRENT_BINARY_DIR}/assets.c)
