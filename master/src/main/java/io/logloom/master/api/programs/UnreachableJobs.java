package io.logloom.master.api.programs;

import io.logloom.core.event.EventBatch;
import io.logloom.http.ApiException;
import io.logloom.http.Caller;
import io.logloom.http.Right;
import io.logloom.http.access.Roles;
import io.logloom.record.StreamId;
import io.logloom.record.YarnId;
import io.logloom.search.LogReader;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.scan.EventSink;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.util.Apps;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Says why levels cannot reach a job that Logloom did not launch. A job that the caller may not see
 * gets the same answer as one that does not exist.
 */
public final class UnreachableJobs {
  private static final Logger LOG = LoggerFactory.getLogger(UnreachableJobs.class);
  private static final Duration SEARCH_TIME = Duration.ofSeconds(10);
  private static final String SILENT =
      "none of its JVMs has asked this master for levels in the last %d seconds"
          .formatted(AttachedJvms.PRESENCE.toSeconds());
  private static final String REMEDY =
      "A JVM needs the Java agent or an appender, with this master first in logloom.url; see 'logloom jvm-options'";

  /** The ResourceManager's report, if it knows the application. */
  public interface Yarn {
    Optional<ApplicationReport> report(String application) throws IOException;
  }

  /** Whether any of these streams has events of the application. */
  interface Logs {
    boolean exist(String application, Predicate<StreamId> streams) throws IOException;
  }

  private final Yarn yarn;
  private final Logs logs;
  private final Roles roles;
  private final RefusedJvms refused;

  public UnreachableJobs(Yarn yarn, LogReader reader, Roles roles, RefusedJvms refused) {
    this(yarn, (application, streams) -> hasLogs(reader, application, streams), roles, refused);
  }

  UnreachableJobs(Yarn yarn, Logs logs, Roles roles, RefusedJvms refused) {
    this.yarn = yarn;
    this.logs = logs;
    this.roles = roles;
    this.refused = refused;
  }

  /** For an application whose JVMs were asking a moment ago. */
  void requireNotEnded(String application) {
    try {
      Optional<ApplicationReport> report = yarn.report(application);
      if (report.isPresent()
          && Apps.isApplicationFinalState(report.get().getYarnApplicationState())) {
        throw ended(application, report.get());
      }
    } catch (IOException e) {
      LOG.debug("YARN does not answer, so {} is taken to be running", application, e);
    }
  }

  /** For a stream, a run id or a YARN application that has no run, and of which no JVM asks. */
  ApiException explain(String target, Caller caller) throws IOException {
    Optional<RefusedJvms.Refusal> refusal = refused.of(target);
    boolean isApplication = YarnId.isApplication(target);
    Optional<ApplicationReport> report = Optional.empty();
    String ofYarn = "YARN knows no such job that you may see";
    try {
      report = isApplication ? yarn.report(target) : report;
    } catch (IOException e) {
      ofYarn = "YARN does not answer";
    }
    boolean hasLogs = isApplication && logs.exist(target, caller::sees);
    if (report.isPresent() && (hasLogs || seesJobsOf(caller, report.get().getUser()))) {
      return explain(target, report.get(), refusal);
    }
    if (refusal.isPresent() && (hasLogs || caller.sees(refusal.get().stream()))) {
      return refused(target, refusal.get());
    }
    String message;
    if (hasLogs) {
      message =
          "%s has logs, but seems to have ended: %s, and %s".formatted(target, ofYarn, SILENT);
    } else if (isApplication) {
      message = "There is no run of %s: %s, and %s".formatted(target, ofYarn, SILENT);
    } else {
      message = "There is no run of %s, and %s. %s".formatted(target, SILENT, REMEDY);
    }
    return ApiException.notFound(message);
  }

  private static ApiException explain(
      String application, ApplicationReport report, Optional<RefusedJvms.Refusal> refusal) {
    YarnApplicationState state = report.getYarnApplicationState();
    if (Apps.isApplicationFinalState(state)) {
      return ended(application, report);
    } else if (refusal.isPresent()) {
      return refused(application, refusal.get());
    }
    return ApiException.badRequest(
        "%s is %s in YARN, but %s. %s"
            .formatted(
                application,
                state,
                SILENT,
                state == YarnApplicationState.RUNNING ? REMEDY : "Try again once it runs"));
  }

  private static ApiException ended(String application, ApplicationReport report) {
    return ApiException.badRequest(
        "%s is not running: it has ended as %s"
            .formatted(application, report.getFinalApplicationStatus()));
  }

  private static ApiException refused(String target, RefusedJvms.Refusal refusal) {
    return ApiException.badRequest(
        "Levels cannot reach %s: its JVMs ask this master and are refused, because %s. They need a token that may write their stream; for a YARN job see 'logloom job-token --help'"
            .formatted(target, refusal.reason()));
  }

  private boolean seesJobsOf(Caller caller, String owner) throws IOException {
    for (Right right : List.of(Right.READ, Right.OPERATE, Right.RUN)) {
      if (roles.mayOnJobsOf(caller, right, owner)) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasLogs(LogReader reader, String application, Predicate<StreamId> streams)
      throws IOException {
    AtomicBoolean found = new AtomicBoolean();
    reader
        .within(SEARCH_TIME)
        .read(
            Selection.of(new Target.Yarn(application, null)).within(streams),
            Order.NEWEST_FIRST,
            new EventSink() {
              @Override
              public boolean event(EventBatch batch, int row) {
                found.set(true);
                return false;
              }

              /** The command fails in any case, only with less to say. */
              @Override
              public void notice(String text) {}
            });
    return found.get();
  }
}
