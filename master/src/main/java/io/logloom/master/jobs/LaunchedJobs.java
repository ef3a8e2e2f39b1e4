package io.logloom.master.jobs;

import io.logloom.coordination.Role;
import io.logloom.core.event.Scope;
import io.logloom.master.cluster.programs.RunStatus;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOFunction;
import org.apache.hadoop.yarn.api.records.ApplicationReport;

/**
 * Recognises the applications that Logloom launched itself.
 *
 * @param user the one that the services run as
 * @param prefix of the services' names
 * @param runs finds a run by its application's id, which is slow
 */
public record LaunchedJobs(
    String user, String prefix, IOFunction<String, Optional<RunStatus>> runs) {
  /** A run's application is named after its stream and the beginning of its id. */
  private static final Pattern RUN_SUFFIX = Pattern.compile("\\.[0-9a-f]{8}$");

  /** The stream of the service that the application is, if it is one. */
  Optional<StreamId> serviceOf(ApplicationReport application) {
    return Arrays.stream(Role.values())
        .filter(role -> application.getUser().equals(user))
        .filter(role -> application.getName().equals(prefix + "." + role.service))
        .map(role -> StreamId.systemService(role.service))
        .findAny();
  }

  static boolean isService(JobEntry job) {
    return Arrays.stream(Role.values())
        .anyMatch(
            role -> job.placement().scope().equals(Scope.of(StreamId.systemService(role.service))));
  }

  static boolean mayBeRun(ApplicationReport application) {
    return RUN_SUFFIX.matcher(application.getName()).find();
  }

  Optional<RunStatus> runOf(ApplicationReport application) throws IOException {
    return mayBeRun(application)
        ? runs.apply(application.getApplicationId().toString())
        : Optional.empty();
  }

  /** The name that all runs of a program share. */
  static String programName(String applicationName) {
    return RUN_SUFFIX.matcher(applicationName).replaceFirst("");
  }
}
