package io.logloom.master.api.files;

import io.logloom.search.plan.ReadListener;

/** Hears whether a read got all that there is. Events that are lost for good are not there. */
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
