package org.apache.maven.execution;

/** The shape of Maven's interface, so that Holdfast builds without Maven. At run time Maven's own is used. */
public interface MojoExecutionListener {
    void beforeMojoExecution(MojoExecutionEvent event);

    void afterMojoExecutionSuccess(MojoExecutionEvent event);

    void afterExecutionFailure(MojoExecutionEvent event);
}
