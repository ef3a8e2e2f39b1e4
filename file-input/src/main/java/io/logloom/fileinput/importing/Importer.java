package io.logloom.fileinput.importing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.fileinput.ContentType;
import io.logloom.fileinput.FileNames;
import io.logloom.fileinput.FileSettings;
import io.logloom.fileinput.SourceIds;
import io.logloom.fileinput.identify.SourceResolver;
import io.logloom.fileinput.job.CachingPlacer;
import io.logloom.fileinput.job.ContainerPath;
import io.logloom.fileinput.job.PlacedContainer;
import io.logloom.fileinput.job.Placer;
import io.logloom.fileinput.job.SideFiles;
import io.logloom.fileinput.registry.FileRegistry;
import io.logloom.fileinput.send.FileOutput;
import io.logloom.fileinput.send.RecordSender;
import io.logloom.fileinput.send.ResumePoint;
import io.logloom.fileinput.text.TextReader;
import io.logloom.record.Source;
import io.logloom.record.YarnId;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Imports one input at a time: detects its format, and passes it to that format's reader. */
public final class Importer {
  private static final int HEAD_BYTES = 8192;

  /** How long an event in a pipe may wait for more of its lines. */
  private static final Duration PAUSE = Duration.ofMillis(300);

  private static final String START = "\\A(\u00ef\u00bb\u00bf)?\\s*";
  private static final Pattern HISTORY = Pattern.compile(START + "Avro-(Json|Binary)\\s");
  private static final Pattern HADOOP_1_HISTORY =
      Pattern.compile(START + "(Meta VERSION|Job JOBID)=\"");
  private static final Pattern CONFIGURATION =
      Pattern.compile("(?s)" + START + "<(?=.*<property>)(configuration|[?!].*<configuration)");
  private static final Pattern JSON = Pattern.compile(START + JsonDocument.START);
  private static final Pattern DUMP =
      Pattern.compile("Container: container_\\S+ on \\S+\\s+(LogAggregationType|====)");

  private static final Pattern DOCUMENT_START =
      Pattern.compile(
          START
              + "(Avro-|Meta VERSION=|Job JOBID=|<\\?xml|<configuration)|(?m)^Container: container_");

  private final FileSettings settings;
  private final RecordSender sender;
  private final FileRegistry registry;
  private final SourceResolver resolver;
  private final FileSettings decodedSettings;
  private final JobImport jobs;
  private LongConsumer progress = bytes -> {};

  public Importer(
      FileSettings settings, RecordSender sender, FileRegistry registry, Placer placer) {
    this.settings = settings;
    this.sender = sender;
    this.registry = registry;
    resolver = new SourceResolver(registry, sender, /* follows= */ false);
    decodedSettings = settings.keepsAscii() ? settings : settings.inUtf8();
    Placer asked = new CachingPlacer(placer);
    jobs =
        new JobImport(
            new PlacedContainer.Route(
                decodedSettings, asked, sender, true, stream -> 0, false, resolver::seenOf),
            file -> decoded(counted(file, bytes -> progress.accept(bytes))));
  }

  /** The job that an input's path names, or an empty string. */
  public static String jobOf(ImportInput input) {
    return JobImport.jobOf(input);
  }

  /** To be called with all the inputs of one {@linkplain #jobOf job}, before they are sent. */
  public void lookAhead(List<ImportInput> ofOneJob) {
    progress = bytes -> {};
    jobs.lookAhead(ofOneJob);
  }

  /**
   * Passes the input's events to the sender; Kafka has them after {@link RecordSender#awaitAll}.
   * Throws {@link IOException} if the input fails, and {@link io.logloom.client.LogloomException}
   * if Kafka or the master does.
   *
   * @param progress receives the number of bytes of each read
   */
  public ImportResult send(ImportInput input, LongConsumer progress) throws IOException {
    this.progress = progress;
    ImportOutput destination =
        new ImportOutput(decodedSettings, sender, registry, resolver, jobs, this::decoded);
    if (!SideFiles.isLog(FileNames.nameIn(input.path()))) {
      return destination.result();
    }
    try (InputStream file = counted(input.opener().get(), progress);
        BufferedInputStream content = new BufferedInputStream(decoded(file))) {
      read(input, content, destination);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    return destination.result();
  }

  private void read(ImportInput input, BufferedInputStream content, ImportOutput destination)
      throws IOException {
    byte[] head = ContentType.peek(content, HEAD_BYTES);
    String start = new String(head, ISO_8859_1);
    Charset encoding = destination.settings().encoding();
    boolean isDump = DUMP.matcher(start).find();
    // Whatever a container's own file holds, it must give the same events by every route.
    if (ContainerPath.of(input.path()).filter(ContainerPath::isAsInYarn).isPresent()
        && destination.sendIfPlaced(input)) {
      return;
    } else if (start.startsWith("Obj\1")) {
      CdapFile.read(input, content, destination);
    } else if (AggregatedFormats.isTFile(head)
        || AggregatedFormats.isIndexed(head, YarnId.applicationIn(input.path()))) {
      destination.sendAggregated(input);
    } else if (HISTORY.matcher(start).lookingAt()) {
      destination.sendHistory(input, content, (in, output) -> JobHistory.read(input, in, output));
    } else if (!isDump && !ContentType.isText(head)) {
      throw new IOException(
          "it is not %s text or a known format; if it is text, give its --encoding"
              .formatted(settings.encoding()));
    } else if (HADOOP_1_HISTORY.matcher(start).lookingAt()) {
      destination.sendHistory(
          input, content, (in, output) -> Hadoop1History.read(input, in, encoding, output));
    } else if (CONFIGURATION.matcher(start).lookingAt()) {
      destination.sendConfiguration(
          input, content, (in, output) -> JobConfiguration.read(input, in, encoding, output));
    } else if (JSON.matcher(start).lookingAt() && !SourceIds.inContainer(sourceOf(input))) {
      // A container's file must give the same events as it does through the agent.
      JsonDocument.read(input, content, destination);
    } else if (isDump) {
      YarnDump.read(input, content, destination);
    } else if (!destination.sendIfPlaced(input)) {
      destination.sendText(input, content);
    }
  }

  /** Whether these first bytes may start a format that has to be read whole. */
  static boolean mayBeDocument(byte[] head) {
    return DOCUMENT_START.matcher(new String(head, ISO_8859_1)).find();
  }

  public Source sourceOf(ImportInput input) {
    return settings.names().sourceOf(input.path(), input.machine());
  }

  /** Sends text as it arrives, as a new source, since a program may print the same in each run. */
  public ImportResult follow(ImportInput beginning, PipeInput rest) throws IOException {
    Source source = sourceOf(beginning);
    FileRegistry.Entry run = resolver.newRun(source.stream()).entry();
    FileOutput output = new FileOutput(source, sender, firstLine -> run);
    TextReader reader = new TextReader(output, settings, ResumePoint.START, Instant::now);
    reader.setLive();
    try (InputStream gathered = beginning.opener().get()) {
      gathered.transferTo(reader);
    }
    while (!rest.hasEnded()) {
      if (rest.copyFor(PAUSE, reader) == 0) {
        reader.pause();
      }
      output.send();
      sender.awaitAll();
    }
    reader.end(true);
    sender.awaitAll();
    long events = output.numbers().size();
    return new ImportResult(
        events,
        OptionalLong.of(events),
        0,
        reader.invalidLines(),
        reader.nonJsonLines(),
        List.of(),
        new TreeSet<>(List.of(source.stream())));
  }

  private InputStream decoded(InputStream file) throws IOException {
    InputStream content = ContentType.decompressed(file);
    return settings.keepsAscii()
        ? content
        : ReaderInputStream.builder()
            .setReader(new InputStreamReader(content, settings.encoding()))
            .setCharset(UTF_8)
            .get();
  }

  private static InputStream counted(InputStream in, LongConsumer progress) {
    return new ProxyInputStream(in) {
      @Override
      protected void afterRead(int count) {
        progress.accept(Math.max(0, count));
      }
    };
  }
}
