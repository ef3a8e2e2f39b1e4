package io.logloom.text;

import io.logloom.record.Level;
import java.util.ArrayList;
import java.util.List;

/** The part of an event's first line before the message. One instance is reused for all lines. */
public final class Header {
  /** Reads headers. */
  public interface Layout {
    /** Text in which no line has a header. */
    Layout PLAIN = (line, from, to, header) -> false;

    /** Fills in the header and returns true, if the line has one. */
    boolean parse(byte[] line, int from, int to, Header header);
  }

  public long epochNanos;
  public Level level = Level.INFO;

  /** The line of code that logged, or 0. */
  public int codeLine;

  /** Whether the next line begins with the level, as in {@code java.util.logging}'s layout. */
  public boolean levelFollows;

  /** Names and values in turn. */
  public final List<String> fields = new ArrayList<>();

  // Positions in the array that held the line. Logger and thread come before the message.
  public int loggerFrom;
  public int loggerTo;
  public int threadFrom;
  public int threadTo;
  public int messageFrom;

  /** Resets the members that most layouts do not set. */
  void clearExtras() {
    levelFollows = false;
    fields.clear();
  }
}
