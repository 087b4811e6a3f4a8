holdfast_script_test(packaging-compile-commands compile_commands.sh)
holdfast_script_test(packaging-installed installed.sh)
