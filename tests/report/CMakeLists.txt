foreach(format sarif html)
  holdfast_script_test(report-${format} ${format}.sh)
endforeach()
