package io.logloom.runnables.harvester;

import com.google.common.base.Ascii;
import io.logloom.client.LogloomException;
import io.logloom.fileinput.importing.AggregatedLogReader;
import io.logloom.fileinput.send.RecordSender;
import io.logloom.http.access.JobPlacement.Basis;
import io.logloom.runnables.harvester.HarvestQueue.Entry;
import io.logloom.runnables.harvester.HarvestResult.FileResult;
import io.logloom.runnables.harvester.HarvestResult.Outcome;
import io.logloom.time.Deadline;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One attempt at a claimed task. */
final class TaskRun {
  private static final Logger LOG = LoggerFactory.getLogger(TaskRun.class);

  /** After this, the rest of a huge job waits for its turn behind the other jobs. */
  private static final Duration TIME_SLICE = Duration.ofSeconds(10);

  /** One harvester may have been killed for another reason. */
  private static final int MOST_CRASHES = 2;

  private final HarvestWorker.Context context;
  private final HarvestTask task;
  private final RecordSender sender;
  private final AggregatedLogReader reader;
  private final TaskPlacer placer;
  private Entry entry;
  private boolean isService;

  /** Whether the last file has used up its time. */
  private boolean isTooCostly;

  TaskRun(HarvestWorker.Context context, Entry entry, RecordSender sender) throws IOException {
    this.context = context;
    this.entry = entry;
    this.task = entry.task();
    this.sender = sender;
    this.reader = new AggregatedLogReader(context.hadoop(), sender, context.cpuNanos());
    this.placer = new TaskPlacer(context.placers(), task);
  }

  /** Stores the result once Kafka has the events. */
  void run() throws IOException {
    List<FileResult> results = survey();
    if (results.isEmpty() && !isService) {
      var job =
          new AggregatedLogReader.Job(
              task.job(), placer, placer::cutoff, task.wasSent(), task.backfill());
      Deadline slice = Deadline.after(TIME_SLICE, context.ticker()::read);
      for (HarvestTask.File file : task.files()) {
        results.add(attempt(file, status -> reader.read(status, file.from(), job)));
        if (slice.hasPassed() || isGivenUp(file)) {
          break;
        }
      }
      sender.finish();
    }
    update(done -> done.finished(new HarvestResult(placer.placement(), isService, results)));
  }

  /**
   * Looks for the job's choice of a namespace, which holds also for the containers that come before
   * the one that made it. Returns the result of a file that stops the search, if any.
   */
  private List<FileResult> survey() throws IOException {
    List<FileResult> results = new ArrayList<>();
    boolean isNeeded = mayBeService() || context.placers().rule().mayChoose(task.placement());
    for (HarvestTask.File file : task.files()) {
      if (!task.isFirst() || !isNeeded || !isUndecided()) {
        break;
      }
      FileResult result = attempt(file, this::survey);
      if (isGivenUp(file)
          || isTooCostly
          || (result.outcome() != Outcome.READ && result.outcome() != Outcome.BAD)) {
        results.add(result);
        break;
      }
    }
    return results;
  }

  private void survey(FileStatus file) throws IOException {
    reader.survey(
        file,
        task.job(),
        container -> {
          isService = container.isLoglooms() && mayBeService();
          placer.offer(container.choice());
          return isUndecided();
        });
  }

  private boolean mayBeService() {
    return task.placement().owner().equals(context.user());
  }

  private boolean isUndecided() {
    return placer.placement().basis() == Basis.OWNER && !isService;
  }

  /** After a crash, notes which file is being read, so that the next crash has a suspect. */
  private FileResult attempt(HarvestTask.File file, IOConsumer<FileStatus> action)
      throws IOException {
    if (!TaskClaimer.runsAlone(entry)) {
      return classify(file, action);
    }
    if (isGivenUp(file)) {
      return result(file, Outcome.BAD, MOST_CRASHES + " harvesters ended while they read it");
    }
    List<String> suspects = entry.suspects();
    update(
        was -> was.suspecting(Stream.concat(suspects.stream(), Stream.of(file.path())).toList()));
    FileResult result;
    try {
      result = classify(file, action);
    } catch (LogloomException e) {
      update(was -> was.suspecting(suspects));
      throw e;
    }
    update(was -> was.suspecting(suspects));
    return result;
  }

  /** Such a file ends its task, since no other job has had a turn since the first crash. */
  private boolean isGivenUp(HarvestTask.File file) {
    return Collections.frequency(entry.suspects(), file.path()) >= MOST_CRASHES;
  }

  /**
   * Hadoop's readers throw the same for a damaged file as for a DataNode that is down. So a file is
   * bad only if it fails again after all its bytes could be read.
   */
  private FileResult classify(HarvestTask.File file, IOConsumer<FileStatus> action) {
    FileStatus status =
        new FileStatus(file.length(), false, 1, 0, file.modified(), new Path(file.path()));
    String first = failureOf(action, status);
    if (first == null || isTooCostly) {
      return result(file, first == null ? Outcome.READ : Outcome.BAD, first);
    }
    try (FSDataInputStream in =
        status.getPath().getFileSystem(context.hadoop()).open(status.getPath())) {
      in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      boolean denied = e instanceof AccessControlException;
      return result(file, denied ? Outcome.DENIED : Outcome.UNAVAILABLE, firstLineOf(e));
    }
    String failure = failureOf(action, status);
    return result(file, failure == null ? Outcome.READ : Outcome.BAD, failure);
  }

  private @Nullable String failureOf(IOConsumer<FileStatus> action, FileStatus file) {
    isTooCostly = false;
    try {
      action.accept(file);
      return null;
    } catch (LogloomException e) {
      throw e;
    } catch (IOException | RuntimeException | StackOverflowError e) {
      LOG.debug("Cannot read {}", file.getPath(), e);
      isTooCostly = e instanceof AggregatedLogReader.TooCostlyException;
      return firstLineOf(e);
    }
  }

  private static String firstLineOf(Throwable failure) {
    String text = failure instanceof IOException ? failure.getMessage() : null;
    String line = (text == null ? failure.toString() : text).lines().findFirst().orElse("");
    return Ascii.truncate(line, 300, "…");
  }

  private static FileResult result(
      HarvestTask.File file, Outcome outcome, @Nullable String problem) {
    return new FileResult(file.path(), file.length(), outcome, problem);
  }

  private void update(UnaryOperator<Entry> change) throws IOException {
    entry =
        context
            .queue()
            .change(entry, change)
            .orElseThrow(() -> new IOException("Another harvester has taken over a task"));
  }
}
