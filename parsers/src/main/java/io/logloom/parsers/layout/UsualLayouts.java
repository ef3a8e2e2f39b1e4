package io.logloom.parsers.layout;

import static io.logloom.parsers.layout.LineCursor.NONE;

import io.logloom.parsers.LevelNames;
import io.logloom.record.Level;
import io.logloom.text.Header;
import java.time.Instant;
import java.time.ZoneId;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The layouts that Hadoop, Spark, ZooKeeper, Logback and CDAP come with. They differ only in
 * punctuation and in the thread's place, so one grammar reads them all, even mixed in one file:
 *
 * <pre>
 * 2015-10-18 18:01:47,978 INFO logger: message
 * 2015-10-18 18:01:47,978 INFO [thread] logger: message
 * 081109 203615 148 INFO logger: message
 * 17/06/09 20:10:40 INFO logger: message
 * 2015-07-29 17:41:44,747 [myid:1] - INFO  [thread:logger&#64;774] - message
 * 17:41:44.747 [thread] INFO  logger - message
 * [2025-08-24T17:56:45.256+0000][1.204s][info][gc] message
 * </pre>
 */
final class UsualLayouts implements Header.Layout {
  /** What may stand between the time and the level: a thread, a server id, a process id. */
  private static final int MAX_PARTS_BEFORE_LEVEL = 3;

  private record Spelling(long key, @Nullable Level level) {}

  /** Commonest first. It omits words that more often start a sentence, such as "Alert". */
  private static final Spelling[] LEVELS =
      Stream.of(
              "info warn error debug trace fatal warning severe critical err crit emerg notice config fine finer finest"
                  .split(" "))
          .map(word -> new Spelling(LineCursor.key(word), LevelNames.named(word)))
          .toArray(Spelling[]::new);

  private final LineCursor line = new LineCursor();
  private final TimeReader times;

  /** For a file last written at {@code modified}. The zone applies to times that have none. */
  UsualLayouts(Supplier<ZoneId> zone, Supplier<Instant> modified) {
    times = new TimeReader(line, zone, modified);
  }

  @Override
  public boolean parse(byte[] bytes, int from, int to, Header header) {
    line.reset(bytes, from, to);
    boolean bracketed = line.skip('[');
    header.epochNanos = times.read();
    if (header.epochNanos == NONE || (bracketed && !line.skip(']'))) {
      return false;
    }
    line.skip(':');
    int afterTime = line.at;
    header.loggerFrom = header.loggerTo = header.threadFrom = header.threadTo = from;
    header.codeLine = 0;
    if (readUpToLevel(header)) {
      readAfterLevel(header);
    } else if (times.hasDate() && (line.byteAt(afterTime) == ' ' || bracketed)) {
      header.level = Level.INFO;
      header.threadTo = header.threadFrom;
      line.at = afterTime;
      line.skipBlanks();
    } else {
      return false;
    }
    header.messageFrom = line.at;
    return true;
  }

  /** Whether the last line's time had a date. */
  boolean hadDate() {
    return times.hasDate();
  }

  private boolean readUpToLevel(Header header) {
    for (int parts = 0; parts <= MAX_PARTS_BEFORE_LEVEL; parts++) {
      skipSeparator();
      if (readLevel(header)) {
        return true;
      }
      int start = line.at;
      int closing = line.closingBracket();
      if (closing != NONE) {
        header.threadFrom = start + 1;
        header.threadTo = closing;
        line.at = closing + 1;
      } else if (line.number(9) != NONE) {
        header.threadFrom = start;
        header.threadTo = line.at;
      }
    }
    return false;
  }

  private boolean readLevel(Header header) {
    int start = line.at;
    boolean bracketed = line.skip('[');
    long word = line.word();
    if (bracketed) {
      line.skipBlanks();
    }
    boolean ended = bracketed ? line.skip(']') : line.skip(':') || line.tokenEnd() == line.at;
    Level level = ended ? levelOf(word) : null;
    if (level == null) {
      line.at = start;
      return false;
    }
    header.level = level;
    return true;
  }

  /** The level that a {@linkplain LineCursor#key word} spells. */
  static @Nullable Level levelOf(long word) {
    for (Spelling spelling : LEVELS) {
      if (spelling.key() == word) {
        return spelling.level();
      }
    }
    return null;
  }

  private void readAfterLevel(Header header) {
    if (line.byteAt(line.at - 1) == ']' && line.closingBracket() != NONE) {
      readTags(header);
      return;
    }
    if (skipSeparator()) {
      return;
    }
    int closing = line.closingBracket();
    if (closing != NONE && readThreadAndCaller(closing, header)) {
      skipSeparator();
      return;
    }
    if (closing != NONE && header.threadTo == header.threadFrom) {
      header.threadFrom = line.at + 1;
      header.threadTo = closing;
      line.at = closing + 1;
      line.skipBlanks();
    }
    readLogger(header);
  }

  /** The JVM's own log has padded tags where other layouts have the logger. */
  private void readTags(Header header) {
    int closing = line.closingBracket();
    header.threadTo = header.threadFrom;
    header.loggerFrom = line.at + 1;
    header.loggerTo = closing;
    while (line.byteAt(header.loggerTo - 1) == ' ') {
      header.loggerTo--;
    }
    line.at = closing + 1;
    line.skipBlanks();
  }

  /** {@code [thread:logger@line]}, in which the thread may have colons and the line be unknown. */
  private boolean readThreadAndCaller(int closing, Header header) {
    int opening = line.at;
    int at = closing - 1;
    while (line.isDigitAt(at) || line.byteAt(at) == '?') {
      at--;
    }
    if (line.byteAt(at) != '@' || at == closing - 1) {
      return false;
    }
    int colon = at;
    while (colon > opening && line.byteAt(colon) != ':') {
      colon--;
    }
    // A thread's name can look like this too, but is followed by a logger, not by a dash.
    if (colon == opening || line.byteAt(closing + 2) != '-') {
      return false;
    }
    header.threadFrom = opening + 1;
    header.threadTo = colon;
    header.loggerFrom = colon + 1;
    header.loggerTo = at;
    line.at = at + 1;
    header.codeLine = Math.max(0, line.number(9));
    line.at = closing + 1;
    return true;
  }

  /** A logger is a word followed by a colon or a dash. Without one, the rest is the message. */
  private void readLogger(Header header) {
    if (skipSeparator()) {
      return;
    }
    int start = line.at;
    int end = line.tokenEnd();
    line.at = end;
    if (end > start && line.byteAt(end - 1) == ':') {
      end--;
      line.skip(' ');
    } else if (!skipSeparator()) {
      line.at = start;
      return;
    }
    header.loggerFrom = start;
    header.loggerTo = end;
  }

  /** Skips blanks, and then a dash, two dashes, a bar or a colon that stands alone. */
  private boolean skipSeparator() {
    line.skipBlanks();
    int first = line.peek();
    int length = first == '-' && line.byteAt(line.at + 1) == '-' ? 2 : 1;
    boolean found =
        (first == '-' || first == '|' || first == ':') && line.byteAt(line.at + length) == ' ';
    if (found) {
      line.at += length;
      line.skip(' ');
    }
    return found;
  }
}
