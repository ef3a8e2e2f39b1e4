package io.logloom.client.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;

/** What agents and imports tell the master, and ask it. */
public final class FilesApi {
  private FilesApi() {}

  /** Those that have reported within a day. */
  public record AgentList(List<Status.Agent> agents) {}

  /** What agents are to follow. The master and the agents store it in this form too. */
  public record AgentPaths(List<AgentPath> paths) {}

  /**
   * Something to follow.
   *
   * @param hosts a wildcard pattern for the hosts whose agents follow it
   * @param options the agent's, as {@code name=value}
   */
  public record AgentPath(String path, String hosts, List<String> options) {}

  /** Only an answer has {@code seen}. */
  public record FileEntries(
      List<FileEntry> files,
      @JsonPropertyDescription(
              "Pairs of the first number and the one past the last. Absent if the master cannot tell.")
          @Nullable
          List<Long> seen) {
    public FileEntries {
      files = List.copyOf(files);
    }
  }

  /**
   * A file that has been sent. Only file-input interprets {@code open} and {@code file}.
   *
   * @param source the id by name, which files that begin alike share
   * @param id the file's own source. 0.1.0 has neither this nor {@code file}
   */
  public record FileEntry(
      String stream,
      long source,
      int partition,
      List<Long> open,
      @Nullable Long id,
      @Nullable List<Long> file) {
    public FileEntry {
      if (stream == null) {
        throw new IllegalArgumentException("A file needs its stream");
      }
    }
  }

  /** How many entries the master has stored. */
  public record Registered(int noted) {}

  /**
   * How some events compare with the stored ones of the same source and numbers.
   *
   * @param found how many are stored
   * @param complete whether all stored events could be read
   * @param differing the numbers of those with another text, up to 1,000
   */
  public record Comparison(long found, boolean complete, List<Long> differing) {}
}
