package io.logloom.it.programs;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import io.logloom.pipeline.Syncable;
import java.io.Flushable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * An appender whose messages reach the file {@code out} only by a flush and then a sync. It fails
 * or hangs for as long as its directory has a file that says so.
 */
public final class Recorder extends UnsynchronizedAppenderBase<ILoggingEvent>
    implements Flushable, Syncable {
  private final List<String> appended = new ArrayList<>();
  private final List<String> flushed = new ArrayList<>();
  private Path directory = Path.of("");

  public void setDirectory(String directory) {
    this.directory = Path.of(directory);
  }

  @Override
  protected void append(ILoggingEvent event) {
    while (Files.exists(directory.resolve("hang"))) {
      LockSupport.parkNanos(50_000_000);
    }
    if (Files.exists(directory.resolve("refuse"))) {
      throw new IllegalStateException("told to refuse");
    }
    appended.add(event.getFormattedMessage());
  }

  @Override
  public void flush() {
    flushed.addAll(appended);
    appended.clear();
  }

  @Override
  public void sync() throws IOException {
    List<String> lines = List.copyOf(flushed);
    flushed.clear();
    if (!lines.isEmpty() && Files.exists(directory.resolve("lose"))) {
      throw new IOException("told to lose");
    }
    Files.write(directory.resolve("out"), lines, CREATE, APPEND);
  }
}
