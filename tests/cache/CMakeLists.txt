holdfast_unit_test(cache SOURCES cache_test.c fixture.c LIBRARIES holdfast-cache holdfast-sandbox ZLIB::ZLIB)
holdfast_unit_test(cache-upkeep SOURCES upkeep_test.c fixture.c LIBRARIES holdfast-cache holdfast-sandbox)
holdfast_script_test(cache-unreadable unreadable.sh)
