package io.logloom.master.jobs.harvest;

import io.logloom.master.jobs.Harvest;
import io.logloom.master.jobs.Harvest.ReadFile;
import io.logloom.master.jobs.Harvest.State;
import io.logloom.master.jobs.JobEntry;
import io.logloom.runnables.harvester.HarvestResult;
import io.logloom.runnables.harvester.HarvestResult.FileResult;
import io.logloom.runnables.harvester.HarvestTask;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Compares one job's directory with what has been read, and decides how its harvest stands. */
final class JobWatch {
  /** Most jobs' logs are all there within seconds of the end. */
  private static final Duration EAGER = Duration.ofMinutes(1);

  private static final Duration EAGER_PAUSE = Duration.ofSeconds(1);
  private static final Duration PAUSE = Duration.ofSeconds(15);
  private static final Duration RETRY_PAUSE = Duration.ofSeconds(30);

  /** Any node may have the container that chooses the job's namespace, so the first files wait. */
  private static final Duration GATHERING = Duration.ofSeconds(10);

  /** For files that may have only the application master, whose node is often the first. */
  private static final Duration LONG_GATHERING = Duration.ofMinutes(2);

  /** Keeps a task far inside a znode's size. */
  private static final int MOST_FILES = 500;

  static final Harvest NEW = Harvest.awaited(false, 0);

  /** The harvest from now on, and the files that need a task. */
  record Finding(Harvest harvest, List<HarvestTask.File> unread) {}

  /** Why each file could not be read at the last try. */
  private final Map<String, String> unavailable = new HashMap<>();

  private long retryAt;
  private long nextLook;
  private boolean hadEnded;

  /** A job's end brings its last uploads. */
  long nextLook(JobEntry job) {
    return job.hasEnded() == hadEnded ? nextLook : 0;
  }

  static Harvest harvestOf(JobEntry job) {
    return job.harvest() == null ? NEW : job.harvest();
  }

  static Duration ageOf(JobEntry job, long now) {
    return Duration.ofMillis(job.hasEnded() ? Math.max(0, now - job.finished()) : 0);
  }

  /** {@code reported} must be from before this call, or a last upload could be missed. */
  Finding look(
      JobEntry job, boolean mayChoose, Aggregation reported, LogDirectories directories, long now)
      throws IOException {
    Duration age = ageOf(job, now);
    hadEnded = job.hasEnded();
    nextLook = now + (job.hasEnded() && age.compareTo(EAGER) < 0 ? EAGER_PAUSE : PAUSE).toMillis();
    LogDirectories.Listing listing = directories.filesOf(job.user(), job.id());
    Harvest before = harvestOf(job);
    Map<String, ReadFile> read = new HashMap<>(before.read());
    List<HarvestTask.File> unread = new ArrayList<>();
    SortedMap<String, String> problems = new TreeMap<>();
    boolean uploading = false;
    for (FileStatus file : listing.files()) {
      String path = file.getPath().toString();
      ReadFile known = read.get(path);
      if (known != null && known.length() == file.getLen()) {
        continue;
      }
      if (!directories.belongsTo(file, job.user())) {
        read.put(path, new ReadFile(file.getLen(), "it belongs to " + file.getOwner()));
      } else if (now < retryAt && unavailable.containsKey(path)) {
        problems.put(path, unavailable.get(path));
      } else if (directories.isBeingWritten(file)) {
        uploading = true;
      } else if (unread.size() < MOST_FILES) {
        // YARN appends to a file only if it was rolled, and else may write it anew.
        boolean wasRolled = !job.hasEnded() || before.at() < job.finished();
        long from = wasRolled ? readPartOf(file, known) : 0;
        unread.add(new HarvestTask.File(path, file.getLen(), file.getModificationTime(), from));
      }
    }
    // YARN removes a job's oldest rolled files, and this must not grow for months.
    read.keySet().retainAll(listing.paths());
    Harvest harvest = before.with(read, before.at());
    if (!unread.isEmpty()) {
      boolean gathers = mayChoose && gathers(job, corrected(reported, listing), unread, now);
      return new Finding(harvest.with(State.AWAITED, true, null), gathers ? List.of() : unread);
    }
    Aggregation aggregation = uploading ? Aggregation.UNDER_WAY : corrected(reported, listing);
    boolean retries = !problems.isEmpty();
    read.forEach(
        (path, file) ->
            problems.compute(path, (same, later) -> later != null ? later : file.problem()));
    String problem = problems.isEmpty() ? problemOf(reported, listing) : describe(problems);
    boolean awaits = !job.hasEnded() || age.compareTo(aggregation.awaited) < 0;
    boolean open = awaits || retries || age.compareTo(aggregation.watched) < 0;
    return new Finding(
        harvest.with(awaits ? State.AWAITED : endState(reported, problem), open, problem),
        List.of());
  }

  private static boolean gathers(
      JobEntry job, Aggregation aggregation, List<HarvestTask.File> files, long now) {
    if (!job.hasEnded()) {
      // Each node rolls by its own timer, which began with the job's first container there.
      return files.stream().allMatch(file -> now - file.modified() < LONG_GATHERING.toMillis());
    }
    boolean isAlone = files.size() == 1 && aggregation == Aggregation.UNDER_WAY;
    return !aggregation.isOver()
        && ageOf(job, now).compareTo(isAlone ? LONG_GATHERING : GATHERING) < 0;
  }

  private static Aggregation corrected(Aggregation reported, LogDirectories.Listing listing) {
    if (reported == Aggregation.UNKNOWN && listing.hasPartialFile()) {
      return Aggregation.UNDER_WAY;
    }
    // YARN waits for ever for the logs of a job that never got a container.
    return reported == Aggregation.UNDER_WAY && !listing.exists() ? Aggregation.UNKNOWN : reported;
  }

  private static long readPartOf(FileStatus file, @Nullable ReadFile known) {
    return known != null && known.problem() == null && known.length() < file.getLen()
        ? known.length()
        : 0;
  }

  private static State endState(Aggregation aggregation, @Nullable String problem) {
    if (problem != null) {
      return State.FAILED;
    }
    return aggregation == Aggregation.DISABLED ? State.OFF : State.DONE;
  }

  private static @Nullable String problemOf(Aggregation reported, LogDirectories.Listing listing) {
    return switch (reported) {
      case FAILED -> "YARN failed to aggregate the logs of some nodes";
      case TIMED_OUT ->
          "A node has not uploaded its logs. They are harvested if it does within a day";
      case SUCCEEDED ->
          listing.exists()
              ? null
              : "YARN has aggregated the logs, but they are not where the master's yarn-site.xml says, or have been removed";
      case DISABLED, UNDER_WAY, UNKNOWN -> null;
    };
  }

  private static String describe(SortedMap<String, String> problems) {
    String first = problems.firstKey();
    return "Cannot read the aggregated file %s%s: %s"
        .formatted(
            new Path(first).getName(),
            problems.size() == 1 ? "" : " and %d more".formatted(problems.size() - 1),
            problems.get(first));
  }

  /**
   * Returns the harvest with the result's files. The next look decides how it stands.
   *
   * @param queued is before the events' receipts, so a deletion of them all removes the job too
   */
  Harvest take(Harvest before, HarvestResult result, long queued, long now) {
    Map<String, ReadFile> read = new HashMap<>(before.read());
    for (FileResult file : result.files()) {
      switch (file.outcome()) {
        case READ, BAD -> {
          read.put(file.path(), new ReadFile(file.length(), file.problem()));
          unavailable.remove(file.path());
        }
        case UNAVAILABLE, DENIED -> {
          unavailable.put(file.path(), String.valueOf(file.problem()));
          retryAt = now + RETRY_PAUSE.toMillis();
        }
      }
    }
    nextLook = 0;
    return read.equals(before.read()) ? before : before.with(read, Math.max(before.at(), queued));
  }
}
