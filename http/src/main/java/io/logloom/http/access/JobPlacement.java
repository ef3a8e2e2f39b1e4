package io.logloom.http.access;

import io.logloom.core.event.Scope;
import org.jspecify.annotations.Nullable;

/**
 * Where the files of a job's containers go, unless a container chooses otherwise. The catalog and
 * the harvester's tasks store it.
 *
 * @param scope has an application, which is {@code yarn} unless the owner may not write that. If it
 *     has no program, each file's program is the stem of its name
 * @param pinned the scope that containers without a choice were first given. They keep it if the
 *     job then chooses another, since a second route would store their files again
 */
public record JobPlacement(String owner, Scope scope, Basis basis, @Nullable Scope pinned) {
  /** How the scope came about. A later constant replaces an earlier one. */
  public enum Basis {
    /** The store could not say whose the namespace of the owner's name is. Nothing may be sent. */
    UNDECIDED,
    OWNER,
    /** The first choice of a container that was accepted. */
    CHOICE,
    /** Logloom launched the job, which has its run's stream and none of its YARN user's rights. */
    RUN
  }

  public JobPlacement(String owner, Scope scope, Basis basis) {
    this(owner, scope, basis, null);
  }

  /** This placement, with the other's pin if it has none itself. */
  public JobPlacement pinnedAs(JobPlacement other) {
    return pinned != null ? this : new JobPlacement(owner, scope, basis, other.pinned);
  }
}
