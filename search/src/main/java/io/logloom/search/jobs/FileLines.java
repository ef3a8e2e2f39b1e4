package io.logloom.search.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.client.print.EventLayout;
import io.logloom.client.print.Terminal;
import io.logloom.core.column.ByteSink;
import io.logloom.core.column.TextColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.record.Level;
import io.logloom.search.output.TextLines;
import java.io.IOException;

/**
 * Gives an event the form of lines in a log file. A line's own header is not stored, so a logged
 * event gets the usual one, and what was only printed gets none. For one thread.
 */
final class FileLines {
  private final ByteSink text = new ByteSink();
  private final TextLines withHeader = new TextLines(text, EventLayout.ofFile(), 0);

  FileLines() throws IOException {}

  /** {@code mayBeBare} says whether the event's file has lines without a time. */
  byte[] of(EventBatch batch, int row, boolean mayBeBare) throws IOException {
    if (wasPrinted(batch, row, mayBeBare)) {
      String message = batch.message.get(row);
      String trace = batch.throwable.get(row);
      // A stack trace that is an event of its own has its title as the message too.
      String lines =
          trace.isEmpty() ? message : trace.startsWith(message) ? trace : message + "\n" + trace;
      return Terminal.printable(lines + "\n").getBytes(UTF_8);
    }
    text.resize(0);
    withHeader.event(batch, row);
    withHeader.flush();
    return text.toByteArray();
  }

  private static boolean wasPrinted(EventBatch batch, int row, boolean mayBeBare) {
    TextColumn names = batch.names.texts();
    if (names.length(batch.logger.get(row)) > 0) {
      return batch.originOf(row).file().isEmpty()
          && ContainerFiles.isStandardStream(names.get(batch.logger.get(row)));
    }
    for (int field = batch.fieldEnd.startOf(row); field < batch.fieldEnd.get(row); field++) {
      if (!names.get(batch.fieldKey.get(field)).startsWith("logloom.")) {
        return false;
      }
    }
    String message = batch.message.get(row);
    boolean isTrace = !message.isEmpty() && batch.throwable.get(row).startsWith(message);
    return names.length(batch.thread.get(row)) == 0
        && (isTrace || (mayBeBare && batch.levelOf(row) == Level.INFO));
  }
}
