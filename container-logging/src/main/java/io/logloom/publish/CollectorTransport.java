package io.logloom.publish;

import io.logloom.record.StreamId;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Sends records to Kafka through collectors, one request at a time. */
public final class CollectorTransport implements Transport {
  static final String NONE_KNOWN = "The master knows of no collector; see 'logloom status'";

  private static final String KEY = "Logloom-Key";
  private static final String PARTITION = "Logloom-Partition";

  private final PublisherSettings settings;
  private final FailoverServers collectors;
  private final Map<String, Integer> partitionsByQuery = new HashMap<>();
  private final Map<StreamId, DeniedException> denials = new HashMap<>();
  private @Nullable IOException outage;

  public CollectorTransport(PublisherSettings settings) throws IOException {
    List<String> urls = new ArrayList<>(settings.collectors());
    if (urls.isEmpty()) {
      throw new IOException(NONE_KNOWN);
    }
    Collections.shuffle(urls); // Spreads a job's containers over the collectors.
    collectors = new FailoverServers("a collector", urls);
    this.settings = settings;
  }

  /** Asks before anything is sent, since a collector may take a record and never answer. */
  @Override
  public int route(StreamId stream, String container, int earlierPartition) throws IOException {
    if (earlierPartition != NO_PARTITION) {
      return earlierPartition;
    }
    String query =
        "stream="
            + URLEncoder.encode(stream.toString(), "UTF-8")
            + (container.isEmpty() ? "" : "&container=" + URLEncoder.encode(container, "UTF-8"));
    Integer known = partitionsByQuery.get(query);
    if (known == null) {
      known =
          collectors.ask(
              "/v1/partition?" + query,
              http -> partitionIn(http, SenderToken.present(settings, http), stream));
      partitionsByQuery.put(query, known);
    }
    return known;
  }

  @Override
  public CompletableFuture<Void> send(StreamId stream, int partition, byte[] record) {
    CompletableFuture<Void> sent = new CompletableFuture<>();
    try {
      if (outage != null) {
        throw outage; // Fail at once, instead of timing out again.
      }
      if (denials.containsKey(stream)) {
        throw denials.get(stream);
      }
      byte[] body = gzip(record);
      collectors.ask("/v1/logs", http -> post(http, stream, partition, body));
      sent.complete(null);
    } catch (DeniedException e) {
      denials.put(stream, e);
      sent.completeExceptionally(e);
    } catch (IOException e) {
      outage = e instanceof RefusedException ? null : e;
      sent.completeExceptionally(e);
    }
    return sent;
  }

  @Override
  public void close() {}

  /** Returns the partition that has the record. */
  private int post(HttpURLConnection http, StreamId stream, int partition, byte[] body)
      throws IOException {
    http.setRequestProperty("Content-Type", "application/x-protobuf");
    http.setRequestProperty("Content-Encoding", "gzip");
    http.setRequestProperty(KEY, settings.partitionKey().of(stream));
    http.setRequestProperty(PARTITION, Integer.toString(partition));
    boolean hasToken = SenderToken.present(settings, http);
    http.setDoOutput(true);
    try (OutputStream out = http.getOutputStream()) {
      out.write(body);
    }
    return partitionIn(http, hasToken, stream);
  }

  private static int partitionIn(HttpURLConnection http, boolean hasToken, StreamId stream)
      throws IOException {
    int status = http.getResponseCode();
    int chosen = http.getHeaderFieldInt(PARTITION, NO_PARTITION);
    if (status == HttpURLConnection.HTTP_OK && chosen != NO_PARTITION) {
      http.getInputStream().close(); // Keeps the connection for the next record.
      return chosen;
    }
    try {
      SenderToken.check(http, hasToken, stream);
    } finally {
      http.disconnect();
    }
    if (status == HttpURLConnection.HTTP_BAD_REQUEST
        || status == HttpURLConnection.HTTP_ENTITY_TOO_LARGE) {
      throw new RefusedException(http.getURL() + " answered with status " + status, null);
    }
    throw new IOException(
        status == HttpURLConnection.HTTP_OK ? "it is not a collector" : "status " + status);
  }

  private static byte[] gzip(byte[] record) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream(record.length / 4);
    try (OutputStream out = new QuickGzip(packed)) {
      out.write(record);
    }
    return packed.toByteArray();
  }

  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, 16 * 1024);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
