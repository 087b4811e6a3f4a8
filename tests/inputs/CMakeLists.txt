holdfast_script_test(inputs-saved saved.sh)
holdfast_script_test(inputs-limits limits.sh)
