holdfast_script_test(bench-edits edits.sh)
