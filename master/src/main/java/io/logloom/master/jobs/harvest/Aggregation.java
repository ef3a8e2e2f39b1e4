package io.logloom.master.jobs.harvest;

import java.time.Duration;
import org.apache.hadoop.yarn.api.records.LogAggregationStatus;
import org.jspecify.annotations.Nullable;

/** What YARN says of the uploads of a job that has ended, and so how long to wait for them. */
enum Aggregation {
  SUCCEEDED(Duration.ZERO, Duration.ZERO),
  FAILED(Duration.ZERO, Duration.ZERO),
  DISABLED(Duration.ZERO, Duration.ZERO),
  /** YARN's own patience is ten minutes by default. */
  UNDER_WAY(Duration.ofMinutes(15), Duration.ofDays(1)),
  /** A node has not reported, and uploads its logs if it comes back. */
  TIMED_OUT(Duration.ZERO, Duration.ofDays(1)),
  /** The ResourceManager has forgotten the job, is down, or does not show the job to this user. */
  UNKNOWN(Duration.ofMinutes(1), Duration.ofHours(1));

  /** How long after the job's end its readers are told that more is awaited. */
  final Duration awaited;

  /** How long after the job's end its directory is watched. */
  final Duration watched;

  Aggregation(Duration awaited, Duration watched) {
    this.awaited = awaited;
    this.watched = watched;
  }

  static Aggregation of(@Nullable LogAggregationStatus status) {
    if (status == null) {
      return UNKNOWN;
    }
    return switch (status) {
      case SUCCEEDED -> SUCCEEDED;
      case FAILED -> FAILED;
      case DISABLED -> DISABLED;
      case TIME_OUT -> TIMED_OUT;
      case NOT_START, RUNNING, RUNNING_WITH_FAILURE -> UNDER_WAY;
    };
  }

  boolean isOver() {
    return watched.isZero();
  }
}
