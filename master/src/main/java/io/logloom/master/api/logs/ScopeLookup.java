package io.logloom.master.api.logs;

import io.logloom.client.api.Hint;
import io.logloom.http.ApiException;
import io.logloom.http.Caller;
import io.logloom.http.ErrorCode;
import io.logloom.master.jobs.ApplicationMasters;
import io.logloom.master.jobs.JobEvents;
import io.logloom.master.jobs.JobResolver;
import io.logloom.master.jobs.Jobs;
import io.logloom.master.jobs.LogCompleteness;
import io.logloom.record.StreamId;
import io.logloom.record.YarnId;
import io.logloom.runnables.program.Run;
import io.logloom.runnables.program.Runs;
import io.logloom.search.KnownStreams;
import io.logloom.search.UnknownTarget;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.Target;
import io.logloom.search.tail.SharedTail;
import io.logloom.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Checks whether a target or scope exists. It can be slow, so call it only after an empty read. */
public final class ScopeLookup {
  private final ClusterState cluster;
  private final Store store;
  private final SharedTail tail;
  private final Runs runs;
  private final Jobs jobs;
  private final Duration readLimit;

  public ScopeLookup(ClusterState cluster, Store store, SharedTail tail, Runs runs, Jobs jobs) {
    this(cluster, store, tail, runs, jobs, Duration.ZERO);
  }

  private ScopeLookup(
      ClusterState cluster,
      Store store,
      SharedTail tail,
      Runs runs,
      Jobs jobs,
      Duration readLimit) {
    this.readLimit = readLimit;
    this.cluster = cluster;
    this.store = store;
    this.tail = tail;
    this.runs = runs;
    this.jobs = jobs;
  }

  /** The same, for a read with this time limit. */
  ScopeLookup within(Duration limit) {
    return new ScopeLookup(cluster, store, tail, runs, jobs, limit);
  }

  /**
   * The visible streams that have logged or were launched: all of them, unless fewer are enough.
   */
  public KnownStreams find(Predicate<StreamId> visible, Predicate<KnownStreams> enough)
      throws IOException {
    KnownStreams known = new KnownStreams(visible, readLimit);
    known.read(cluster, store, tail, enough);
    if (!enough.test(known)) {
      for (Run run : runs.oldestFirst()) {
        known.add(run.stream(), Stream.ofNullable(run.application()).toList());
      }
    }
    return known;
  }

  /**
   * The job that a target names, unless the target is an id or a scope. For a scope it is quick.
   */
  Optional<JobResolver.Resolved> jobNamed(String target, Caller caller) {
    JobResolver.StoredScopes stored =
        scope -> {
          Predicate<KnownStreams> has = known -> known.streams().stream().anyMatch(scope::contains);
          return has.test(find(caller::sees, has));
        };
    try {
      return jobs.resolver().target(target, caller, stored);
    } catch (IOException e) {
      throw new ApiException(ErrorCode.UNAVAILABLE, String.valueOf(e.getMessage()), e);
    }
  }

  /** See {@link JobEvents#of}. */
  Target eventsOf(YarnId id, Caller caller) {
    return jobs.events().of(Target.Yarn.of(id), caller);
  }

  /** Of the job with this id, as far as the caller may know them. */
  ApplicationMasters masters(Optional<YarnId> id, Caller caller) throws IOException {
    return ApplicationMasters.of(
        id.isEmpty() ? null : jobs.resolver().withId(id.get().application(), caller).orElse(null),
        jobs.recorder());
  }

  /** Nothing unless the catalog has a job with this id that the caller may read. */
  Optional<LogCompleteness> completeness(YarnId id, Caller caller) throws IOException {
    if (!jobs.catalog().isLoaded()) {
      // A read must not wait for it.
      return Optional.empty();
    }
    return jobs.resolver()
        .withId(id.application(), caller)
        .map(job -> LogCompleteness.of(job, jobs.catalog()));
  }

  /** A hint if the target, or scope, has no visible stream. */
  List<Hint> hints(String target, Predicate<StreamId> visible) throws IOException {
    return asHints(unknown(target, visible));
  }

  /** The same, but for a typo it throws, with {@code remedy} at the end of the message. */
  List<Hint> check(String target, Predicate<StreamId> visible, String remedy) throws IOException {
    Optional<UnknownTarget> unknown = unknown(target, visible);
    if (unknown.filter(UnknownTarget::isTypo).isPresent()) {
      throw ApiException.notFound(unknown.get().message() + remedy);
    }
    return asHints(unknown);
  }

  private Optional<UnknownTarget> unknown(String target, Predicate<StreamId> visible)
      throws IOException {
    return UnknownTarget.among(
        target, find(visible, known -> UnknownTarget.isKnown(target, known)));
  }

  private static List<Hint> asHints(Optional<UnknownTarget> unknown) {
    return unknown.map(UnknownTarget::message).map(Hint::new).stream().toList();
  }
}
