package org.apache.maven.execution;

/** The name of Maven's class, so that Holdfast builds without Maven. At run time Maven's own is used. */
public class MojoExecutionEvent {}
