package io.logloom.store.parquet;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import io.logloom.core.column.ByteSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The totals of each job among a summary's events. A week has millions of these entries, so they
 * stay packed, at about 8 bytes each, and only a query that names a job unpacks them.
 */
public final class JobCounts {
  private static final JobKey ZERO = new JobKey(0, 0);
  public static final JobCounts NONE = new JobCounts(new byte[0]);

  private static final int BUFFER_BYTES = 256;

  /** One job's share. */
  public record Entry(JobKey job, Totals totals) {}

  private final byte[] packed;
  private final JobKey first;
  private final JobKey last;

  private JobCounts(byte[] packed) {
    this.packed = packed;
    List<Entry> entries = entries();
    this.first = entries.isEmpty() ? ZERO : entries.get(0).job();
    this.last = entries.isEmpty() ? ZERO : entries.get(entries.size() - 1).job();
  }

  /** Each number of a job is stored as its distance from the job before. */
  static JobCounts of(SortedMap<JobKey, Totals> jobs) {
    ByteSink bytes = new ByteSink();
    CodedOutputStream out = CodedOutputStream.newInstance(bytes, BUFFER_BYTES);
    JobKey before = ZERO;
    try {
      for (var entry : jobs.entrySet()) {
        JobKey job = entry.getKey();
        out.writeSInt64NoTag(job.cluster() - before.cluster());
        out.writeSInt64NoTag(job.sequence() - before.sequence());
        out.writeUInt64NoTag(entry.getValue().events());
        out.writeUInt64NoTag(entry.getValue().errors());
        out.writeUInt64NoTag(entry.getValue().bytes());
        before = job;
      }
      out.flush();
    } catch (IOException e) {
      throw new AssertionError("It is written to memory", e);
    }
    return fromPacked(bytes.toByteArray());
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static JobCounts fromPacked(byte[] packed) {
    return packed.length == 0 ? NONE : new JobCounts(packed);
  }

  @JsonValue
  byte[] packed() {
    return packed;
  }

  /** In the order of the jobs. */
  public List<Entry> entries() {
    List<Entry> entries = new ArrayList<>();
    CodedInputStream in = CodedInputStream.newInstance(packed);
    try {
      for (JobKey job = ZERO; !in.isAtEnd(); ) {
        job = new JobKey(job.cluster() + in.readSInt64(), job.sequence() + in.readSInt64());
        entries.add(new Entry(job, new Totals(in.readUInt64(), in.readUInt64(), in.readUInt64())));
      }
    } catch (IOException e) {
      throw new IllegalStateException("Counts that passed their checksum are malformed", e);
    }
    return entries;
  }

  /** The entries of these jobs. Ids rise with time, so other days' are passed over still packed. */
  public List<Entry> entriesOf(NavigableSet<JobKey> jobs) {
    JobKey lowest = jobs.ceiling(first);
    return lowest == null || lowest.compareTo(last) > 0
        ? List.of()
        : entries().stream().filter(entry -> jobs.contains(entry.job())).toList();
  }

  boolean contains(String application) {
    return packed.length > 0
        && JobKey.parse(application)
            .filter(job -> first.compareTo(job) <= 0 && job.compareTo(last) <= 0)
            .filter(job -> entries().stream().anyMatch(entry -> entry.job().equals(job)))
            .isPresent();
  }

  JobCounts plus(JobCounts other) {
    if (packed.length == 0 || other.packed.length == 0) {
      return packed.length == 0 ? other : this;
    }
    SortedMap<JobKey, Totals> sum = new TreeMap<>();
    for (JobCounts part : List.of(this, other)) {
      part.entries().forEach(entry -> sum.merge(entry.job(), entry.totals(), Totals::plus));
    }
    return of(sum);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof JobCounts counts && Arrays.equals(packed, counts.packed);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(packed);
  }

  @Override
  public String toString() {
    return entries().toString();
  }
}
