package io.logloom.client.api;

/** The names of the parameters that reads share. docs/investigate/searching.md describes them. */
public final class ReadParameter {
  public static final String TARGET = "target";
  public static final String QUERY = "q";
  public static final String LEVEL = "level";
  public static final String SINCE = "since";
  public static final String UNTIL = "until";
  public static final String LIMIT = "limit";
  public static final String TAIL = "tail";
  public static final String ID = "id";
  public static final String BEFORE = "before";
  public static final String AFTER = "after";
  public static final String TIMEOUT = "timeout";
  public static final String FOLLOW = "follow";
  public static final String POSITION = "position";
  public static final String TO_END = "toEnd";
  public static final String CONTAINER = "container";
  public static final String AM = "am";
  public static final String FILE = "file";
  public static final String FORMAT = "format";
  public static final String HINTS = "hints";
  public static final String BUCKETS = "buckets";
  public static final String FIELD = "field";
  public static final String NEW = "new";
  public static final String BASELINE = "baseline";

  private ReadParameter() {}
}
