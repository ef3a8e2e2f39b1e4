package io.logloom.master.api.files;

import io.logloom.search.plan.ReadListener;

/**
 * Records whether a read was complete. A gap does not count, since its events are lost for good.
 */
final class CompletenessListener implements ReadListener {
  private boolean isComplete = true;

  @Override
  public void notice(String text) {
    isComplete = false;
  }

  @Override
  public void gap(String text) {}

  boolean isComplete() {
    return isComplete;
  }
}
