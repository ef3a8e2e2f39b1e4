package io.logloom.search.plan;

/**
 * Records whether a read was complete. A gap does not count, since its events are lost for good.
 */
public final class CompletenessListener implements ReadListener {
  private boolean isComplete = true;

  @Override
  public void notice(String text) {
    isComplete = false;
  }

  @Override
  public void gap(String text) {}

  public boolean isComplete() {
    return isComplete;
  }
}
