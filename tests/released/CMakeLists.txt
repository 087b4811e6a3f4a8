foreach(language c java)
  holdfast_script_test(released-${language} opens.sh ${language})
endforeach()
