package io.logloom.master.jobs;

import io.logloom.core.event.Scope;
import io.logloom.http.ApiException;
import io.logloom.http.Caller;
import io.logloom.http.Right;
import io.logloom.http.access.JobPlacement;
import io.logloom.http.access.JobPlacement.Basis;
import io.logloom.http.access.PlacementRule;
import io.logloom.http.access.PlacementRule.Choice;
import io.logloom.http.access.PlacementRule.Decision;
import io.logloom.master.jobs.JobReport.Source;
import io.logloom.publish.SourceDetector;
import io.logloom.record.StreamId;
import io.logloom.record.YarnId;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Applies the {@link PlacementRule} to the catalog's jobs, and records what every route has to
 * agree on. Safe for many threads.
 */
public final class JobPlacer {
  /** Where the files of a job without a known owner go. */
  public static final Scope OWNERLESS =
      new Scope(StreamId.DEFAULT_NAMESPACE, SourceDetector.PLAIN_YARN_JOB, null);

  private static final Logger LOG = LoggerFactory.getLogger(JobPlacer.class);

  /** So that nobody fills the catalog by importing files of made-up jobs. */
  private static final int MAX_UNKNOWN_JOBS_A_USER = 1_000;

  /** By then every agent has found a master that has started, and told it the choices. */
  private static final Duration AGENTS_RETURN = Duration.ofSeconds(30);

  /**
   * What a caller says of a container's files.
   *
   * @param owner whose they are, which counts if YARN has forgotten the job
   * @param writer who wrote them, who has to be the job's owner
   * @param waiting the container's id, if its files can wait for the job's choice
   */
  public record Claim(
      @Nullable String owner, @Nullable String writer, Choice choice, @Nullable String waiting) {}

  /**
   * Where a container's files go, and the partition count that their partition follows from.
   *
   * @param waits whether nothing is decided, and the caller should ask again
   */
  public record Placed(
      Scope scope, boolean accepted, int partitions, boolean storedInDefault, boolean waits) {}

  private final JobCatalog catalog;
  private final JobRecorder recorder;
  private final PlacementRule rule;
  private final IOSupplier<Integer> partitions;
  private final Predicate<String> ownerless;
  private final InstantSource clock;
  private final long startedAt;

  /** {@code ownerless} tells whether {@link #OWNERLESS} may have events of an application. */
  public JobPlacer(
      JobCatalog catalog,
      JobRecorder recorder,
      PlacementRule rule,
      IOSupplier<Integer> partitions,
      Predicate<String> ownerless,
      InstantSource clock) {
    this.catalog = catalog;
    this.recorder = recorder;
    this.rule = rule;
    this.partitions = partitions;
    this.ownerless = ownerless;
    this.clock = clock;
    this.startedAt = clock.millis();
  }

  /**
   * The entry with its partition count, and with its owner's namespace decided. Throws while either
   * cannot be known.
   */
  public JobEntry prepare(JobEntry job) throws IOException {
    JobEntry decided = record(job, rule.decided(job.placement()));
    int count = partitions.get();
    UnaryOperator<JobEntry> counted = entry -> entry.merge(entry.withPartitions(count));
    return catalog.update(job, counted).orElseGet(() -> counted.apply(decided));
  }

  /** Whether an agent or an import may have stored the job's files as ownerless. */
  public boolean storedInDefault(JobEntry job) {
    return ownerless.test(job.id());
  }

  /** See {@link PlacementRule#mayChoose}. */
  public boolean mayChoose(JobEntry job) throws IOException {
    return rule.mayChoose(job.placement());
  }

  /** Records the placement of a {@link Decision}, as far as an earlier one does not hold. */
  public JobEntry record(JobEntry job, JobPlacement placement) throws IOException {
    if (placement.equals(job.placement())) {
      return job;
    }
    UnaryOperator<String> mask = recorder.maskFor(placement);
    UnaryOperator<JobEntry> placed =
        entry -> {
          long now = Math.max(clock.millis(), entry.placedAt() + 1);
          JobReport masked = entry.report().withTexts(mask);
          JobEntry next = entry.with(placement, now);
          return entry.merge(
              masked.equals(entry.report()) ? next : next.with(masked.seenAt(masked.seen() + 1)));
        };
    Optional<JobEntry> recorded = catalog.update(job, placed);
    recorded
        .filter(next -> !next.namespace().equals(job.namespace()))
        .ifPresent(recorder::redactStored);
    return recorded.orElseGet(() -> placed.apply(job));
  }

  /**
   * Places a container's files for an agent or an import. A caller who may not write the job's
   * namespace is answered as if YARN had forgotten the job, but is not told that it is ownerless.
   */
  public Placed place(String id, Claim claim, Caller caller) throws IOException {
    String owner = claim.owner();
    Optional<JobEntry> inYarn = lookUp(id, caller);
    JobEntry known =
        (inYarn.isPresent() || owner != null ? inYarn : imported(id, caller)).orElse(null);
    if (known != null && mayWrite(caller, known, claim.choice())) {
      if (claim.writer() != null && !claim.writer().equals(known.user())) {
        throw ApiException.badRequest(
            "it belongs to %.300s, but %s is a job of %s. If it is a true copy, give its --namespace"
                .formatted(claim.writer(), id, known.user()));
      }
      boolean records = speaksFor(caller, known) && !LaunchedJobs.isService(known);
      return place(known, claim, caller, records);
    }
    if (owner != null && mayName(caller, owner)) {
      long now = clock.millis();
      Source source = caller.mayEverywhere(Right.WRITE) ? Source.IMPORT : Source.FILES;
      JobEntry job = recorder.ofFiles(id, owner, JobReport.ofFiles(source, now, now, now));
      if (mayWrite(caller, job, claim.choice())) {
        boolean records = inYarn.isEmpty() && speaksFor(caller, job) && hasRoom(caller, job);
        return place(job, claim, caller, records);
      }
    }
    // Were a known job's files sent as ownerless, they would escape their namespace's rules.
    if (owner == null && known == null && caller.maySome(Right.WRITE, OWNERLESS)) {
      throw ApiException.notFound("Neither YARN nor the files name the owner of " + id);
    }
    throw ApiException.forbidden(
        "%s is not a job whose namespace %s may write. An agent's token needs write:*, and an import can give a --namespace"
            .formatted(id, caller.name()));
  }

  /**
   * Records the choice of a JVM that sends its own events, so that its team sees the job before any
   * of its files is placed. It waits for nothing, since thousands of JVMs call it again and again.
   */
  public void noteJvm(String id, StreamId stream, Caller caller) {
    try {
      for (JobEntry job : catalog.isLoaded() ? catalog.versionsOf(id) : List.<JobEntry>of()) {
        if (job.placement().basis() == Basis.OWNER
            && !job.namespace().equals(stream.namespace())
            && speaksFor(caller, job)) {
          Decision decision = rule.place(job.placement(), Choice.of(stream));
          record(job, decision.accepted() ? decision.job() : job.placement());
        }
      }
    } catch (IOException e) {
      LOG.debug("The choice of {} is left to its JVM's next call", id, e);
    }
  }

  private Optional<JobEntry> lookUp(String id, Caller caller) throws IOException {
    try {
      return recorder.lookUp(id);
    } catch (JobRecorder.TooEarlyException e) {
      if (caller.maySome(Right.WRITE, OWNERLESS)) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private Placed place(JobEntry known, Claim claim, Caller caller, boolean records)
      throws IOException {
    JobEntry job = prepare(records ? kept(known) : known);
    Decision decision = rule.place(job.placement(), claim.choice());
    boolean waits = decision.job().pinned() != null && isEarly(job, claim) && mayChoose(job);
    if (records && !waits) {
      // Again, since another container may have got there first.
      decision = rule.place(record(job, decision.job()).placement(), claim.choice());
    }
    boolean inDefault = caller.maySome(Right.WRITE, OWNERLESS) && storedInDefault(job);
    return new Placed(decision.scope(), decision.accepted(), job.partitions(), inDefault, waits);
  }

  /**
   * Whether a container that makes a choice may not have been heard of yet. The application master
   * starts before all others, and what agents have kept while no master ran comes in any order.
   */
  private boolean isEarly(JobEntry job, Claim claim) {
    Optional<YarnId> container = Optional.ofNullable(claim.waiting()).flatMap(YarnId::parse);
    boolean agentsReturn =
        job.started() < startedAt && clock.millis() < startedAt + AGENTS_RETURN.toMillis();
    return container.isPresent()
        && job.fromYarn()
        && (agentsReturn || (container.get().containerNumber() == 1 && !job.hasEnded()));
  }

  /** Notes that files are being sent. An old job's entry has to last as long as their events. */
  private JobEntry kept(JobEntry job) throws IOException {
    return job.hasEnded() || job.sentAt() == 0
        ? catalog.add(new StoredJob(job.withSentAt(clock.millis()), null))
        : job;
  }

  /**
   * The entry that an earlier import left. One that a user's own files or word made counts only for
   * that user, or anybody could claim the logs of a forgotten job.
   */
  private Optional<JobEntry> imported(String id, Caller caller) throws IOException {
    List<JobEntry> all = catalog.withId(id);
    return all.stream()
        .filter(job -> JobResolver.isOwn(caller, job))
        .findAny()
        .or(
            () ->
                all.stream()
                    .filter(job -> all.size() == 1 && job.report().source() == Source.IMPORT)
                    .findAny());
  }

  private boolean mayWrite(Caller caller, JobEntry job, Choice choice) throws IOException {
    // The rule is asked last, since its answers and failures show that the job exists.
    return (speaksFor(caller, job) || caller.maySome(Right.WRITE, job.placement().scope()))
        && caller.maySome(Right.WRITE, rule.place(job.placement(), choice).scope());
  }

  /** Asking about an owner settles the namespace of that name, which not every writer may do. */
  private boolean mayName(Caller caller, String owner) throws IOException {
    return caller.mayEverywhere(Right.WRITE) || rule.isSettled(owner);
  }

  private static boolean speaksFor(Caller caller, JobEntry job) {
    return caller.mayEverywhere(Right.WRITE) || JobResolver.isOwn(caller, job);
  }

  private boolean hasRoom(Caller caller, JobEntry job) throws IOException {
    return caller.mayEverywhere(Right.WRITE)
        || catalog.find(job.id(), job.user()).isPresent()
        || catalog
                .jobs()
                .filter(other -> !other.fromYarn() && other.user().equals(job.user()))
                .count()
            < MAX_UNKNOWN_JOBS_A_USER;
  }
}
