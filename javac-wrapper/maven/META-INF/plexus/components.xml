<?xml version="1.0" encoding="UTF-8"?>
<component-set>
  <components>
    <component>
      <role>org.apache.maven.execution.MojoExecutionListener</role>
      <role-hint>holdfast</role-hint>
      <implementation>holdfast.maven.CompilerListener</implementation>
    </component>
  </components>
</component-set>
