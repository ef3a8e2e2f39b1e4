package io.logloom.http;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The slot that a request holds, if it has needed one, until its answer has been sent. */
final class RequestSlot implements AutoCloseable {
  private FairShare.@Nullable Slot slot;

  void hold(FairShare.Slot acquired) {
    slot = acquired;
  }

  void send(FairShare.Sending write) throws IOException {
    if (slot == null) {
      write.run();
    } else {
      slot.send(write);
    }
  }

  @Override
  public void close() {
    if (slot != null) {
      slot.close();
    }
  }
}
