package io.logloom.core.settings;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The values that a setting accepts.
 *
 * @param allowed completes "it must be …" in an error message
 * @param parser throws {@link IllegalArgumentException} for anything else
 */
public record SettingType<T>(String allowed, Function<String, T> parser) {
  private static final String HOST = "(\\[[0-9a-fA-F:.]+]|[\\w.-]+)";

  public static SettingType<Integer> integer(int min, int max) {
    return number(min, max).map(Long::intValue);
  }

  public static SettingType<Long> number(long min, long max) {
    String range = max == Long.MAX_VALUE ? "of at least " + min : "from " + min + " to " + max;
    return new SettingType<Long>("a whole number " + range, Long::parseLong)
        .where(value -> value >= min && value <= max);
  }

  public static SettingType<Duration> millis(long min, long max) {
    return number(min, max).map(Duration::ofMillis);
  }

  public static SettingType<Double> fraction(double min, double max) {
    return new SettingType<Double>("a number from " + min + " to " + max, Double::parseDouble)
        .where(value -> value >= min && value <= max);
  }

  public static SettingType<Boolean> flag() {
    return matching("true or false", "(?i)true|false").map(Boolean::parseBoolean);
  }

  public static <E extends Enum<E>> SettingType<E> oneOf(Class<E> type) {
    String names =
        Arrays.stream(type.getEnumConstants())
            .map(constant -> constant.name().toLowerCase(Locale.ROOT))
            .collect(joining(" or "));
    return new SettingType<>(names, text -> Enum.valueOf(type, text.toUpperCase(Locale.ROOT)));
  }

  public static SettingType<String> text() {
    return matching("some text", ".+");
  }

  static SettingType<Path> path() {
    return text().map(Path::of);
  }

  /** A URL without a path. */
  static SettingType<URI> origin(String schemes, String example) {
    return matching(
            "a URL without a path, such as " + example, schemes + "://" + HOST + "(:\\d{1,5})?/?")
        .map(url -> URI.create(url.replaceFirst("/$", "")))
        .where(url -> url.getHost() != null);
  }

  public static SettingType<String> matching(String allowed, String regex) {
    return new SettingType<String>(allowed, text -> text)
        .where(Pattern.compile(regex).asMatchPredicate());
  }

  /** Comma-separated servers, each matching a host followed by {@code port}. */
  static SettingType<String> servers(String allowed, String port, String suffix) {
    String server = "(\\w+://)?" + HOST + port;
    return matching(allowed, server + "(\\s*,\\s*" + server + ")*" + suffix)
        .map(servers -> servers.replaceAll("\\s", ""));
  }

  /** This type, or nothing where the value is empty. */
  public SettingType<Optional<T>> optional() {
    return new SettingType<>(
        allowed + ", or empty",
        text -> text.isEmpty() ? Optional.empty() : Optional.of(parser.apply(text)));
  }

  public <U> SettingType<U> map(Function<T, U> conversion) {
    return new SettingType<>(allowed, parser.andThen(conversion));
  }

  private SettingType<T> where(Predicate<T> accepted) {
    return map(
        value -> {
          checkArgument(accepted.test(value), "Not %s", allowed);
          return value;
        });
  }
}
