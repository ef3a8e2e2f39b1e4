package example;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.core.AppenderBase;
import io.logloom.pipeline.AppenderContext;
import io.logloom.pipeline.Syncable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.twill.filesystem.Location;

/** Counts events by program and root cause, and writes the counts to a file at each checkpoint. */
public final class ErrorDigest extends AppenderBase<ILoggingEvent> implements Syncable {
  private final Map<String, Long> counts = new TreeMap<>();
  private String directory;

  public void setDirectory(String directory) {
    this.directory = directory;
  }

  /** Also runs in a check, where the context is no {@link AppenderContext}. */
  @Override
  public void start() {
    if (directory == null) {
      addError("ErrorDigest needs a <directory>");
    } else {
      super.start();
    }
  }

  @Override
  protected void append(ILoggingEvent event) {
    String kind = "none";
    for (IThrowableProxy cause = event.getThrowableProxy();
        cause != null;
        cause = cause.getCause()) {
      kind = cause.getClassName();
    }
    counts.merge(event.getMDCPropertyMap().get(".programId") + " " + kind, 1L, Long::sum);
    saver().getMetricsContext().increment("errors", 1);
  }

  @Override
  public void sync() throws IOException {
    if (counts.isEmpty()) {
      return;
    }
    // Should the writing fail, the pipeline gives these events again.
    StringBuilder lines = new StringBuilder();
    counts.forEach((key, count) -> lines.append(key + " " + count + "\n"));
    counts.clear();
    String name = saver().getInstanceId() + "-" + UUID.randomUUID() + ".txt";
    Location file = saver().getLocationFactory().create(directory).append(name);
    try (OutputStream out = file.getOutputStream("600")) {
      out.write(lines.toString().getBytes(UTF_8));
    }
  }

  private AppenderContext saver() {
    return (AppenderContext) getContext();
  }
}
