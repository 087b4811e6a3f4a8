holdfast_script_test(packaging-installed installed.sh)
