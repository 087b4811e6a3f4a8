holdfast_script_test(layers layers.sh)
