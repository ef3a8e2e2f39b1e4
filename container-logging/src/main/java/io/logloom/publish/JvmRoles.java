package io.logloom.publish;

import io.logloom.record.StreamId;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises the JVMs of Hadoop and Spark by their main classes and arguments. */
final class JvmRoles {
  private static final String ANY = "\\S*\\.";

  /** The first pattern that matches the command wins. Its group, if any, is the instance. */
  private static final Role[] OF_JOBS = {
    new Role("mapreduce", "master", "MRAppMaster"),
    new Role("mapreduce", "map", "YarnChild .*attempt_\\d+_\\d+_(m_\\d+_\\d+)"),
    new Role("mapreduce", "reduce", "YarnChild .*attempt_\\d+_\\d+_(r_\\d+_\\d+)"),
    new Role("spark", "driver", "spark\\.deploy\\.(?:SparkSubmit|yarn\\.ApplicationMaster)"),
    new Role("spark", "master", "spark\\.deploy\\.yarn\\.ExecutorLauncher"),
    new Role("spark", "executor", "\\w*CoarseGrainedExecutorBackend .*--executor-id (\\d+)"),
  };

  /** Hadoop's client commands set {@code -Dproc_NAME} too, so only these names count. */
  private static final String[] DAEMONS = {
    "namenode",
    "secondarynamenode",
    "datanode",
    "journalnode",
    "zkfc",
    "dfsrouter",
    "httpfs",
    "kms",
    "resourcemanager",
    "nodemanager",
    "timelineserver",
    "proxyserver",
    "historyserver"
  };

  static final class Role {
    final String application;
    final String program;
    private final Pattern command;

    private Role(String application, String program, String command) {
      this.application = application;
      this.program = program;
      this.command = Pattern.compile(ANY + command + "\\b");
    }

    /** Empty for a role that has only one instance in a job. */
    String instanceIn(String commandLine) {
      Matcher match = command.matcher(commandLine);
      return match.lookingAt() && match.groupCount() > 0 ? match.group(1) : "";
    }
  }

  private JvmRoles() {}

  static @Nullable Role inJob(String commandLine) {
    for (Role role : OF_JOBS) {
      if (role.command.matcher(commandLine).lookingAt()) {
        return role;
      }
    }
    return null;
  }

  static @Nullable StreamId ofDaemon(Map<String, String> systemProperties) {
    for (String daemon : DAEMONS) {
      if (systemProperties.containsKey("proc_" + daemon)) {
        return StreamId.systemService(daemon);
      }
    }
    return null;
  }
}
