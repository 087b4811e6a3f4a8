foreach(format sarif html findings)
  holdfast_script_test(report-${format} ${format}.sh)
endforeach()
