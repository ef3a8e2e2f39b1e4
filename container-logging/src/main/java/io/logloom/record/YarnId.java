package io.logloom.record;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The id of a YARN application or of a part of one. All ids of an application contain its {@link
 * #number}. Hadoop's own parsers are not on the class path of the appender or the commands.
 */
public final class YarnId {
  /** The ids that can be searched for. The first group of each pattern is the number. */
  public enum Kind {
    APPLICATION("application_(\\d+_\\d+)"),
    JOB("job_(\\d+_\\d+)"),
    CONTAINER("container_(?:e\\d+_)?(\\d+_\\d+)_\\d+_\\d+"),
    TASK_ATTEMPT("attempt_(\\d+_\\d+)_[mr]_\\d+_\\d+");

    private final Pattern pattern;

    Kind(String regex) {
      pattern = Pattern.compile(regex);
    }

    public String regex() {
      return pattern.pattern();
    }
  }

  private static final Pattern TYPED =
      Pattern.compile(
          "(?:application|appattempt|job|container(?:_e\\d+)?)_(\\d+_\\d+)(_\\d+){0,2}");

  private static final Pattern IN_RANGE =
      Pattern.compile("[a-z]+(_e\\d{1,9})?_\\d{1,18}(_[mr]|_\\d{1,9})+");

  private final String text;
  private final String number;

  private YarnId(Matcher match) {
    text = match.group();
    number = match.group(1);
  }

  /** Reads the id of an application, one of its attempts or containers, or a MapReduce job. */
  public static Optional<YarnId> parse(String text) {
    Matcher id = TYPED.matcher(text);
    return id.matches() ? Optional.of(new YarnId(id)) : Optional.empty();
  }

  /** Whether the whole text is an application's id that is {@linkplain #isInRange in range}. */
  public static boolean isApplication(String text) {
    return Kind.APPLICATION.pattern.matcher(text).matches() && IN_RANGE.matcher(text).matches();
  }

  /** The first id of this kind in a text or a path. */
  public static Optional<YarnId> find(Kind kind, String text) {
    Matcher id = kind.pattern.matcher(text);
    return id.find() ? Optional.of(new YarnId(id)) : Optional.empty();
  }

  public static List<YarnId> findAll(Kind kind, String text) {
    List<YarnId> found = new ArrayList<>();
    for (Matcher id = kind.pattern.matcher(text); id.find(); ) {
      found.add(new YarnId(id));
    }
    return found;
  }

  /** The first container id in the text, or an empty string. */
  public static String containerIn(String text) {
    return find(Kind.CONTAINER, text).map(YarnId::toString).orElse("");
  }

  /** The application of the text's first container, else its first application id, else empty. */
  public static String applicationIn(String text) {
    Optional<YarnId> container = find(Kind.CONTAINER, text);
    return (container.isPresent() ? container : find(Kind.APPLICATION, text))
        .map(YarnId::application)
        .orElse("");
  }

  /** The ResourceManager's start time and a sequence number, such as {@code 1542189090588_0012}. */
  public String number() {
    return number;
  }

  /** The id of the application that this belongs to. */
  public String application() {
    return "application_" + number;
  }

  public boolean isContainer() {
    return text.startsWith("container_");
  }

  /** A container's place in its attempt, where the application master is 1. Any other id has 1. */
  public long containerNumber() {
    return isContainer() && isInRange()
        ? Long.parseLong(text.substring(text.lastIndexOf('_') + 1))
        : 1;
  }

  /** Whether its numbers are short enough for Hadoop's own parsers. */
  public boolean isInRange() {
    return IN_RANGE.matcher(text).matches();
  }

  @Override
  public String toString() {
    return text;
  }
}
