package io.logloom.master.jobs;

import org.jspecify.annotations.Nullable;

/** One version of an entry, as a file has it. Without {@code diagnostics}, earlier ones hold. */
public record StoredJob(JobEntry entry, @Nullable JobDiagnostics diagnostics) {
  private static final int ENTRY_LENGTH = 600;

  /** About the length of its JSON. */
  int length() {
    return ENTRY_LENGTH + (diagnostics == null ? 0 : diagnostics.length());
  }
}
