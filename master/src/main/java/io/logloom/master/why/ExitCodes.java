package io.logloom.master.why;

import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.jspecify.annotations.Nullable;

/** What a container's exit code says about who ended it. */
final class ExitCodes {
  static final int SIGTERM = 143;

  private ExitCodes() {}

  /** Completes "it was …". Null for a code that the program chose itself. */
  static @Nullable String meaning(int code) {
    return switch (code) {
      case 126, 127 -> "not started: the shell could not run its command";
      case 130 -> "interrupted by SIGINT";
      case 134 -> "aborted by SIGABRT, as a JVM is when it crashes; look for its hs_err file";
      case 137 -> "killed by SIGKILL, from kill -9 or from the kernel when memory runs out";
      case 139 -> "ended by a segmentation fault";
      case SIGTERM -> "stopped by SIGTERM";
      case ContainerExitStatus.ABORTED -> "released by YARN, or lost with its node";
      case ContainerExitStatus.DISKS_FAILED -> "lost when its node's disks failed or filled up";
      case ContainerExitStatus.PREEMPTED -> "preempted by the scheduler";
      case ContainerExitStatus.KILLED_EXCEEDED_VMEM ->
          "killed by YARN for exceeding its virtual memory";
      case ContainerExitStatus.KILLED_EXCEEDED_PMEM ->
          "killed by YARN for exceeding its physical memory";
      case ContainerExitStatus.KILLED_BY_APPMASTER -> "killed by its application master";
      case ContainerExitStatus.KILLED_BY_RESOURCEMANAGER -> "killed by the ResourceManager";
      case ContainerExitStatus.KILLED_AFTER_APP_COMPLETION -> "killed after its application ended";
      case ContainerExitStatus.KILLED_BY_CONTAINER_SCHEDULER ->
          "killed to make room for a guaranteed container";
      case ContainerExitStatus.KILLED_FOR_EXCESS_LOGS -> "killed by YARN for logging too much";
      case ContainerExitStatus.INVALID -> "never started, as when its files cannot be fetched";
      default -> null;
    };
  }
}
