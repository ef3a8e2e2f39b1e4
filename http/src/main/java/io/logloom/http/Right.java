package io.logloom.http;

import java.util.Locale;

/** What can be granted. None includes another, except that {@code ADMIN} includes all. */
public enum Right {
  READ,
  WRITE,
  OPERATE,
  AUDIT,
  RUN,
  ADMIN;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
