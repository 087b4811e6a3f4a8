holdfast_script_test(textbook-labels labels.sh)
holdfast_script_test(textbook-verdicts verdicts.sh)
