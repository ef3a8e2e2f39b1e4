package io.logloom.cli.pipelines;

import io.logloom.cli.common.Table;
import io.logloom.client.JsonObject;
import java.util.List;

/** The pipelines of a status, a row each. */
public final class PipelineTable {
  private PipelineTable() {}

  public static Table of(List<JsonObject> pipelines) {
    Table table =
        new Table("PIPELINE", "FILE", "STATE", "SAVERS", "EVENTS", "LAG (RECORDS)", "MISSED");
    for (JsonObject pipeline : pipelines) {
      table.add(
          pipeline.text("name"),
          pipeline.text("file"),
          pipeline.text("state"),
          pipeline.text("savers"),
          pipeline.text("events"),
          pipeline.text("lag"),
          pipeline.text("missedRecords"));
    }
    return table;
  }
}
