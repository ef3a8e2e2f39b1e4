package io.logloom.fileinput.send;

import io.logloom.fileinput.SourceIds;
import io.logloom.fileinput.registry.FileRegistry.Entry;
import io.logloom.fileinput.registry.FileStamp;
import io.logloom.fileinput.registry.Fingerprint;
import io.logloom.fileinput.registry.NumberSet;
import io.logloom.fileinput.registry.SentFile;
import io.logloom.publish.HostName;
import io.logloom.publish.QuotaFilter;
import io.logloom.record.Attributes;
import io.logloom.record.QuotaLevel;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import java.util.zip.CRC32;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * Where one file's events go: it numbers them, takes the file's fingerprint, and sends them in
 * records.
 *
 * <pre>{@code
 * long number = output.number(timed, digests);
 * output.encoder().begin(number, ...).end();
 * output.ended(number);
 * }</pre>
 */
public final class FileOutput {
  private static final int FULL_BYTES = 256 * 1024;
  private static final int MAX_ENCODERS = 32;

  /** Checksums of an event, computed only when needed. */
  public interface Digests {
    /** Distinguishes this event from another file's event at the same position. */
    long ofEvent();

    /** The first event's goes into the file's name id. */
    default long ofFirstLine() {
      return ofEvent();
    }

    /** For an event that cannot grow. */
    static Digests of(byte[] bytes, int from, int to) {
      return () -> {
        CRC32 digest = new CRC32();
        digest.update(bytes, from, to - from);
        return digest.getValue();
      };
    }
  }

  /** Receives the encoded records. */
  public interface Sink {
    void send(StreamId stream, int partition, byte[] record);

    default QuotaFilter quota() {
      return QuotaFilter.OFF;
    }
  }

  private final Sink sink;

  /** Finds the source from the digest of the first line. It is called at the first event. */
  private final IOFunction<Long, Entry> sourceLookup;

  private final EventNumbering numbering;
  private final Fingerprinter fingerprinter;
  private final UnterminatedEvents open;
  private final NumberSet numbers = new NumberSet();

  /** Whether no other file can have this one's name. */
  private final boolean unique;

  private final Map<Map<String, String>, RecordEncoder> encoders = new HashMap<>();

  /** Finished records of other contexts. Concatenated protocol buffers are one valid record. */
  private final ByteArrayOutputStream joined = new ByteArrayOutputStream(0);

  private Source source;
  private boolean named;
  private long firstLine;
  private boolean onlyCompares;
  private int partition;
  private QuotaLevel quota = QuotaLevel.ALL;
  private @Nullable Source reported;
  private @Nullable Source encoderContext;
  private @Nullable RecordEncoder encoder;

  /** For a file that is read from its start. */
  public FileOutput(Source unnamed, Sink sink, IOFunction<Long, Entry> sourceLookup) {
    this(unnamed, sink, sourceLookup, ResumePoint.START, new UnterminatedEvents(), same -> same);
  }

  /** For a file that is read from a resume point. See {@link EventNumbering} for the renaming. */
  public FileOutput(
      Source unnamed,
      Sink sink,
      IOFunction<Long, Entry> sourceLookup,
      ResumePoint start,
      UnterminatedEvents open,
      LongUnaryOperator renaming) {
    this.sink = sink;
    this.sourceLookup = sourceLookup;
    this.open = open;
    source = unnamed;
    unique = SourceIds.isOfOneRun(unnamed);
    numbering = new EventNumbering(start.numbering(), renaming);
    fingerprinter = new Fingerprinter(start.fingerprint());
  }

  /** Sends nothing, and only compares the file with fingerprints. */
  public static FileOutput comparing(Source unnamed, Collection<Fingerprint> earlier) {
    FileOutput output = discarding(unnamed);
    output.onlyCompares = true;
    output.fingerprinter.compareWith(earlier);
    return output;
  }

  public static FileOutput discarding(Source unnamed) {
    Entry nobody = new Entry(unnamed.stream(), 0, 0, 0, List.of(), null);
    return new FileOutput(unnamed, (stream, partition, record) -> {}, digest -> nobody);
  }

  /** Whether the rest of the file need not be read. */
  public boolean hasEnough() {
    return onlyCompares && fingerprinter.hasDecidedAll();
  }

  public boolean needsEvents() {
    return !onlyCompares;
  }

  /** Numbers the next event of a format without lines. Its text is fingerprinted as one line. */
  public long number(boolean timed, byte[] text, int from, int to) {
    fingerprinter.add(text, from, to, true);
    return number(timed, Digests.of(text, from, to));
  }

  /** Numbers the next event. Throws {@link UncheckedIOException} if the source lookup fails. */
  public long number(boolean timed, Digests digests) {
    if (!named) {
      name(digests.ofFirstLine());
    }
    if (unique ? numbering.isAtStart() : numbering.endsStretch(timed)) {
      numbering.startStretch(unique ? digests.ofFirstLine() : digests.ofEvent());
    }
    return numbering.next(timed, 1);
  }

  /** Numbers each line of the next event, and returns the first number. */
  public long numberLines(boolean timed, Digests digests, int lines) {
    if (!named) {
      name(digests.ofFirstLine());
    }
    // Files that begin with one banner differ in their first time.
    if (numbering.isAtStart() || numbering.isFirstTime(timed)) {
      numbering.startStretch(digests.ofFirstLine());
    }
    return numbering.next(timed, lines);
  }

  /** Has its id once the first event is numbered. */
  public Source source() {
    return source;
  }

  public RecordEncoder encoder() {
    return encoder(source);
  }

  /** For an event that names its own host or container, on top of {@link #source}. */
  @SuppressWarnings("ReferenceEquality") // Only to skip the map lookup.
  public RecordEncoder encoder(Source context) {
    if (encoder == null || context != encoderContext) {
      if (encoders.size() >= MAX_ENCODERS) {
        encoders.clear();
      }
      RecordEncoder next =
          encoders.computeIfAbsent(
              context.context(), key -> new RecordEncoder(withHostAsStored(context)));
      if (encoder != null && encoder != next && encoder.events() > 0) {
        joined.writeBytes(encoder.finish());
      }
      encoder = next;
      encoderContext = context;
    }
    return encoder;
  }

  /** To be called after each event, which it takes back if a quota drops it. */
  public void ended(long number) {
    numbers.add(number);
    sendIfFull();
  }

  /** Like {@link #ended}, for a caller that does not need the {@link #numbers}. */
  public void sendIfFull() {
    RecordEncoder current = Objects.requireNonNull(encoder);
    if (current.events() == 1) {
      quota = sink.quota().levelOf(source.stream());
    }
    if (!quota.takes(current.lastLevel())) {
      dropLast(current);
    } else if (joined.size() + current.size() >= FULL_BYTES) {
      send();
    }
  }

  private void dropLast(RecordEncoder current) {
    if (reported == null) {
      reported = withHostAsStored(source);
    }
    QuotaFilter.Report full =
        sink.quota()
            .drop(
                reported,
                partition,
                current.lastNumber(),
                current.lastNumbers(),
                current.lastLevel());
    current.removeLast();
    if (full != null) {
      send();
      sink.send(full.stream, full.partition, full.record);
    }
  }

  /** Sends the events so far. */
  public void send() {
    byte[] record = encoder == null || encoder.events() == 0 ? new byte[0] : encoder.finish();
    if (joined.size() > 0) {
      joined.writeBytes(record);
      record = joined.toByteArray();
      joined.reset();
    }
    if (record.length > 0) {
      sink.send(source.stream(), partition, record);
    }
  }

  /** The digest from which the source was looked up, once the first event is numbered. */
  public long firstLine() {
    return firstLine;
  }

  /** The number that was taken last. */
  public long lastNumber() {
    return numbering.state().stretch() + events() - 1;
  }

  public long events() {
    return numbering.state().events();
  }

  /** The numbers of the encoded events, including later parts of unterminated ones. */
  public NumberSet numbers() {
    return numbers;
  }

  /** What has been read of the file. */
  public SentFile sent(FileStamp stamp) {
    return numbering.state().sent(fingerprinter.fingerprint(), stamp);
  }

  public UnterminatedEvents open() {
    return open;
  }

  public Fingerprinter fingerprinter() {
    return fingerprinter;
  }

  /** Normalises the host only here, since the source id depends on the original name. */
  private static Source withHostAsStored(Source context) {
    String host = context.context().getOrDefault(Attributes.HOST, "");
    return context.with(Attributes.HOST, HostName.inEvents(host));
  }

  public ResumePoint resumePoint(long offset, long epochNanos, long fingerprintOffset) {
    return new ResumePoint(
        offset, epochNanos, numbering.state(), fingerprinter.fingerprint(), fingerprintOffset);
  }

  private void name(long digestOfFirstLine) {
    try {
      Entry entry = sourceLookup.apply(digestOfFirstLine);
      source = source.withId(entry.source());
      partition = entry.partition();
      open.addPairs(entry.open());
      firstLine = digestOfFirstLine;
      named = true;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
