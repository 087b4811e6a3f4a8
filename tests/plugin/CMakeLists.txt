foreach(name lowering injection driver)
  holdfast_script_test(plugin-${name} ${name}.sh)
endforeach()
