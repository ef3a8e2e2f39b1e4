package io.logloom.fileinput.text;

import io.logloom.fileinput.FileSettings;
import io.logloom.fileinput.markers.Coverage;
import io.logloom.fileinput.send.FileOutput;
import io.logloom.fileinput.send.ResumePoint;
import io.logloom.parsers.EventNumbers;
import io.logloom.parsers.layout.DayCounter;
import io.logloom.parsers.layout.HeaderCleaner;
import io.logloom.parsers.layout.Layouts;
import io.logloom.text.EventAssembler;
import io.logloom.text.Header;
import io.logloom.text.LineSplitter;
import io.logloom.text.TextEvent;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Turns the text of one file into events: Log4j's layouts, syslog, JSON lines and plain lines. */
public final class TextReader extends OutputStream {
  private static final int SEARCHED_FOR_A_TIME = 64 * 1024;
  private static final BitSet NO_LINES = new BitSet(0);

  /** Says which events not to send. They keep their numbers. */
  public interface Exclusion {
    Exclusion NONE = (epochNanos, text) -> false;

    /** {@code text} is null for syslog and JSON. */
    boolean excludes(long epochNanos, @Nullable TextEvent text);
  }

  private final FileOutput output;
  private final FileSettings settings;
  private final Supplier<Instant> modified;
  private final Layouts layout;
  private final LineSplitter lines;
  private final EventAssembler assembler;
  private final StructuredLines structured;
  private final long startOffset;

  private Exclusion exclusion = Exclusion.NONE;
  private @Nullable NumberedLines byLine;
  private @Nullable CoveredLines coveredLines;
  private boolean live;
  private boolean atEnd;
  private long untimedEvents;
  private long coveredEvents;
  private long jsonEvents;
  private long plainEvents;

  /** The latest time in the text, which is also used for lines without a time. */
  private long epochNanos;

  /** Where the last event ended. */
  private long offset;

  /** The end of a last line without a line break, once that has been read. */
  private long unterminatedOffset = -1;

  /** The end of the last fingerprinted line. After a resume, some lines are read again. */
  private long fingerprintOffset;

  /**
   * Creates a reader to which the caller writes the file's bytes.
   *
   * @param start the place in the file of the first byte that is written
   * @param modified when the text was last written
   */
  public TextReader(
      FileOutput output, FileSettings settings, ResumePoint start, Supplier<Instant> modified) {
    this.output = output;
    this.settings = settings;
    this.modified = modified;
    layout = new Layouts(settings.pattern(), settings.zone(), modified);
    lines = new LineSplitter(this::line, settings.encoding());
    assembler = new EventAssembler(layout, new TextEvents()::accept);
    structured = new StructuredLines(settings.zone(), modified);
    startOffset = start.offset();
    offset = start.offset();
    epochNanos = start.epochNanos();
    fingerprintOffset = start.fingerprintOffset();
  }

  /** Marks the text as being written now, so that lines without a time get the file's time. */
  public void setLive() {
    live = true;
  }

  /** Allows an extra pass over the text, to count the days if its times have no dates. */
  public void setRereadable(IOSupplier<InputStream> text) {
    layout.countDays(new DayCounter(settings.zone(), () -> daysIn(text)));
  }

  private int daysIn(IOSupplier<InputStream> text) {
    DayCounter counter = new DayCounter(settings.zone(), () -> 0);
    TextReader trial =
        new TextReader(
            FileOutput.discarding(output.source()), settings, ResumePoint.START, modified);
    trial.layout.countDays(counter);
    try (InputStream in = text.get()) {
      trial.readAll(in);
    } catch (IOException damaged) {
      // The main pass will fail at the same place, and report it.
    }
    return counter.days();
  }

  /** Gives each line a number, in place of each event. */
  public void numberBy(NumberedLines numbers) {
    byLine = numbers;
  }

  /** Leaves out the lines that a JVM has sent. They keep their numbers. Call it before writing. */
  public void leaveOut(Coverage coverage) {
    coveredLines = coverage.isEmpty() ? null : new CoveredLines(coverage);
  }

  public void exclude(Exclusion events) {
    exclusion = events;
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) {
    int to = from + length;
    if (epochNanos == 0 && !live && output.needsEvents()) {
      epochNanos = firstTimeIn(bytes, from, Math.min(to, from + SEARCHED_FOR_A_TIME));
    }
    lines.write(bytes, from, to);
  }

  /** Reads a text to its end. If that fails, the whole lines before it are sent. */
  public void readAll(InputStream text) throws IOException {
    byte[] chunk = new byte[SEARCHED_FOR_A_TIME];
    try {
      for (int count; !output.hasEnough() && (count = text.read(chunk)) >= 0; ) {
        write(chunk, 0, count);
      }
    } catch (IOException e) {
      end(false);
      throw e;
    }
    end(true);
  }

  /** The place after the last event that is certainly complete. Call it before {@link #end}. */
  public ResumePoint resumePoint() {
    return output.resumePoint(offset, epochNanos, fingerprintOffset);
  }

  /**
   * Sends the last event too, as one that may yet grow.
   *
   * @param withUnfinishedLine whether a last line without a line break counts
   */
  public void end(boolean withUnfinishedLine) {
    atEnd = true;
    if (withUnfinishedLine) {
      lines.flush();
    }
    pause();
  }

  public void send() {
    output.send();
  }

  /** Ends and sends the event in progress. For text that cannot be read again. */
  public void pause() {
    assembler.flush();
    output.send();
  }

  /** How many events were lines of an unknown layout, or bare stack traces. */
  public long untimedEvents() {
    return untimedEvents;
  }

  /** How many events were left out whole, because a JVM has sent them. */
  public long coveredEvents() {
    return coveredEvents;
  }

  /** How many lines had bytes that are not valid in the encoding. */
  public long invalidLines() {
    return lines.invalidLines();
  }

  /** How many lines were plain text in a file that is mostly JSON. */
  public long nonJsonLines() {
    return jsonEvents >= plainEvents ? plainEvents : 0;
  }

  private void line(byte[] bytes, int from, int to, long omitted) {
    if (startOffset + lines.position() > fingerprintOffset) {
      fingerprintOffset = startOffset + lines.position();
      output.fingerprinter().add(bytes, from, to, !atEnd);
    }
    if (!output.needsEvents()) {
      return;
    }
    unterminatedOffset = atEnd ? startOffset + lines.position() : -1;
    byte[] plain =
        lines.isPrintableAscii()
            ? null
            : HeaderCleaner.removeFromHeader(bytes, from, to, this::headerLength);
    if (plain == null) {
      plainLine(bytes, from, to, omitted);
    } else {
      plainLine(plain, 0, plain.length, omitted);
    }
  }

  private void plainLine(byte[] bytes, int from, int to, long omitted) {
    long position = startOffset + lines.position();
    if (isStructured(bytes, from, to)) {
      assembler.flush();
      jsonEvents += bytes[from] == '{' ? 1 : 0;
      offset = position;
      sendStructured(FileOutput.Digests.of(bytes, from, to), to - from);
    } else {
      if (coveredLines != null) {
        coveredLines.add(startOffset + lines.lineStart(), endOfLine(), position);
      }
      assembler.position(position);
      assembler.line(bytes, from, to, omitted);
    }
  }

  /** Only a line that the end of the text has completed lacks a line break. */
  private long endOfLine() {
    return startOffset + lines.position() - (atEnd ? 0 : 1);
  }

  private boolean isStructured(byte[] bytes, int from, int to) {
    return structured.parse(bytes, from, to, assembler.isInEvent())
        && !layout.isAsGiven(bytes, from, to);
  }

  private int headerLength(byte[] line) {
    if (line.length > 0 && isStructured(line, 0, line.length)) {
      return structured.messageFrom();
    }
    Header header = new Header();
    return layout.parse(line, 0, line.length, header) ? header.messageFrom : 0;
  }

  private void sendStructured(FileOutput.Digests digests, int size) {
    boolean timed = structured.epochNanos() != 0;
    long time = timeOf(timed, structured.epochNanos());
    long number =
        byLine != null ? output.numberLines(timed, digests, 1) : output.number(timed, digests);
    if (coveredLines != null
        && coveredLines.isCovered(startOffset + lines.lineStart(), endOfLine())) {
      countCovered(timed);
      return;
    } else if (exclusion.excludes(time, null)) {
      return;
    } else if (byLine != null) {
      byLine.send(structured, number, size, endOfEvent(), time);
      return;
    }
    long own = numberOfWhole(number, size, digests);
    structured.encode(output, own, time);
    output.ended(own);
  }

  private NumberedLines.End endOfEvent() {
    if (offset == unterminatedOffset) {
      return NumberedLines.End.UNTERMINATED;
    }
    return atEnd ? NumberedLines.End.OPEN : NumberedLines.End.CLOSED;
  }

  /** The number for an event that is sent whole: its own, unless another event used that. */
  private long numberOfWhole(long number, long size, FileOutput.Digests digests) {
    List<Long> marks = output.open().marksOf(number);
    if (marks.isEmpty() && !atEnd) {
      return number;
    }
    long mark = -1 - digests.ofEvent();
    output.open().add(number, mark);
    return marks.isEmpty() || marks.get(0) == mark
        ? number
        : EventNumbers.apart(number, size, mark);
  }

  private long timeOf(boolean timed, long own) {
    if (timed) {
      epochNanos = own;
      return own;
    }
    untimedEvents++;
    return live || epochNanos == 0 ? modifiedNanos() : epochNanos;
  }

  private void countCovered(boolean timed) {
    coveredEvents++;
    untimedEvents -= timed ? 0 : 1;
  }

  private long modifiedNanos() {
    return TimeUnit.MILLISECONDS.toNanos(modified.get().toEpochMilli());
  }

  /** The time for a banner above the first event, or for a file without any times. */
  private long firstTimeIn(byte[] bytes, int from, int to) {
    Header header = new Header();
    long[] first = {0};
    LineSplitter.Listener search =
        (line, start, end, omitted) -> {
          if (first[0] == 0 && layout.parse(line, start, end, header)) {
            first[0] = header.epochNanos;
          } else if (first[0] == 0 && structured.parse(line, start, end, false)) {
            first[0] = structured.epochNanos();
          }
        };
    new LineSplitter(search, settings.encoding()).write(bytes, from, to);
    return first[0] != 0 ? first[0] : modifiedNanos();
  }

  /** Numbers and encodes the assembler's events. */
  private final class TextEvents implements FileOutput.Digests {
    @SuppressWarnings("NullAway.Init") // Set before it is asked for a digest.
    private TextEvent event;

    @Override
    public long ofFirstLine() {
      return event.digestOfFirstLine();
    }

    @Override
    public long ofEvent() {
      return event.hasHeader() ? event.digestOfFirstLine() : event.digest();
    }

    void accept(TextEvent next) {
      event = next;
      offset = event.position();
      plainEvents += event.hasHeader() ? 0 : 1;
      long time = timeOf(event.hasHeader(), event.epochNanos());
      long number =
          byLine != null
              ? output.numberLines(event.hasHeader(), this, event.lines())
              : takeNumber();
      BitSet covered = coveredLines == null ? NO_LINES : coveredLines.takeFor(event);
      if (covered.nextClearBit(0) == event.lines()) {
        countCovered(event.hasHeader());
        return;
      } else if (exclusion.excludes(time, event)) {
        return;
      } else if (byLine != null) {
        byLine.send(event, covered, number, endOfEvent(), time, timeOfLaterPart(time));
        return;
      }
      List<Long> marks = output.open().marksOf(number);
      if (!event.hasHeader() || (!marks.isEmpty() && marks.get(0) < 0)) {
        sendPart(numberOfWhole(number, event.size(), this), time, 0, event.size());
      } else if (marks.isEmpty() && !atEnd) {
        event.begin(output.encoder(), number, time).end();
        output.ended(number);
      } else {
        output.open().add(number, event.size());
        sendInParts(number, time);
      }
    }

    /**
     * Each joined line uses up a number, as in 0.1.0. Otherwise savers would drop the rest of a
     * file that 0.1.0 began. The event gets the last number, which is new if the event has gained a
     * line.
     */
    private long takeNumber() {
      List<byte[]> joined = event.joinedLines();
      if (joined.isEmpty()) {
        return output.number(event.hasHeader(), this);
      }
      long number = 0;
      for (byte[] line : joined) {
        number = output.number(false, FileOutput.Digests.of(line, 0, line.length));
      }
      return number;
    }

    private void sendInParts(long number, long time) {
      long sent = 0;
      for (long size : output.open().marksOf(number)) {
        long partTime = sent > 0 ? timeOfLaterPart(time) : time;
        sendPart(sent == 0 ? number : EventNumbers.apart(number, size, sent), partTime, sent, size);
        sent = size;
      }
    }

    private long timeOfLaterPart(long time) {
      return live ? Math.max(time, modifiedNanos()) : time;
    }

    private void sendPart(long number, long time, long after, long upTo) {
      if (event.hasLinesBetween(after, upTo)) {
        event.beginPart(output.encoder(), number, time, after, upTo).end();
        output.ended(number);
      }
    }
  }
}
