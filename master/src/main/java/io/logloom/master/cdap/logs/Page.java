package io.logloom.master.cdap.logs;

import com.google.common.collect.Lists;
import io.logloom.core.event.EventBatch;
import io.logloom.http.Response;
import io.logloom.search.plan.Order;
import io.logloom.search.scan.EventSink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The answer of {@code next} or {@code prev}. Notices of missing events go in a header, because a
 * client takes its next offset from the array's first or last entry.
 */
final class Page implements EventSink {
  /** A page that reaches this size ends early. Its last offset leads on to the rest. */
  private static final int MAX_BYTES = 8 << 20;

  private final EntryWriter entries;
  private final int max;
  private final List<byte[]> elements = new ArrayList<>();
  private final Set<String> notices = new LinkedHashSet<>();
  private int bytes;

  Page(EntryWriter entries, int max) {
    this.entries = entries;
    this.max = max;
  }

  @Override
  public boolean event(EventBatch batch, int row) throws IOException {
    byte[] element = entries.element(batch, row);
    elements.add(element);
    bytes += element.length;
    return elements.size() < max && bytes < MAX_BYTES;
  }

  @Override
  public void notice(String text) {
    notices.add(text);
  }

  /** Oldest first, whichever order the events were read in. */
  Response response(Order read) {
    ByteArrayOutputStream array = new ByteArrayOutputStream();
    array.write('[');
    for (byte[] element : read == Order.OLDEST_FIRST ? elements : Lists.reverse(elements)) {
      if (array.size() > 1) {
        array.write(',');
      }
      array.writeBytes(element);
    }
    array.write(']');
    return Response.bytes(Response.JSON, array.toByteArray()).withNotices(notices);
  }
}
