package io.logloom.master.cluster.pipelines;

import io.logloom.client.api.PipelineStatus;
import io.logloom.client.api.PipelineStatus.Overview;
import io.logloom.client.api.PipelineStatus.State;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Member;
import io.logloom.coordination.Members;
import io.logloom.coordination.pipelines.PipelineCheckpoints;
import io.logloom.coordination.pipelines.PipelineDeployment;
import io.logloom.coordination.pipelines.PipelineReports;
import io.logloom.coordination.pipelines.PipelineReports.Report;
import io.logloom.core.kafka.TopicState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Sums up the savers' reports and the checkpoints of each custom pipeline. */
public final class PipelineMonitor {
  private PipelineMonitor() {}

  public static Overview read(Coordination coordination, TopicState topic) throws IOException {
    PipelineDeployment deployment = PipelineDeployment.read(coordination);
    List<String> problems = new ArrayList<>();
    deployment.mistakes().forEach(mistake -> problems.add("Pipeline file not loaded: " + mistake));
    List<PipelineStatus> pipelines = new ArrayList<>();
    Map<Member, List<Report>> reports = new LinkedHashMap<>();
    if (!deployment.pipelines().isEmpty()) {
      for (Member saver : new Members(coordination).current()) {
        reports.put(saver, new PipelineReports(coordination).of(saver));
      }
    }
    for (PipelineDeployment.Entry entry : deployment.pipelines()) {
      PipelineStatus status =
          of(entry, reports, new PipelineCheckpoints(coordination, entry.name()), topic);
      status.problems().forEach(text -> problems.add("Pipeline " + entry.name() + ": " + text));
      pipelines.add(status);
    }
    return new Overview(pipelines, problems);
  }

  private static PipelineStatus of(
      PipelineDeployment.Entry entry,
      Map<Member, List<Report>> bySaver,
      PipelineCheckpoints checkpoints,
      TopicState topic)
      throws IOException {
    long lag = 0;
    long missed = 0;
    for (int partition = 0; partition < topic.partitions(); partition++) {
      PipelineCheckpoints.Position position = checkpoints.read(partition).position();
      lag += Math.max(0, topic.endOffsets().get(partition) - position.offsetIn(topic.id()));
      missed += position.missedRecords();
    }
    List<Report> reports = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    SortedMap<String, Long> metrics = new TreeMap<>();
    for (var saver : bySaver.entrySet()) {
      for (Report report : saver.getValue()) {
        if (report.entry().equals(entry)) {
          reports.add(report);
          report.metrics().forEach((name, value) -> metrics.merge(name, value, Long::sum));
          if (report.problem() != null) {
            problems.add("Saver " + saver.getKey().instance() + ": " + report.problem());
          }
        }
      }
    }
    int started = (int) reports.stream().filter(Report::started).count();
    State state = started > 0 && started == bySaver.size() ? State.RUNNING : State.STARTING;
    return new PipelineStatus(
        entry.name(),
        entry.file(),
        problems.isEmpty() ? state : State.FAILING,
        started,
        lag,
        reports.stream().mapToLong(Report::events).sum(),
        reports.stream().mapToLong(Report::bufferedBytes).sum(),
        missed,
        problems,
        metrics);
  }
}
