package io.logloom.coordination.pipelines;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.Member;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What each saver last said about its pipelines. */
public final class PipelineReports {
  private static final String PATH = "/pipelines/reports/";

  /**
   * One pipeline in one saver.
   *
   * @param entry the version of it that runs
   * @param started whether its appenders have started
   * @param events how many it has given to appenders since it began
   */
  public record Report(
      PipelineDeployment.Entry entry,
      boolean started,
      long events,
      long bufferedBytes,
      @Nullable String problem,
      Map<String, Long> metrics) {}

  private record Reports(List<Report> pipelines) {}

  private final Coordination coordination;

  public PipelineReports(Coordination coordination) {
    this.coordination = coordination;
  }

  public void publish(Member saver, List<Report> reports) throws IOException {
    coordination.writeEphemeral(PATH + saver.id(), new Reports(reports));
  }

  public List<Report> of(Member saver) throws IOException {
    return coordination
        .read(PATH + saver.id(), Reports.class)
        .map(Reports::pipelines)
        .orElse(List.of());
  }
}
