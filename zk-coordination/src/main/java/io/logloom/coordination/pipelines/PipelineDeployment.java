package io.logloom.coordination.pipelines;

import io.logloom.coordination.Coordination;
import java.io.IOException;
import java.util.List;

/**
 * The pipelines that every saver is to run. Their contents lie in the store, since they may be
 * large or hold passwords.
 *
 * @param mistakes what was wrong with the files when they were last loaded
 */
public record PipelineDeployment(List<Entry> pipelines, List<String> mistakes) {
  private static final PipelineDeployment NONE = new PipelineDeployment(List.of(), List.of());
  private static final String PATH = "/pipelines/deployed";

  /** A file in the store, which is named by its content. */
  public record Blob(String name, long size) {}

  /** One version of one pipeline. A saver restarts the pipeline when any of this changes. */
  public record Entry(String name, String file, Blob definition, List<Blob> jars) {}

  public static PipelineDeployment read(Coordination coordination) throws IOException {
    return coordination.read(PATH, PipelineDeployment.class).orElse(NONE);
  }

  public void publish(Coordination coordination) throws IOException {
    coordination.write(PATH, this);
  }
}
