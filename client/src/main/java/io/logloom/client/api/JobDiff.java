package io.logloom.client.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;

/** How one run of a job differs from another. docs/investigate/jobs.md describes the members. */
public record JobDiff(
    ComparedRun job,
    ComparedRun other,
    PatternChanges newPatterns,
    PatternChanges surgingPatterns,
    PatternChanges vanishedPatterns,
    List<SettingChange> configuration,
    @JsonPropertyDescription("Whether both runs have stored settings of the same scope.")
        boolean settingsCompared,
    List<String> notices,
    @JsonPropertyDescription("What is left out by design, or is only good to know.")
        List<String> notes) {

  /** One of the two runs. If only its logs are known, it has no name, and the times of its logs. */
  public record ComparedRun(
      String id,
      @Nullable String name,
      @Nullable String user,
      String state,
      @Nullable String started,
      @Nullable String finished,
      @JsonPropertyDescription("Milliseconds; so far, if it is running.") @Nullable Long duration,
      long containers,
      long events,
      long warnings,
      long errors) {}

  /** The most telling of {@code total} patterns, in that order. */
  public record PatternChanges(int total, List<PatternChange> patterns) {}

  /**
   * Messages that differ only in their values, counted in both runs. The other members describe the
   * job, or the other run if the pattern has vanished.
   *
   * @param example an event's id
   */
  public record PatternChange(
      String pattern,
      String level,
      long count,
      long otherCount,
      @JsonPropertyDescription("Milliseconds from the run's start to the first such event.")
          long firstAfter,
      @JsonPropertyDescription("Finds these events, and perhaps others.") String query,
      SearchApi.Example example) {}

  /** A value is null in the run that does not have the setting. */
  public record SettingChange(
      @JsonPropertyDescription(
              "Whose setting it is: job, configuration, spark, driver, am, map, reduce or containers.")
          String scope,
      String name,
      @Nullable String value,
      @Nullable String otherValue) {}
}
