package io.logloom.master.api.health;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.client.api.PipelineStatus;
import io.logloom.client.api.Status;
import io.logloom.http.Response;
import java.util.function.Function;

/** The status in Prometheus's text format. */
final class PrometheusMetrics {
  private static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

  private final StringBuilder text = new StringBuilder();
  private final Status status;

  private PrometheusMetrics(Status status) {
    this.status = status;
  }

  static Response of(Status status) {
    return Response.bytes(CONTENT_TYPE, new PrometheusMetrics(status).render().getBytes(UTF_8));
  }

  private String render() {
    overall(
        "healthy",
        "1 if every partition is being saved.",
        status.status() == Status.Health.OK ? 1 : 0);
    overall("problems", "Problems that logloom status lists.", status.problems().size());
    overall("savers", "Savers that are running.", status.savers().size());
    overall("savers_requested", "Savers that should be running.", status.requested());
    overall("gaps", "Losses of events that nobody has acknowledged.", status.openGaps().size());
    byPartition("lag_records", "Kafka records that are not saved yet.", Status.Partition::lag);
    byPartition(
        "lag_events", "Events that are not saved yet; an estimate.", Status.Partition::lagEvents);
    byPartition("lag_seconds", "Age of the oldest unsaved record.", Status.Partition::lagSeconds);
    byPartition("records_total", "Records that Kafka has received.", Status.Partition::endOffset);
    byPartition(
        "dropped_events_total",
        "Events that publishers had to drop.",
        Status.Partition::droppedEvents);
    byPartition(
        "bad_records_total", "Records that could not be decoded.", Status.Partition::badRecords);
    pipelines();
    Status.Harvest harvest = status.harvest();
    if (harvest != null) {
      overall("harvesters", "Harvesters that are running.", harvest.harvesters().size());
      overall("harvest_awaited", "Jobs that have ended, with logs to be read.", harvest.awaited());
      overall("harvest_failed", "Jobs with logs that could not be read.", harvest.failed());
    }
    return text.toString();
  }

  private void pipelines() {
    byPipeline(
        "running",
        "1 if the pipeline works in every saver.",
        pipeline -> pipeline.state() == PipelineStatus.State.RUNNING ? 1 : 0);
    byPipeline("lag_records", "Kafka records beyond its checkpoints.", PipelineStatus::lag);
    byPipeline("events_total", "Events that it gave to appenders.", PipelineStatus::events);
    byPipeline(
        "missed_records_total", "Records that Kafka deleted first.", PipelineStatus::missedRecords);
    describe("pipeline_metric", "What a pipeline's appenders count.");
    for (PipelineStatus pipeline : status.pipelines()) {
      for (var metric : pipeline.metrics().entrySet()) {
        String name = metric.getKey().replaceAll("[\\\\\"\n]", "_");
        String labels = "{pipeline=\"%s\",name=\"%s\"}".formatted(pipeline.name(), name);
        sample("pipeline_metric", labels, metric.getValue());
      }
    }
  }

  private void byPipeline(String name, String help, Function<PipelineStatus, Number> value) {
    describe("pipeline_" + name, help);
    for (PipelineStatus pipeline : status.pipelines()) {
      sample("pipeline_" + name, "{pipeline=\"" + pipeline.name() + "\"}", value.apply(pipeline));
    }
  }

  private void overall(String name, String help, long value) {
    describe(name, help);
    sample(name, "", value);
  }

  private void byPartition(String name, String help, Function<Status.Partition, Number> value) {
    describe(name, help);
    for (Status.Partition partition : status.partitions()) {
      sample(name, "{partition=\"" + partition.partition() + "\"}", value.apply(partition));
    }
  }

  private void sample(String name, String labels, Number value) {
    text.append("logloom_" + name + labels + " " + value + "\n");
  }

  private void describe(String name, String help) {
    text.append("# HELP logloom_" + name + " " + help + "\n");
    text.append("# TYPE logloom_" + name + (name.endsWith("_total") ? " counter\n" : " gauge\n"));
  }
}
