package io.logloom.cli.jobs;

import io.logloom.cli.common.FormatOption;
import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.Notices;
import io.logloom.client.JsonObject;
import io.logloom.client.LogloomException;
import io.logloom.client.Query;
import io.logloom.client.api.JobsApi.JobDetails;
import io.logloom.client.api.JobsApi.JobList;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "jobs", description = "Lists YARN jobs, newest first, or shows one.")
public final class JobsCommand extends MasterCommand implements Runnable {
  @Parameters(
      arity = "0..1",
      paramLabel = "JOB",
      description = "Shows this job's attempts, containers and files: an id, a name, or last.")
  @Nullable String job;

  @Option(names = "--user", paramLabel = "USER", description = "Only this user's jobs.")
  @Nullable String user;

  @Option(
      names = "--name",
      paramLabel = "PATTERN",
      description = "A part of the name, or all of it with * and ?.")
  @Nullable String name;

  @Option(names = "--queue", paramLabel = "QUEUE", description = "Only this queue's jobs.")
  @Nullable String queue;

  @Option(
      names = "--state",
      paramLabel = "STATE",
      description = "RUNNING, SUCCEEDED, FAILED, KILLED or UNKNOWN.")
  @Nullable String state;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description = "Jobs that ran since: an age such as 15m, 02:30 or an ISO time.")
  @Nullable String since;

  @Option(names = "--until", paramLabel = "TIME", description = "Jobs that started before.")
  @Nullable String until;

  @Option(names = "--limit", paramLabel = "N", description = "The default is 100; 0 is no limit.")
  @Nullable Integer limit;

  @Mixin final FormatOption format = new FormatOption();

  @Override
  public void run() {
    if (job == null) {
      list();
    } else if (Stream.of(user, name, queue, state, since, until, limit).allMatch(Objects::isNull)) {
      show(job);
    } else {
      throw LogloomException.badInput("Give either one job, or options that filter the list");
    }
  }

  /** Each of the master's pages is printed as it comes, so that no list outgrows the heap. */
  private void list() {
    Integer left = limit;
    String after = null;
    do {
      JsonObject answer =
          master.client().get("/v3/jobs", filter().add("limit", left).add("after", after));
      JobList list = answer.as(JobList.class);
      format.print(answer.objects("jobs"), JobText.table(list.jobs()), "No jobs match.");
      after = list.next();
      if (after != null && left == null) {
        Notices.note("these are the newest " + list.jobs().size() + "; --limit 0 gives all");
      }
      Notices.print(answer);
      if (left == null || left == list.jobs().size()) {
        return;
      }
      left = Math.max(0, left - list.jobs().size());
    } while (after != null);
  }

  private Query filter() {
    return new Query()
        .add("user", user)
        .add("name", name)
        .add("queue", queue)
        .add("state", state)
        .add("since", since)
        .add("until", until);
  }

  private void show(String text) {
    JsonObject answer = master.client().get("/v3/jobs/" + Query.segment(text), new Query());
    format.print(answer, JobDetails.class, JobText::of);
    Notices.print(answer);
  }
}
