package io.logloom.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.client.api.ReadParameter;
import io.logloom.client.api.SearchApi.EventCount;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Logloom for Java programs. Safe for many threads, and holds nothing that needs closing. Every
 * failure is a {@link LogloomException}.
 *
 * <pre>{@code
 * LogloomClient logloom = new LogloomClient("http://master:11015", null);
 * try (Events events = logloom.logs(new ReadRequest().in("default/Shop").level("WARN"))) {
 *   events.forEach(event -> System.out.println(event.message()));
 * }
 * }</pre>
 */
public final class LogloomClient {
  private final MasterClient master;

  /** How many events match, and sentences that say which could not be looked at. */
  public record Count(long events, List<String> notices) {}

  public LogloomClient(String url, @Nullable String token) {
    this(new MasterClient(url, token));
  }

  public LogloomClient(MasterClient master) {
    this.master = master;
  }

  /** A target's events, oldest first; all of them unless the request has a limit. */
  public Events logs(ReadRequest request) {
    return new Events(master.stream("/v3/logs", request.toQuery()));
  }

  /**
   * A target's events as they arrive. It ends once a job has ended and its logs are complete, and
   * waits up to 15 minutes for a master that stops. {@code outages} gets a sentence for each wait.
   */
  public Events follow(ReadRequest request, Consumer<String> outages) {
    return new Events(new ResumingAnswer(master, request, outages));
  }

  /** The events that match, newest first; 100 of them unless the request has a limit. */
  public Events search(ReadRequest request) {
    return new Events(master.stream("/v3/search", request.toQuery()));
  }

  /** An event, and up to this many of its source's on each side, in the source's own order. */
  public Events context(Event event, int neighbours) {
    Query query =
        new Query()
            .add(ReadParameter.ID, event.id())
            .add(ReadParameter.TARGET, event.stream())
            .add(ReadParameter.BEFORE, neighbours)
            .add(ReadParameter.AFTER, neighbours);
    return new Events(master.stream("/v3/search/context", query));
  }

  public Count count(ReadRequest request) {
    EventCount answer = master.get("/v3/search/count", request.toQuery(), EventCount.class);
    return new Count(answer.count(), answer.notices());
  }

  /** For auditors: the originals of redacted events that match a query, newest first. */
  public Events originals(String query, ReadRequest bounds) {
    return new Events(
        master.stream(
            "/v3/vault/search", bounds.toQuery(), out -> out.write(query.getBytes(UTF_8))));
  }

  public Levels levels() {
    return new Levels(master);
  }

  public Metrics metrics() {
    return new Metrics(master);
  }

  public Services services() {
    return new Services(master);
  }

  /** For the routes that have no method here. */
  public MasterClient master() {
    return master;
  }
}
