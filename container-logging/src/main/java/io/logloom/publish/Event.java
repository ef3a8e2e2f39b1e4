package io.logloom.publish;

import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;

/** What an input hands to the {@link Publisher}, which does not keep it. */
public interface Event {
  Level level();

  /**
   * Writes exactly one event, from {@code begin} to {@code end}. Other logging threads wait
   * meanwhile, so this must not call the program's own code, such as a {@code toString}.
   */
  void encode(RecordEncoder encoder, long number);
}
