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
import org.apache.hadoop.yarn.conf.YarnConfiguration;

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

  /** Before the suffix: the stream's three names, or as much of them as fits. */
  private static final Pattern STREAM = Pattern.compile("[^.]*\\.[^.]*\\..*|.{120}");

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
    String name = application.getName();
    // Twill leaves the type at its default, which other engines do not.
    return YarnConfiguration.DEFAULT_APPLICATION_TYPE.equals(application.getApplicationType())
        && RUN_SUFFIX.matcher(name).find()
        && STREAM.matcher(programName(name)).matches();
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
