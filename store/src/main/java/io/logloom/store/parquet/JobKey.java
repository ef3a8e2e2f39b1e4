package io.logloom.store.parquet;

import com.google.common.primitives.Longs;
import java.util.Optional;

/**
 * A YARN application's id as its two numbers, which take a few bytes in a summary.
 *
 * @param cluster when its ResourceManager started
 */
public record JobKey(long cluster, long sequence) implements Comparable<JobKey> {
  private static final String PREFIX = "application_";
  private static final int SEQUENCE_DIGITS = 4;

  /**
   * Nothing unless the text is exactly as YARN writes it, so that {@link #toString} gives it back.
   * A search for a job calls this for each summary, so it uses no pattern.
   */
  public static Optional<JobKey> parse(String text) {
    int split = text.lastIndexOf('_');
    if (!text.startsWith(PREFIX) || split < PREFIX.length()) {
      return Optional.empty();
    }
    Long cluster = Longs.tryParse(text.substring(PREFIX.length(), split));
    Long sequence = Longs.tryParse(text.substring(split + 1));
    return cluster == null || sequence == null || cluster < 0 || sequence < 0
        ? Optional.empty()
        : Optional.of(new JobKey(cluster, sequence)).filter(key -> key.toString().equals(text));
  }

  @Override
  public int compareTo(JobKey other) {
    return cluster != other.cluster
        ? Long.compare(cluster, other.cluster)
        : Long.compare(sequence, other.sequence);
  }

  @Override
  public String toString() {
    String digits = Long.toString(sequence);
    return PREFIX
        + cluster
        + "_"
        + "0".repeat(Math.max(0, SEQUENCE_DIGITS - digits.length()))
        + digits;
  }
}
