package io.logloom.client.print;

/** The forms in which events are printed. */
public enum EventFormat {
  TEXT,
  JSON,
  CSV
}
