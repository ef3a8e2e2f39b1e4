package io.logloom.fileinput.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.fileinput.send.FileOutput;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Makes events of a job's history, whichever form it had. */
final class JobEvents {
  // Hadoop 2's names and then Hadoop 1's, in the order of preference.
  private static final List<String> TIME =
      List.of(
          "finishTime",
          "startTime",
          "launchTime",
          "submitTime",
          "FINISH_TIME",
          "START_TIME",
          "LAUNCH_TIME",
          "SUBMIT_TIME");
  private static final List<String> SUBJECT =
      List.of(
          "attemptId",
          "taskid",
          "jobid",
          "applicationAttemptId",
          "TASK_ATTEMPT_ID",
          "TASKID",
          "JOBID");
  private static final List<String> STATUS =
      List.of("status", "taskStatus", "jobStatus", "TASK_STATUS", "JOB_STATUS");
  private static final List<String> REASON = List.of("error", "diagnostics", "ERROR");

  private final FileOutput output;

  /** The latest time seen, which is also used for events without a time. */
  private long millis;

  JobEvents(ImportInput input, FileOutput output) {
    this.output = output;
    this.millis = input.modified().toEpochMilli();
  }

  void send(String type, Map<String, String> fields) {
    TIME.stream()
        .map(fields::get)
        .filter(time -> time != null && time.matches("[1-8]\\d{11,12}"))
        .findFirst()
        .ifPresent(time -> millis = Long.parseLong(time));
    String status = first(STATUS, fields).orElse("");
    String summary = String.join(" ", type, first(SUBJECT, fields).orElse(""), status).strip();
    String message = summary + first(REASON, fields).map(reason -> ": " + reason).orElse("");

    byte[] identity = (message + fields.keySet()).getBytes(UTF_8);
    long number = output.number(true, identity, 0, identity.length);
    RecordEncoder encoder = output.encoder();
    encoder
        .begin(
            number,
            TimeUnit.MILLISECONDS.toNanos(millis),
            levelOf(fields.isEmpty() ? "" : type + status),
            "jobhistory")
        .message(message)
        .field("event", type);
    fields.forEach(encoder::field);
    encoder.end();
    output.ended(number);
  }

  private static Level levelOf(String outcome) {
    if (outcome.contains("KILLED")) {
      return Level.WARN;
    }
    return outcome.contains("FAILED") || outcome.contains("ERROR") ? Level.ERROR : Level.INFO;
  }

  private static Optional<String> first(List<String> names, Map<String, String> fields) {
    return names.stream()
        .map(name -> fields.getOrDefault(name, "").strip())
        .filter(value -> !value.isEmpty())
        .findFirst();
  }
}
