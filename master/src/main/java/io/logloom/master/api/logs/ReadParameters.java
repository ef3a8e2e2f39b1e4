package io.logloom.master.api.logs;

import com.google.common.base.Suppliers;
import io.logloom.client.api.Hint;
import io.logloom.client.api.ReadParameter;
import io.logloom.core.event.EventId;
import io.logloom.core.event.Scope;
import io.logloom.http.ApiException;
import io.logloom.http.Caller;
import io.logloom.http.ErrorCode;
import io.logloom.http.Request;
import io.logloom.http.Right;
import io.logloom.master.jobs.JobResolver.Resolved;
import io.logloom.master.jobs.LogCompleteness;
import io.logloom.record.Level;
import io.logloom.record.StreamId;
import io.logloom.record.YarnId;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.query.BadQueryException;
import io.logloom.search.query.Condition;
import io.logloom.search.query.QueryCompiler;
import io.logloom.search.query.QueryNormalizer;
import io.logloom.search.query.TimeArguments;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The parameters that all reads share. Ages and date math count from one moment. */
public final class ReadParameters {
  private static final int DEFAULT_TIMEOUT_SECONDS = 60;
  private static final int MAX_TIMEOUT_SECONDS = 86_400;

  private final Request request;
  private final String queryText;
  private final Supplier<QueryNormalizer> normalizer;
  private final Right right;
  private final Instant now;
  private final ScopeLookup scopes;
  private final Supplier<Optional<Resolved>> namedJob;

  ReadParameters(Request request, ScopeLookup scopes, Instant now) {
    this(request, request.optional(ReadParameter.QUERY).orElse(""), Right.READ, scopes, now);
  }

  /** Only streams on which the caller has the right are selected. */
  public ReadParameters(
      Request request, String queryText, Right right, ScopeLookup scopes, Instant now) {
    this.now = now;
    this.scopes = scopes;
    this.right = right;
    this.request = request;
    this.queryText = queryText;
    this.normalizer = Suppliers.memoize(() -> QueryNormalizer.ofSearch(queryText));
    this.namedJob =
        Suppliers.memoize(
            () ->
                request
                    .optional(ReadParameter.TARGET)
                    .flatMap(text -> scopes.jobNamed(text, request.caller())));
  }

  Instant now() {
    return now;
  }

  Target target() {
    Caller caller = request.caller();
    Target target =
        yarnId()
            .map(id -> scopes.eventsOf(id, caller))
            .or(() -> request.optional(ReadParameter.TARGET, Target::parse))
            .orElse(Target.ALL);
    // An empty answer would wrongly suggest that there are no logs.
    if (target instanceof Target.Streams
        && !caller.maySome(
            right, request.optional(ReadParameter.TARGET, Scope::parse).orElse(null))) {
      throw caller.lacks(right + ":" + request.required(ReadParameter.TARGET));
    }
    return new Target.Within(target, stream -> caller.may(right, stream));
  }

  /** Throws for a mistyped target. It always looks, so frequent reads use {@link CheckedRead}. */
  public void checkTarget(ScopeLookup scopes) throws IOException {
    if (targetText().isPresent()) {
      scopes.check(targetText().get(), this::mayRead, "");
    }
  }

  /** With the id in place of a job's name. */
  Optional<String> targetText() {
    return namedJob
        .get()
        .map(Resolved::application)
        .or(() -> request.optional(ReadParameter.TARGET));
  }

  /** The id that the target is, or that it names. */
  Optional<YarnId> yarnId() {
    return targetText().flatMap(YarnId::parse);
  }

  /** Nothing unless the target is a job of the catalog, and that can be read now. */
  Optional<LogCompleteness> job() {
    try {
      Optional<YarnId> id = yarnId();
      return id.isEmpty() ? Optional.empty() : scopes.completeness(id.get(), request.caller());
    } catch (IOException e) {
      // Events are read and followed also while the catalog is out of reach.
      return Optional.empty();
    }
  }

  private Condition containers() {
    try {
      return ContainerSelection.of(request, () -> scopes.masters(yarnId(), request.caller()));
    } catch (IOException e) {
      throw new ApiException(ErrorCode.UNAVAILABLE, String.valueOf(e.getMessage()), e);
    }
  }

  /** Says which job was taken, if the target is a job's name. */
  List<Hint> jobHints() {
    return namedJob.get().map(Resolved::note).map(Hint::new).stream().toList();
  }

  boolean mayRead(StreamId stream) {
    return request.caller().may(right, stream);
  }

  boolean wantsHints() {
    return request.flag(ReadParameter.HINTS);
  }

  /** Call {@link #query} first, which refuses a bad one. */
  QueryNormalizer normalizer() {
    return normalizer.get();
  }

  String queryText() {
    return queryText;
  }

  Condition query() {
    try {
      return QueryCompiler.parse(normalizer(), now);
    } catch (IllegalArgumentException e) {
      Integer position = e instanceof BadQueryException bad ? bad.position() : null;
      throw new ApiException(ErrorCode.BAD_REQUEST, "Bad query: " + e.getMessage(), e, position);
    }
  }

  public Selection selection() {
    long since =
        request
            .optional(ReadParameter.SINCE, text -> TimeArguments.parse(text, now, Long.MIN_VALUE))
            .orElse(Long.MIN_VALUE);
    long until =
        request
            .optional(ReadParameter.UNTIL, text -> TimeArguments.parseEnd(text, now, since))
            .orElse(Long.MAX_VALUE);
    if (since >= until) {
      throw ApiException.badRequest(
          "'since' (%s) must be before 'until' (%s)"
              .formatted(Instant.ofEpochMilli(since), Instant.ofEpochMilli(until)));
    }
    Condition rest =
        request
            .optional(ReadParameter.AFTER, EventId::parse)
            // For a follower, it is a part of its position.
            .filter(id -> request.optional(ReadParameter.POSITION).isEmpty())
            .map(Condition::before)
            .orElse(Condition.ALWAYS);
    return new Selection(
            target(),
            request.optional(ReadParameter.LEVEL, QueryCompiler::level).orElse(Level.TRACE),
            since,
            until,
            Condition.allOf(List.of(query(), rest, containers())))
        .asOf(now.toEpochMilli());
  }

  /** A read of every event has no time limit by default, since its client sees it progress. */
  Duration timeout(boolean wantsEverything) {
    return Duration.ofSeconds(
        request.integer(
            "timeout", wantsEverything ? 0 : DEFAULT_TIMEOUT_SECONDS, 0, MAX_TIMEOUT_SECONDS));
  }
}
