package io.logloom.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * What a suite is given.
 *
 * @param rounds how many are measured, after the one that warms up
 * @param large whether to measure the inputs that take long, too
 * @param directory the suite's own, deleted when it ends
 */
public record SuiteContext(Corpus corpus, int rounds, boolean large, Path directory) {
  /** Rows that do the same work. The first is Logloom's, and the others get a ratio to it. */
  public ResultTable compare(String title) {
    return new ResultTable(title, rounds, true);
  }

  /** Rows that do different work. */
  public ResultTable list(String title) {
    return new ResultTable(title, rounds, false);
  }

  /** For work that takes too long to repeat. */
  public SuiteContext once() {
    return new SuiteContext(corpus, 1, large, directory);
  }

  public Path newDirectory(String name) throws IOException {
    return Files.createTempDirectory(directory, name + "-");
  }
}
