holdfast_unit_test(settings SOURCES settings_test.c LIBRARIES holdfast-sandbox)
holdfast_unit_test(process SOURCES process_test.c LIBRARIES holdfast-sandbox)
holdfast_unit_test(fs SOURCES fs_test.c LIBRARIES holdfast-sandbox)
holdfast_script_test(project-conf project_conf.sh)
