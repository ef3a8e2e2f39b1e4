package io.logloom.client.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;

/** The answers about runs, log levels and preferences. Times are ISO times. */
public final class ProgramsApi {
  private ProgramsApi() {}

  /** Runs, newest first. */
  public record RunList(List<Run> runs) {}

  /**
   * How a run is going, or went.
   *
   * @param exits of the instances that have ended
   * @param reason why it failed or is pending; empty where that is not known
   */
  public record Run(
      String run,
      String stream,
      @JsonPropertyDescription("Its YARN application.") @Nullable String application,
      int instances,
      String startedAt,
      @JsonPropertyDescription("PENDING, RUNNING, SUCCEEDED, FAILED or STOPPED.") String status,
      List<Exit> exits,
      String reason) {}

  /** How an instance ended. {@code at} is in epoch milliseconds. */
  public record Exit(
      int instance,
      @Nullable String container,
      int status,
      @Nullable Long at,
      @Nullable String reason) {}

  /** The levels that a target has. */
  public record LevelList(List<Level> levels, @Since("0.2.0") List<String> notes) {}

  /** The level of one logger. */
  public record Level(
      String stream,
      @Nullable String run,
      String logger,
      String level,
      @JsonPropertyDescription("launch or set.") String origin,
      @Nullable String until) {}

  /** Preferences, by scope and key. */
  public record PreferenceList(List<Preference> preferences) {}

  /** A level that the programs of a scope are launched with. */
  public record Preference(String scope, String key, String value) {}
}
