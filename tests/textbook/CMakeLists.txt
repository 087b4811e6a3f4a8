holdfast_script_test(textbook-labels labels.sh)
