package io.logloom.it.programs;

import io.logloom.core.decorate.Decorator;
import io.logloom.core.decorate.DraftEvent;
import java.util.Map;

/** A plug-in decorator that sets a field. */
public final class FieldDecorator implements Decorator {
  private final String stamp;

  public FieldDecorator(Map<String, String> settings) {
    stamp = settings.get("stamp");
  }

  @Override
  public boolean decorate(DraftEvent event) {
    event.fields().put("stamp", stamp);
    return true;
  }
}
