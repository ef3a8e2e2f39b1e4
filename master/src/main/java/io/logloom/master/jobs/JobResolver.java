package io.logloom.master.jobs;

import static java.util.Comparator.comparing;

import io.logloom.core.event.IsoTimeWriter;
import io.logloom.core.event.Scope;
import io.logloom.http.ApiException;
import io.logloom.http.Caller;
import io.logloom.http.Right;
import io.logloom.http.access.JobPlacement;
import io.logloom.http.access.JobPlacement.Basis;
import io.logloom.http.access.Roles;
import io.logloom.record.YarnId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds jobs for a caller, who learns nothing of those that they may not read. A job is named by an
 * id, by {@code last}, or by its name. Safe for many threads.
 */
public final class JobResolver {
  public static final String LAST = "last";

  /** Tells whether a scope has a stream that the caller may read. It can be slow. */
  public interface StoredScopes {
    boolean has(Scope scope) throws IOException;
  }

  /**
   * What a caller's text stands for.
   *
   * @param id the text itself if that is an id, which may be a container's, and else the job's
   * @param job null for an id that the catalog lacks or that the caller may not read
   * @param note says which job it is, unless the text was an id
   */
  public record Resolved(YarnId id, @Nullable JobEntry job, @Nullable String note) {
    public String application() {
      return id.application();
    }

    public List<String> notes() {
      return note == null ? List.of() : List.of(note);
    }
  }

  private final JobCatalog catalog;
  private final Roles roles;

  public JobResolver(JobCatalog catalog, Roles roles) {
    this.catalog = catalog;
    this.roles = roles;
  }

  /** The jobs that the caller may read and that are wanted, in no order. */
  public List<JobEntry> jobs(Caller caller, Predicate<JobEntry> wanted) throws IOException {
    return readable(catalog.jobs().filter(wanted).toList(), caller);
  }

  /** Nothing unless the catalog has a job with this application id that the caller may read. */
  public Optional<JobEntry> withId(String id, Caller caller) throws IOException {
    return readable(catalog.withId(id), caller).stream().min(preferredBy(caller));
  }

  /** Throws {@link ApiException} for a text that is neither an id nor names a job. */
  public Resolved resolve(String text, Caller caller) throws IOException {
    Optional<YarnId> id = idIn(text);
    if (id.isPresent()) {
      return new Resolved(id.get(), withId(id.get().application(), caller).orElse(null), null);
    }
    return named(text, caller).orElseThrow(() -> unknown(text));
  }

  /** As {@link #resolve}, but an id needs no catalog, and its result has no job. */
  public Resolved resolveId(String text, Caller caller) throws IOException {
    Optional<YarnId> id = idIn(text);
    return id.isPresent() ? new Resolved(id.get(), null, null) : resolve(text, caller);
  }

  /**
   * For a text that may also be a scope: the job that it names, or nothing if it is an id, a stored
   * scope, or no job's name.
   */
  public Optional<Resolved> target(String text, Caller caller, StoredScopes stored)
      throws IOException {
    if (YarnId.parse(text).isPresent()
        || text.equals(caller.namespace())
        || !(text.equals(LAST) || catalog.mayHaveName(text))) {
      return Optional.empty();
    }
    if (!catalog.isLoaded() && isStored(text, stored)) {
      return Optional.empty();
    }
    Optional<Resolved> job;
    try {
      job = named(text, caller);
    } catch (IOException e) {
      // A read of a stream, such as one that is about to log, must not need the catalog.
      if (text.equals(LAST) && !isStored(text, stored)) {
        throw e;
      }
      return Optional.empty();
    }
    if ((job.isEmpty() && !text.equals(LAST)) || isStored(text, stored)) {
      return Optional.empty();
    }
    return Optional.of(job.orElseThrow(() -> unknown(text)));
  }

  /** {@code last} and a job's name; nothing for any other text. */
  public Optional<Resolved> named(String text, Caller caller) throws IOException {
    Predicate<JobEntry> wanted =
        text.equals(LAST)
            ? job -> !isPerson(caller) || isOwn(caller, job)
            : job -> !text.isEmpty() && job.name().equals(text);
    return jobs(caller, wanted).stream()
        .min(preferredBy(caller))
        .map(job -> new Resolved(YarnId.parse(job.id()).orElseThrow(), job, noteOn(job)));
  }

  public static ApiException unknown(String text) {
    return ApiException.notFound(
        text.equals(LAST)
            ? "You have no job, so there is no last one; 'logloom jobs' lists those that you may read"
            : "No YARN application that you may read has the id or name '%.300s'; 'logloom jobs' lists them"
                .formatted(text));
  }

  static boolean isOwn(Caller caller, JobEntry job) {
    return isPerson(caller) && job.user().equals(caller.name());
  }

  private static boolean isPerson(Caller caller) {
    return caller.kind() == Caller.Kind.PERSON || caller.kind() == Caller.Kind.DELEGATE;
  }

  private static Optional<YarnId> idIn(String text) {
    Optional<YarnId> id = YarnId.parse(text.strip());
    if (id.isPresent() && !id.get().isInRange()) {
      throw ApiException.badRequest(
          "Expected the id of a YARN application, job or container, such as"
              + " application_1542189090588_0012; got '%.300s'".formatted(text));
    }
    return id;
  }

  private static boolean isStored(String text, StoredScopes stored) throws IOException {
    Scope scope;
    try {
      scope = Scope.parse(text);
    } catch (IllegalArgumentException e) {
      return false;
    }
    return stored.has(scope);
  }

  /** A job that only files name has the time of their import, and comes after all of YARN's. */
  private static Comparator<JobEntry> preferredBy(Caller caller) {
    return comparing((JobEntry job) -> !isOwn(caller, job))
        .thenComparing(job -> !job.fromYarn())
        .thenComparing(JobEntry.NEWEST_FIRST);
  }

  private static String noteOn(JobEntry job) {
    return "Taking %s (%s), which %s started at %s"
        .formatted(
            job.id(),
            job.name().isEmpty() ? "no name" : job.name().replaceAll("\\s+", " "),
            job.user(),
            IsoTimeWriter.format(job.started()));
  }

  private List<JobEntry> readable(List<JobEntry> jobs, Caller caller) throws IOException {
    if (caller.mayEverywhere(Right.READ)) {
      return jobs;
    }
    // Placements are shared between jobs, and there are few.
    Map<JobPlacement, Boolean> decided = new HashMap<>();
    List<JobEntry> readable = new ArrayList<>();
    for (JobEntry job : jobs) {
      Boolean may = decided.get(job.placement());
      if (may == null) {
        may = mayRead(caller, job.placement());
        decided.put(job.placement(), may);
      }
      if (may) {
        readable.add(job);
      }
    }
    return readable;
  }

  /** Whether the caller may know of a job with this placement. */
  public boolean mayRead(Caller caller, JobPlacement job) throws IOException {
    return caller.may(Right.READ, job.scope())
        || (job.basis() != Basis.RUN && roles.mayOnJobsOf(caller, Right.READ, job.owner()));
  }
}
