package io.logloom.search.output;

import static com.google.common.base.Strings.emptyToNull;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.client.api.Hint;
import io.logloom.client.print.EventLayout;
import io.logloom.client.print.PrintableEvent;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.core.event.Origin;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a read as text or CSV, with its notices among the events. */
public final class TextLines implements EventWriter {
  private static final int BUFFER_BYTES = 256 << 10;

  private final OutputStream out;
  private final EventLayout layout;
  private final IsoTimeWriter time = new IsoTimeWriter();
  private final IsoTimeWriter received = new IsoTimeWriter();
  private long remaining;

  /** Wants no more than {@code limit} events, or all of them if that is 0. */
  public TextLines(OutputStream out, EventLayout layout, long limit) throws IOException {
    this.out = new BufferedOutputStream(out, BUFFER_BYTES);
    this.layout = layout;
    this.remaining = limit == 0 ? Long.MAX_VALUE : limit;
    write(layout.heading());
  }

  @Override
  public boolean event(EventBatch batch, int row) throws IOException {
    write(layout.line(new Row(batch, row)));
    return --remaining > 0;
  }

  @Override
  public void notice(String text) throws IOException {
    write(layout.notice(text));
  }

  /** These formats have no place for hints. */
  @Override
  public void hint(Hint hint) {}

  @Override
  public void idle() throws IOException {
    flush();
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  private void write(String text) throws IOException {
    out.write(text.getBytes(UTF_8));
  }

  /** Has the same values as the row's {@linkplain JsonLines JSON line}. */
  private final class Row implements PrintableEvent {
    private final EventBatch batch;
    private final int row;
    private final Origin origin;

    Row(EventBatch batch, int row) {
      this.batch = batch;
      this.row = row;
      this.origin = batch.originOf(row);
    }

    @Override
    public @Nullable String get(Member member) {
      return switch (member) {
        case TIMESTAMP -> time.of(batch.timeOf(row));
        case LEVEL -> batch.levelOf(row).name();
        case NAMESPACE -> origin.stream().namespace();
        case APPLICATION -> origin.stream().application();
        case PROGRAM -> origin.stream().program();
        case HOST -> emptyToNull(origin.host());
        case LOGGER -> emptyToNull(batch.names.texts().get(batch.logger.get(row)));
        case THREAD -> emptyToNull(batch.names.texts().get(batch.thread.get(row)));
        case MESSAGE -> batch.message.get(row);
        case THROWABLE -> emptyToNull(batch.throwable.get(row));
        case RUN -> emptyToNull(origin.run());
        case INSTANCE -> emptyToNull(origin.instance());
        case CONTAINER -> emptyToNull(origin.container());
        case YARN_APPLICATION -> emptyToNull(origin.yarnApplication());
        case FILE -> emptyToNull(origin.file());
        case RECEIVED -> received.of(batch.received.get(row));
        case ID -> batch.eventId(row).toString();
      };
    }

    @Override
    public Map<String, String> fields() {
      Map<String, String> fields = new LinkedHashMap<>();
      ShownFields.visit(
          batch,
          row,
          (key, utf8, start, length) -> fields.put(key, new String(utf8, start, length, UTF_8)));
      return fields;
    }
  }
}
