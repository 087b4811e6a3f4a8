<?xml version="1.0" encoding="UTF-8"?>
<!--
  Runs the formatter and the linter on all the Java in the repository. CMake does the building; this is only for
  scripts/lint. To format:

      mvn -f javac-wrapper/lint.pom.xml spotless:apply
-->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>holdfast</groupId>
  <artifactId>lint</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <output>${project.basedir}/../build/java-lint</output>
  </properties>

  <build>
    <directory>${output}</directory>
    <plugins>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>2.44.5</version>
        <configuration>
          <baseDir>${project.basedir}/..</baseDir>
          <java>
            <includes>
              <include>javac-wrapper/**/*.java</include>
              <include>bench/java-load/*.java</include>
              <include>bench/edits/*.java</include>
              <include>examples/**/*.java</include>
              <include>tests/**/*.java</include>
            </includes>
            <!-- A formatter that runs on JDK 17 cannot parse it. -->
            <excludes>
              <exclude>tests/java/programs/Modern.java</exclude>
            </excludes>
            <palantirJavaFormat>
              <version>2.50.0</version>
            </palantirJavaFormat>
            <removeUnusedImports/>
          </java>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-checkstyle-plugin</artifactId>
        <version>3.6.0</version>
        <dependencies>
          <dependency>
            <groupId>com.puppycrawl.tools</groupId>
            <artifactId>checkstyle</artifactId>
            <version>10.21.4</version>
          </dependency>
        </dependencies>
        <configuration>
          <sourceDirectories>
            <sourceDirectory>${project.basedir}/java</sourceDirectory>
            <sourceDirectory>${project.basedir}/maven</sourceDirectory>
            <sourceDirectory>${project.basedir}/../bench/java-load</sourceDirectory>
            <sourceDirectory>${project.basedir}/../bench/edits</sourceDirectory>
            <sourceDirectory>${project.basedir}/../examples</sourceDirectory>
            <sourceDirectory>${project.basedir}/../tests/java</sourceDirectory>
          </sourceDirectories>
          <excludes>**/module-info.java,**/Modern.java</excludes>
          <checkstyleRules>
            <module name="Checker">
              <module name="FileLength">
                <property name="max" value="350"/>
              </module>
              <module name="LineLength">
                <property name="max" value="120"/>
              </module>
              <!-- Programs that tests feed to Holdfast are awkward on purpose. -->
              <module name="SuppressionSingleFilter">
                <property name="files" value="tests.java.programs"/>
                <property name="checks" value="Length|FallThrough|SwitchDefault|ParameterAssignment|UnusedLocal"/>
              </module>
              <module name="TreeWalker">
                <module name="AvoidStarImport"/>
                <module name="ConstantName"/>
                <module name="CovariantEquals"/>
                <module name="CyclomaticComplexity">
                  <property name="max" value="12"/>
                  <property name="switchBlockAsSingleDecisionPoint" value="true"/>
                </module>
                <module name="EmptyCatchBlock"/>
                <module name="EqualsHashCode"/>
                <module name="FallThrough"/>
                <module name="FinalClass"/>
                <module name="LocalVariableName"/>
                <module name="MemberName"/>
                <module name="MethodLength">
                  <property name="max" value="50"/>
                </module>
                <module name="MethodName"/>
                <module name="MissingJavadocType"/>
                <module name="MissingSwitchDefault"/>
                <module name="NeedBraces"/>
                <module name="ParameterAssignment"/>
                <module name="RedundantImport"/>
                <module name="SimplifyBooleanExpression"/>
                <module name="SimplifyBooleanReturn"/>
                <module name="StringLiteralEquality"/>
                <module name="UnusedImports"/>
                <module name="UnusedLocalVariable"/>
              </module>
            </module>
          </checkstyleRules>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
