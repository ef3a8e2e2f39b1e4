package io.logloom.client.api;

import java.util.List;

/**
 * What the master found in pipeline files.
 *
 * @param directory where the files are on the master; null for files that were uploaded
 * @param pipelines after a reload, those that are deployed
 */
public record PipelineCheck(
    @Nullable String directory, List<CheckedFile> files, @Nullable List<PipelineStatus> pipelines) {
  /** {@code pipeline} is the name that the file defines; null if the file has a mistake. */
  public record CheckedFile(String file, @Nullable String pipeline, List<Finding> findings) {}

  /** A mistake keeps the file from being used. Any other finding is a warning. */
  public record Finding(String file, int line, boolean mistake, String message) {}
}
