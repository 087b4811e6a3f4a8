add_library(full-disk MODULE full_disk.c)
set_target_properties(full-disk PROPERTIES PREFIX "")

holdfast_script_test(faults-solver solver.sh)
holdfast_script_test(faults-cache cache.sh)
