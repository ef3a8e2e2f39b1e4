package io.logloom.parsers.layout;

import io.logloom.text.Header;
import java.time.Instant;
import java.time.ZoneId;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The layouts that a file's lines may have: the user's, if one is given, and the usual ones. */
public final class Layouts implements Header.Layout {
  /** This layout is distinctive enough to be sure that the day comes first. */
  private static final Log4jPattern AZKABAN =
      Log4jPattern.parse("%d{dd-MM-yyyy HH:mm:ss z} %c %p - %m");

  private static final Log4jPattern JDK = Log4jPattern.parse("%d{MMM d, yyyy h:mm:ss a} %c %M %m");
  private static final int SHORTEST_LINE = 20;

  private final Header scratch = new Header();
  private final UsualLayouts usual;
  private final Header.Layout given;
  private final Header.Layout azkaban;
  private final Header.Layout jdk;
  private final boolean givenHasDate;
  private @Nullable DayCounter days;

  /**
   * For one file.
   *
   * @param zone for times that name none
   * @param modified when the text was last written, which supplies a missing year or date
   */
  public Layouts(
      @Nullable Log4jPattern pattern, Supplier<ZoneId> zone, Supplier<Instant> modified) {
    this.usual = new UsualLayouts(zone, modified);
    this.given = pattern == null ? PLAIN : pattern.layout(zone, modified);
    this.givenHasDate = pattern == null || pattern.hasDate();
    this.azkaban = AZKABAN.layout(zone, modified);
    this.jdk = JDK.layout(zone, modified);
  }

  /** Sets the counter for times without a date. Without one, they all fall within one day. */
  public void countDays(DayCounter counter) {
    days = counter;
  }

  /** Whether the line has the user's layout, which wins over any guess. */
  public boolean isAsGiven(byte[] line, int from, int to) {
    scratch.fields.clear();
    return given.parse(line, from, to, scratch);
  }

  @Override
  public boolean parse(byte[] line, int from, int to, Header header) {
    boolean isAsGiven = given.parse(line, from, to, header);
    if (isAsGiven || usual.parse(line, from, to, header)) {
      if (days != null && !(isAsGiven ? givenHasDate : usual.hadDate())) {
        header.epochNanos = days.place(header.epochNanos);
      }
      AuditFields.read(line, to, header);
      return true;
    }
    // These quick tests save running the regular expressions on most lines.
    if (to - from < SHORTEST_LINE) {
      return false;
    } else if (line[from + 2] == '-') {
      return azkaban.parse(line, from, to, header);
    }
    header.levelFollows =
        (line[from + 5] == ',' || line[from + 6] == ',') && jdk.parse(line, from, to, header);
    return header.levelFollows;
  }
}
