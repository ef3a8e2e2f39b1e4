package io.logloom.parsers.layout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.text.Header;
import java.time.Instant;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses lines by a Log4j or Logback pattern. What precedes {@code %m} is the header, and the rest
 * of the line is the message. Immutable.
 */
public final class Log4jPattern {
  private static final int MAX_HEADER_BYTES = 2048;
  private static final Instant END_OF_TIME =
      Year.of(TimeReader.LAST_YEAR).atDay(365).atStartOfDay().toInstant(ZoneOffset.UTC);
  private static final String PAIRED_BRACKETS = "[^\\[]*?(?:\\[[^\\]]*+][^\\[]*?){0,4}?";
  private static final Pattern PIECE =
      Pattern.compile(
          "%(?<width>-?\\d*)(?:\\.-?\\d+)?(?<name>[a-zA-Z]+)"
              + "(?:\\{(?<first>[^}]*)})?(?:\\{(?<second>[^}]*)})?|%%|\\\\t|[ \\t]+|[^%]");

  private static final Pattern MAY_BE_EMPTY = Pattern.compile("%(x|NDC|X|mdc|MDC|marker)\\b");

  private enum Role {
    TIME,
    LEVEL,
    LOGGER,
    THREAD,
    FIELD
  }

  private record Group(Role role, String field, String regex) {}

  private final String text;
  private final Pattern header;
  private final List<Group> groups;
  private final DatePattern date;

  private Log4jPattern(String text, Pattern header, List<Group> groups, DatePattern date) {
    this.text = text;
    this.header = header;
    this.groups = groups;
    this.date = date;
  }

  /** Throws {@link IllegalArgumentException}, saying what it cannot read. */
  public static Log4jPattern parse(String text) {
    StringBuilder regex = new StringBuilder("(?>");
    List<Group> groups = new ArrayList<>();
    DatePattern date = null;
    boolean padded = false;
    Matcher piece = PIECE.matcher(text.strip());
    for (; piece.lookingAt(); piece.region(piece.end(), piece.regionEnd())) {
      String name = piece.group("name");
      String option = Objects.requireNonNullElse(piece.group("first"), "");
      if (name == null) {
        // Match blanks exactly before a part that may be empty, or the later parts would shift.
        boolean exact =
            piece.group().isBlank()
                && !padded
                && MAY_BE_EMPTY.matcher(text.strip().substring(piece.end())).lookingAt();
        regex.append(
            exact ? "(?:[ \\t]{" + piece.group().length() + "}|$)" : literal(piece.group()));
        padded = false;
      } else if (name.matches("m|msg|message")) {
        if (date == null) {
          break;
        }
        return new Log4jPattern(text, Pattern.compile(regex + ")", Pattern.DOTALL), groups, date);
      } else {
        Group group;
        if (name.matches("d|date")) {
          date = new DatePattern(option.replace("\"", ""), piece.group("second"));
          group = new Group(Role.TIME, "", date.regex());
        } else {
          group = groupOf(name, option);
        }
        groups.add(group);
        String width = piece.group("width");
        padded = width.startsWith("-") && group.role() != Role.LEVEL;
        // Atomic groups prevent slow backtracking: a part ends at the first text that fits after
        // it. The exception is the thread, whose name may contain that text.
        regex.append(group.role() == Role.THREAD ? ")(?:" : ")(?>");
        regex.append(withPadding(group, width));
      }
    }
    throw new IllegalArgumentException(
        "A pattern needs %d and, later, %m, as in '%d{ISO8601} %p %c: %m%n'; got '" + text + "'");
  }

  private static String withPadding(Group group, String width) {
    String captured = '(' + group.regex() + ')';
    if (!width.startsWith("-")) {
      return width.isEmpty() ? captured : " *" + captured;
    } else if (group.role() == Role.LEVEL && width.length() > 1) {
      // Match exactly the level's padding, or none if the padding was removed.
      return "(?=%s)(?:[A-Za-z ]{%s}(?<= )|[A-Za-z]++)".formatted(captured, width.substring(1));
    }
    return captured + " *?";
  }

  private static String literal(String piece) {
    if (piece.isBlank() || piece.equals("\\t")) {
      // Trailing blanks are stripped, so they are missing if the message is empty.
      return "(?:[ \\t]+|$)";
    }
    return Pattern.quote(new String(piece.replace("%%", "%").getBytes(UTF_8), ISO_8859_1));
  }

  private static Group groupOf(String name, String option) {
    String word = "\\S*?";
    String any = ".*?";
    return switch (name) {
      case "p", "le", "level" -> new Group(Role.LEVEL, "", "[A-Za-z]+");
      case "c", "lo", "logger" -> new Group(Role.LOGGER, "", word);
      case "t", "tn", "thread", "threadName" ->
          new Group(Role.THREAD, "", PAIRED_BRACKETS + "|" + any);
      case "C", "class" -> new Group(Role.FIELD, Attributes.CALLER_CLASS, word);
      case "M", "method" -> new Group(Role.FIELD, Attributes.CALLER_METHOD, word);
      case "L", "line" -> new Group(Role.FIELD, Attributes.CALLER_LINE, "\\d*\\??");
      case "F", "file" -> new Group(Role.FIELD, "code.filepath", word);
      case "l", "location" -> new Group(Role.FIELD, "location", "\\S*?\\(.*?\\)|\\?");
      case "r", "relative", "T", "tid", "pid", "sn" -> new Group(Role.FIELD, name, "\\d+");
      case "x", "NDC" -> new Group(Role.FIELD, "ndc", any);
      case "marker" -> new Group(Role.FIELD, "marker", any);
      case "X", "mdc", "MDC" ->
          new Group(Role.FIELD, option.isEmpty() ? "mdc" : option.replaceFirst(":-.*", ""), any);
      default ->
          throw new IllegalArgumentException(
              "A pattern cannot have %" + name + " before %m; write what it prints in its place");
    };
  }

  boolean hasDate() {
    return date.hasDate();
  }

  Header.Layout layout(Supplier<ZoneId> zone, Supplier<Instant> modified) {
    return (line, from, to, target) -> {
      // One character for each byte, so that the regular expression gives positions in the line.
      String start = new String(line, from, Math.min(to - from, MAX_HEADER_BYTES), ISO_8859_1);
      Matcher match = header.matcher(start);
      return match.lookingAt() && fill(match, line, from, target, timeIn(match, zone, modified));
    };
  }

  private @Nullable Instant timeIn(
      Matcher match, Supplier<ZoneId> zone, Supplier<Instant> modified) {
    int group = groups.size();
    while (groups.get(group - 1).role() != Role.TIME) {
      group--;
    }
    return date.read(match.group(group), zone, modified.get());
  }

  private boolean fill(
      Matcher match, byte[] line, int from, Header target, @Nullable Instant time) {
    if (time == null || time.isBefore(Instant.EPOCH) || time.isAfter(END_OF_TIME)) {
      return false;
    }
    target.epochNanos = time.getEpochSecond() * 1_000_000_000 + time.getNano();
    target.level = Level.INFO;
    target.codeLine = 0;
    target.loggerFrom = target.loggerTo = target.threadFrom = target.threadTo = from;
    target.messageFrom = from + match.end();
    for (int i = 0; i < groups.size(); i++) {
      int start = from + match.start(i + 1);
      int end = from + match.end(i + 1);
      switch (groups.get(i).role()) {
        case TIME -> {}
        case LEVEL ->
            target.level =
                Objects.requireNonNullElse(
                    UsualLayouts.levelOf(LineCursor.key(match.group(i + 1))), Level.INFO);
        case LOGGER -> {
          target.loggerFrom = start;
          target.loggerTo = end;
        }
        case THREAD -> {
          target.threadFrom = start;
          target.threadTo = end;
        }
        case FIELD -> {
          if (start < end) {
            target.fields.add(groups.get(i).field());
            target.fields.add(new String(line, start, end - start, UTF_8));
          }
        }
      }
    }
    return true;
  }

  @Override
  public String toString() {
    return text;
  }
}
