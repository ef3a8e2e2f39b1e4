package io.logloom.cli.pipelines;

import io.logloom.cli.common.Table;
import io.logloom.client.api.PipelineStatus;
import java.util.List;

/** The pipelines of a status, a row each. */
public final class PipelineTable {
  private PipelineTable() {}

  public static Table of(List<PipelineStatus> pipelines) {
    Table table =
        new Table("PIPELINE", "FILE", "STATE", "SAVERS", "EVENTS", "LAG (RECORDS)", "MISSED");
    for (PipelineStatus pipeline : pipelines) {
      table.add(
          pipeline.name(),
          pipeline.file(),
          pipeline.state(),
          pipeline.savers(),
          pipeline.events(),
          pipeline.lag(),
          pipeline.missedRecords());
    }
    return table;
  }
}
