package io.logloom.parsers;

import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import java.time.Duration;
import java.time.ZoneId;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses a syslog message from the network or a file, and holds its parts until the next call. It
 * rejects nothing: text that is not a header becomes the message.
 *
 * <pre>
 * &lt;14&gt;1 2027-01-31T12:00:00Z host tag pid msgid [id name="value"] message    RFC 5424
 * &lt;14&gt;Jan 31 12:00:00 host tag[pid]: message                                 RFC 3164
 * 2027-01-31T12:00:00+01:00 host tag[pid]: message                           rsyslog's files
 * </pre>
 */
public final class SyslogParser {
  /** The {@link #priority} of a line that has none. */
  public static final int NO_PRIORITY = -1;

  private static final Level[] LEVELS = {
    Level.FATAL,
    Level.FATAL,
    Level.FATAL,
    Level.ERROR,
    Level.WARN,
    Level.INFO,
    Level.INFO,
    Level.DEBUG
  };
  private static final String[] FACILITIES = {
    "kern",
    "user",
    "mail",
    "daemon",
    "auth",
    "syslog",
    "lpr",
    "news",
    "uucp",
    "cron",
    "authpriv",
    "ftp",
    "ntp",
    "audit",
    "alert",
    "clock",
    "local0",
    "local1",
    "local2",
    "local3",
    "local4",
    "local5",
    "local6",
    "local7"
  };
  private static final Pattern PROGRAM = Pattern.compile("\\w[\\w.-]*");
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final int MAX_TOKEN_BYTES = 255;
  private static final int MAX_TAG_BYTES = 80;
  private static final int LONGEST_LEVEL = "INFORMATION".length();

  private final TimestampParser times;
  private final StringCache names = new StringCache(1024);
  private final StructuredData data = new StructuredData(names);

  private byte[] line = {};
  private int at;
  private int end;
  private int textFrom;
  private int priority;
  private long epochNanos;
  private boolean claimsZero;
  private String host = "";
  private String tag = "";
  private String pid = "";
  private String messageId = "";

  private SyslogParser(TimestampParser times) {
    this.times = times;
  }

  /** For messages as they arrive. The zone applies to times that have none. */
  public static SyslogParser forNetwork(ZoneId zone) {
    return new SyslogParser(new TimestampParser(() -> zone, Duration.ofDays(366)));
  }

  /** For a file, which cannot hold dates that are much later than its last change. */
  public static SyslogParser forFile(Supplier<ZoneId> zone) {
    return new SyslogParser(new TimestampParser(zone, Duration.ofDays(2)));
  }

  /**
   * Parses valid UTF-8, which must not change while the parts are used.
   *
   * @param referenceMillis the time of receipt, or of the file's last change; it gives a missing
   *     year
   * @return whether there was a header. Without one, all after the priority is the message
   */
  public boolean parse(byte[] bytes, int from, int to, long referenceMillis) {
    line = bytes;
    at = from;
    end = to;
    readPriority();
    int afterPriority = at;
    if (readRfc5424()) {
      return true;
    }
    restart(afterPriority);
    if (readRfc3164(referenceMillis)) {
      return true;
    }
    restart(afterPriority);
    return false;
  }

  /** The facility times 8 plus the severity, or {@link #NO_PRIORITY}. */
  public int priority() {
    return priority;
  }

  public Level level() {
    return priority == NO_PRIORITY ? Level.INFO : LEVELS[priority % LEVELS.length];
  }

  /** The time in the header, or 0. */
  public long epochNanos() {
    return epochNanos;
  }

  /** Empty if the header names none. */
  public String host() {
    return host;
  }

  /** The program's name as the header has it, such as {@code postfix/smtpd}; or empty. */
  public String tag() {
    return tag;
  }

  /** Where the message starts in the bytes. */
  public int messageFrom() {
    return at;
  }

  /** Where the message would start if RFC 3164's tag, which is a guess, were part of it. */
  public int textFrom() {
    return textFrom;
  }

  /** Begins the event, with the tag as its logger, and its fields. The caller sets the host. */
  public RecordEncoder begin(RecordEncoder encoder, long number, long timeNanos) {
    encoder.begin(number, timeNanos, level(), tag).message(line, at, end - at);
    if (priority != NO_PRIORITY) {
      encoder.field("facility", FACILITIES[priority / LEVELS.length]);
    }
    if (!pid.isEmpty()) {
      encoder.field("pid", pid);
    }
    if (!messageId.isEmpty()) {
      encoder.field("msgid", messageId);
    }
    if (claimsZero) {
      encoder.claimedTime("0");
    }
    data.addTo(encoder);
    return encoder;
  }

  /** The program name for a tag, or {@code messages} if the tag has no usable name. */
  public static String programOf(String tag) {
    String path = tag.startsWith("/") ? tag.substring(tag.lastIndexOf('/') + 1) : tag;
    Matcher name = PROGRAM.matcher(path);
    // Routers put a sequence number where the tag belongs.
    return name.find() && !NUMBER.matcher(name.group()).matches() ? name.group() : "messages";
  }

  private void restart(int position) {
    at = position;
    textFrom = position;
    epochNanos = 0;
    claimsZero = false;
    host = "";
    tag = "";
    pid = "";
    messageId = "";
    data.clear();
  }

  private void readPriority() {
    int start = at;
    int value = 0;
    if (skip('<')) {
      while (at < end && at - start <= 3 && TimestampParser.isDigit(line[at])) {
        value = 10 * value + line[at++] - '0';
      }
    }
    boolean valid = at > start + 1 && skip('>') && value < FACILITIES.length * LEVELS.length;
    priority = valid ? value : NO_PRIORITY;
    restart(valid ? at : start);
  }

  private boolean readRfc5424() {
    if (priority == NO_PRIORITY || !skip('1') || !skip(' ')) {
      return false;
    }
    if (!skip('-') && !readTime(times.iso(line, at, tokenEnd()))) {
      return false;
    }
    if (!skip(' ')) {
      return false;
    }
    host = readPart();
    tag = readPart();
    pid = readPart();
    messageId = readPart();
    // The header is complete only if something follows its last part.
    if (at == end || line[at - 1] != ' ') {
      return false;
    }
    int afterData = line[at] == '-' && tokenEnd() == at + 1 ? at + 1 : data.read(line, at, end);
    if (afterData > at) {
      at = afterData;
      skip(' ');
    }
    if (end - at >= 3 && line[at] == (byte) 0xEF && line[at + 1] == (byte) 0xBB) {
      at += line[at + 2] == (byte) 0xBF ? 3 : 0;
    }
    textFrom = at;
    return true;
  }

  /** One of RFC 5424's parts, where a dash stands for none. */
  private String readPart() {
    int from = at;
    at = tokenEnd();
    String part = names.of(line, from, at);
    skip(' ');
    return part.equals("-") ? "" : part;
  }

  private boolean readRfc3164(long referenceMillis) {
    if (priority != NO_PRIORITY) {
      skip(' ');
    }
    boolean iso = at < end && TimestampParser.isDigit(line[at]);
    if (!readTime(
        iso ? times.iso(line, at, tokenEnd()) : times.monthFirst(line, at, end, referenceMillis))) {
      return false;
    }
    skip(':');
    if (!skip(' ') && at < end) {
      return false;
    }
    readHost();
    textFrom = at;
    readTag();
    return true;
  }

  private boolean readTime(long nanos) {
    epochNanos = nanos;
    claimsZero = nanos == 0;
    at = times.end;
    return nanos != TimestampParser.NONE;
  }

  /** A local sender leaves the host out, so the word here may already be the tag. */
  private void readHost() {
    int to = at;
    while (to < end && to - at < MAX_TOKEN_BYTES && isInHost(line[to])) {
      to++;
    }
    if (to > at && (to == end || line[to] == ' ') && line[to - 1] != ':') {
      String name = names.of(line, at, to);
      if (!isLevel(name)) {
        host = name;
        at = to;
        skip(' ');
      }
    }
  }

  private void readTag() {
    int start = at;
    int limit = Math.min(end, at + MAX_TAG_BYTES);
    while (at < limit && line[at] > ' ' && line[at] != ':' && line[at] != '[') {
      at++;
    }
    int tagEnd = at;
    int pidEnd = tagEnd;
    if (skip('[')) {
      while (at < limit && TimestampParser.isDigit(line[at])) {
        at++;
      }
      pidEnd = at;
    }
    boolean hasPid = pidEnd > tagEnd + 1 && skip(']');
    boolean marked = (hasPid || pidEnd == tagEnd) && (skip(':') || hasPid);
    if (tagEnd > start && marked && (skip(' ') || at == end)) {
      String name = names.of(line, start, tagEnd);
      if (!isLevel(name)) {
        tag = name;
        pid = hasPid ? names.of(line, tagEnd + 1, pidEnd) : "";
        return;
      }
    }
    at = start;
  }

  /** A logging library's layout often starts with the level, in capitals. */
  private static boolean isLevel(String name) {
    return name.length() <= LONGEST_LEVEL
        && Character.isUpperCase(name.charAt(name.length() - 1))
        && LevelNames.named(name) != null;
  }

  private static boolean isInHost(byte b) {
    int letter = b | 0x20;
    return (letter >= 'a' && letter <= 'z')
        || (b >= '0' && b <= ':')
        || b == '.'
        || b == '-'
        || b == '_';
  }

  private int tokenEnd() {
    int to = at;
    while (to < end && to - at < MAX_TOKEN_BYTES && line[to] != ' ') {
      to++;
    }
    return to;
  }

  private boolean skip(char expected) {
    boolean found = at < end && line[at] == expected;
    at += found ? 1 : 0;
    return found;
  }
}
