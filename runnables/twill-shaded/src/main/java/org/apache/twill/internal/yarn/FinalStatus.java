package org.apache.twill.internal.yarn;

import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;

/** What YARN will be told when this application master ends. */
public record FinalStatus(FinalApplicationStatus status, String diagnostics) {
  /** Twill also ends in good order when it has failed itself, so success has to be claimed. */
  private static volatile FinalStatus current =
      new FinalStatus(
          FinalApplicationStatus.FAILED, "The application master failed; see its twill.log.");

  public static FinalStatus get() {
    return current;
  }

  /** The last call counts. */
  public static void set(FinalApplicationStatus status, String diagnostics) {
    current = new FinalStatus(status, diagnostics);
  }
}
