package io.logloom.client.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import java.util.Map;

/** The answers of the routes that look after the store. */
public final class StoreApi {
  private StoreApi() {}

  /** All that these partitions had received is sealed. */
  public record Flushed(int partitions) {}

  /** What a check of all files found. */
  public record Verification(
      long files,
      long recentFiles,
      long events,
      long sealedBytes,
      List<String> problems,
      @JsonPropertyDescription("The partitions whose checkpoints were rebuilt.")
          List<Integer> repaired,
      @JsonPropertyDescription("Sentences that say what else was repaired.")
          List<String> repairs) {}

  /** The largest stream first. */
  public record Usage(List<StreamUsage> streams, List<String> notices, List<Hint> hints) {}

  /** {@code days} says how long the stream's events are kept. */
  public record StreamUsage(
      String stream, long events, long bytes, String firstReceived, int days) {}

  /**
   * Who has logged the most, the largest first.
   *
   * @param more how many smaller shares are not listed
   * @param total the events of all shares, listed or not, as are the other totals
   */
  public record UsageShares(
      List<UsageShare> shares,
      int more,
      long total,
      long totalErrors,
      long totalBytes,
      List<String> notices,
      @Nullable List<Hint> hints) {}

  /**
   * What one user, job or logger has logged. A job that the catalog has comes with its user and
   * name.
   */
  public record UsageShare(
      @Nullable String user,
      @JsonPropertyDescription("An application id, or empty for the events of no job.") @Nullable
          String job,
      @Nullable String name,
      @Nullable String logger,
      long events,
      long errors,
      @JsonPropertyDescription("Of messages, throwables and fields, before compression.")
          long bytes) {}

  /** By namespace. */
  public record QuotaList(List<NamespaceQuota> quotas, List<String> notices, List<Hint> hints) {}

  /** {@code bytes} is the daily quota. The other figures are of today, in UTC. */
  public record NamespaceQuota(
      String namespace,
      long bytes,
      long storedBytes,
      @JsonPropertyDescription("ALL, NONE, or the least level that is taken.") String takes,
      long droppedEvents) {}

  /** {@code days} is the default. */
  public record RetentionList(int days, List<RetentionRule> rules) {}

  /** The narrowest rule for a stream applies. */
  public record RetentionRule(String scope, int days) {}

  /** {@code bytes} counts only the parts of files that go whole, so a change may free more. */
  public record Removal(
      boolean done, long events, long bytes, List<String> notices, List<Hint> hints) {}

  /** The ids of the gaps that had not been acknowledged before. */
  public record Acknowledged(List<String> acknowledged) {}

  /** The SQL that makes a table of the sealed logs. */
  public record TableDefinition(String location, String statements) {}

  /** {@code dropped} is what each step has ever dropped, of the events that have been saved. */
  public record Decorators(
      String since,
      @JsonPropertyDescription("The key's id.") String key,
      @JsonPropertyDescription("The steps.") String yaml,
      Map<String, Long> dropped,
      List<String> notices) {}

  /** The query that finds the events from which a secret was redacted. */
  public record DigestQuery(String query) {}

  /** Newest first. */
  public record VaultReads(List<VaultRead> reads) {}

  /** That someone has been shown originals or digests. */
  public record VaultRead(String time, String user, String what) {}
}
