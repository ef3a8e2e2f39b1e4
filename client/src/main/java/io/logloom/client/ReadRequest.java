package io.logloom.client;

import io.logloom.client.api.Hint;
import io.logloom.client.api.ReadParameter;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which events are wanted. Immutable: each method gives a new request, and null unsets a part. */
public final class ReadRequest {
  private final Map<String, @Nullable Object> parameters;

  /** Every event. */
  public ReadRequest() {
    this(Map.of());
  }

  private ReadRequest(Map<String, ? extends @Nullable Object> parameters) {
    this.parameters = new LinkedHashMap<>(parameters);
  }

  /** {@code namespace[/application[/program]]}, or a YARN application, job or container id. */
  public ReadRequest in(@Nullable String target) {
    return with(ReadParameter.TARGET, target);
  }

  /** Only this container of the job: its id, or the number at the id's end. */
  public ReadRequest container(@Nullable String container) {
    return with(ReadParameter.CONTAINER, container);
  }

  /** Only the containers of the job's application master. */
  public ReadRequest onlyMaster(boolean only) {
    return with(ReadParameter.AM, only ? Boolean.TRUE : null);
  }

  /** Only the files of this name, such as {@code stderr}. */
  public ReadRequest file(@Nullable String name) {
    return with(ReadParameter.FILE, name);
  }

  /** For searches: a query in Lucene's syntax. */
  public ReadRequest matching(@Nullable String query) {
    return with(ReadParameter.QUERY, query);
  }

  /** This level and those above it. */
  public ReadRequest level(@Nullable String level) {
    return with(ReadParameter.LEVEL, level);
  }

  /** An age such as {@code 15m}, an ISO time, or {@code all}. */
  public ReadRequest since(@Nullable String time) {
    return with(ReadParameter.SINCE, time);
  }

  /** Only events before this time, which is written as for {@link #since}. */
  public ReadRequest until(@Nullable String time) {
    return with(ReadParameter.UNTIL, time);
  }

  public ReadRequest between(Instant since, Instant until) {
    return since(since.toString()).until(until.toString());
  }

  /** At most this many events; 0 is no limit. */
  public ReadRequest limit(@Nullable Integer events) {
    return with(ReadParameter.LIMIT, events);
  }

  /** For logs: begins this many events before the end. */
  public ReadRequest tail(@Nullable Integer events) {
    return with(ReadParameter.TAIL, events);
  }

  /** For searches: goes on after the event with this {@linkplain Event#id id}. */
  public ReadRequest after(@Nullable String id) {
    return with(ReadParameter.AFTER, id);
  }

  /** For searches: gives what there is after this long, with a notice; 0 is no limit. */
  public ReadRequest timeoutSeconds(@Nullable Integer seconds) {
    return with(ReadParameter.TIMEOUT, seconds);
  }

  /** Logs then go on with events as they arrive, and a search gives only those. */
  public ReadRequest follow(boolean follow) {
    return with(ReadParameter.FOLLOW, follow);
  }

  /** Asks for {@linkplain Hint hints}, which can cost the master another second. */
  public ReadRequest withHints() {
    return with(ReadParameter.HINTS, true);
  }

  public Query toQuery() {
    Query query = new Query();
    parameters.forEach(query::add);
    return query;
  }

  boolean isFullAt(long events) {
    return parameters.get(ReadParameter.LIMIT) instanceof Integer limit
        && limit > 0
        && events >= limit;
  }

  ReadRequest with(String name, @Nullable Object value) {
    ReadRequest next = new ReadRequest(parameters);
    next.parameters.put(name, value);
    return next;
  }
}
