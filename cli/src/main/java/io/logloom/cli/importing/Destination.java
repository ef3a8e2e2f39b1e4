package io.logloom.cli.importing;

import io.logloom.cli.files.Bookmark;
import io.logloom.cli.files.Delivery;
import io.logloom.cli.files.FileNames;
import io.logloom.cli.files.FileOutput;
import io.logloom.cli.files.FileSettings;
import io.logloom.cli.files.Ledger;
import io.logloom.cli.files.TextReader;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.SortedSet;
import java.util.TreeSet;

/** Where the logs in one input go, of which there may be many. It counts their events. */
final class Destination {
  private static final int CHUNK_BYTES = 64 * 1024;

  private final FileSettings settings;
  private final Delivery delivery;
  private final Ledger ledger;
  private final SortedSet<StreamId> streams = new TreeSet<>();
  private long events;
  private long untimedEvents;

  Destination(FileSettings settings, Delivery delivery, Ledger ledger) {
    this.settings = settings;
    this.delivery = delivery;
    this.ledger = ledger;
  }

  FileSettings settings() {
    return settings;
  }

  FileNames names() {
    return settings.names();
  }

  /** To be given to {@link #close}. */
  FileOutput open(Source source) {
    return new FileOutput(source.with(FileOutput.IMPORTED, "true"), delivery, ledger);
  }

  void close(FileOutput output) {
    output.finish();
    events += output.events();
    if (output.events() > 0) {
      streams.add(output.source().stream());
    }
  }

  /** Sends a log's text. If reading it fails, the whole lines before that are sent. */
  void sendText(Source source, Instant modified, InputStream content) throws IOException {
    try (Text text = new Text(source, modified, settings)) {
      text.isCutShort = true;
      byte[] chunk = new byte[CHUNK_BYTES];
      for (int count; (count = content.read(chunk)) >= 0; ) {
        text.write(chunk, 0, count);
      }
      text.isCutShort = false;
    }
  }

  /** Takes a log's text in UTF-8. Closing it sends the last event. */
  OutputStream openText(Source source, Instant modified) {
    return new Text(source, modified, settings.inUtf8());
  }

  private final class Text extends OutputStream {
    private final FileOutput output;
    private final TextReader reader;
    private boolean isCutShort;

    Text(Source source, Instant modified, FileSettings how) {
      output = open(source);
      reader = new TextReader(output, how, Bookmark.START, () -> modified);
    }

    @Override
    public void write(int b) {
      reader.write(b);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      reader.write(bytes, offset, length);
    }

    @Override
    public void close() {
      reader.end(!isCutShort);
      Destination.this.close(output);
      untimedEvents += reader.untimedEvents();
    }
  }

  Outcome outcome() {
    return new Outcome(events, untimedEvents, streams);
  }

  /** What became of an input. */
  record Outcome(long events, long untimedEvents, SortedSet<StreamId> streams) {}
}
