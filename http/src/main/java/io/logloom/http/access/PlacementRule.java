package io.logloom.http.access;

import static java.util.Objects.requireNonNullElse;

import io.logloom.core.event.Scope;
import io.logloom.http.Grant;
import io.logloom.http.Right;
import io.logloom.http.access.JobPlacement.Basis;
import io.logloom.publish.SourceDetector;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides which stream a container's files belong in, for every route: the one that the container
 * chose, if the job's owner may write it, and else the job's. Safe for many threads.
 */
public final class PlacementRule {
  /** The names that a container gave in its marker or its launch script. They are a user's text. */
  public record Choice(
      @Nullable String namespace, @Nullable String application, @Nullable String program) {
    public static final Choice NONE = new Choice(null, null, null);

    public static Choice of(StreamId stream) {
      return new Choice(stream.namespace(), stream.application(), stream.program());
    }
  }

  /**
   * The answer for one container.
   *
   * @param scope where the container's files go. It has an application, and may have a program
   * @param accepted whether the container made a choice, and it holds
   * @param job the job's placement from now on, which the caller records if it differs
   */
  public record Decision(Scope scope, boolean accepted, JobPlacement job) {}

  private final Roles roles;
  private final boolean secured;

  /** Unless {@code secured}, everybody may write everywhere. */
  public PlacementRule(Roles roles, boolean secured) {
    this.roles = roles;
    this.secured = secured;
  }

  /** The placement of a job that has chosen nothing. It may be {@link Basis#UNDECIDED}. */
  public JobPlacement ofOwner(String owner) throws IOException {
    Scope named = filesIn(owner);
    if (StreamId.isShared(owner)) {
      return new JobPlacement(owner, filesIn(Namespaces.spareOf(owner)), Basis.OWNER);
    }
    if (mayWrite(owner, named)) {
      return new JobPlacement(owner, named, Basis.OWNER);
    }
    Scope own = filesIn(roles.namespaceOf(owner));
    return new JobPlacement(owner, own, roles.isDecided(owner) ? Basis.OWNER : Basis.UNDECIDED);
  }

  /** Whether {@link #ofOwner} has nothing to decide about the namespace of this name. */
  public boolean isSettled(String owner) throws IOException {
    return !secured || roles.isDecided(owner);
  }

  /** Whether the namespace is a person's own, and this owner of jobs may write none of it. */
  public boolean isAnotherPersons(String namespace, String owner) throws IOException {
    return secured
        && roles.namespaces().kindOf(namespace).equals(Optional.of(Namespaces.Kind.PERSON))
        && !roles.person(owner).maySome(Right.WRITE, new Scope(namespace, null, null));
  }

  /** Throws while the store cannot say whose the namespace of the owner's name is. */
  public JobPlacement decided(JobPlacement recorded) throws IOException {
    JobPlacement job = recorded.basis() == Basis.UNDECIDED ? ofOwner(recorded.owner()) : recorded;
    if (job.basis() == Basis.UNDECIDED) {
      throw new IOException(
          "Cannot tell yet whose the namespace %s is, because not all that it holds can be read; see 'logloom doctor'"
              .formatted(job.owner()));
    }
    return job;
  }

  /** Whether a container may yet take the job's other containers out of the owner's namespace. */
  public boolean mayChoose(JobPlacement job) throws IOException {
    if (job.basis().compareTo(Basis.OWNER) > 0 || job.pinned() != null) {
      return false;
    }
    Grant own = new Grant(Right.WRITE, new Scope(job.scope().namespace(), null, null));
    return !secured
        || roles.person(job.owner()).grants().stream()
            .map(grant -> grant.narrowedTo(new Grant(Right.WRITE, null)))
            .anyMatch(written -> written.isPresent() && !own.covers(written.get()));
  }

  /** Throws as {@link #decided} does. */
  public Decision place(JobPlacement recorded, Choice choice) throws IOException {
    JobPlacement job = decided(recorded);
    String owner = job.owner();
    Scope usual = requireNonNullElse(job.pinned(), job.scope());
    Scope chosen =
        new Scope(
            requireNonNullElse(choice.namespace(), usual.namespace()),
            requireNonNullElse(choice.application(), SourceDetector.PLAIN_YARN_JOB),
            choice.program());
    boolean accepted = !choice.equals(Choice.NONE) && accepts(job, chosen);
    if (!accepted || choice.namespace() == null) {
      JobPlacement pinned = new JobPlacement(owner, job.scope(), job.basis(), usual);
      return new Decision(accepted ? chosen : usual, accepted, pinned);
    }
    if (job.basis() != Basis.OWNER || chosen.namespace().equals(usual.namespace())) {
      return new Decision(chosen, true, job);
    }
    Scope files = filesIn(chosen.namespace());
    Scope ofJob = mayWrite(owner, files) ? files : chosen;
    return new Decision(chosen, true, new JobPlacement(owner, ofJob, Basis.CHOICE, job.pinned()));
  }

  private boolean accepts(JobPlacement job, Scope chosen) throws IOException {
    return job.basis() == Basis.RUN
        ? job.scope().equals(chosen)
        : isValid(chosen) && mayWrite(job.owner(), chosen);
  }

  private boolean mayWrite(String owner, Scope scope) throws IOException {
    return !secured || roles.person(owner).may(Right.WRITE, scope);
  }

  private static boolean isValid(Scope scope) {
    try {
      return Scope.parse(scope.toString()).equals(scope);
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  /** YARN accepts names of users that a namespace cannot have. */
  private static Scope filesIn(String namespace) {
    return new Scope(
        StreamId.fitted(namespace, StreamId.MAX_NAMESPACE_BYTES),
        SourceDetector.PLAIN_YARN_JOB,
        null);
  }
}
