package io.logloom.cli.cluster;

import static io.logloom.cli.common.StandardOutput.println;
import static io.logloom.client.LogloomException.badInput;

import io.logloom.cli.common.MasterOptions;
import io.logloom.client.Query;
import io.logloom.client.api.ClusterApi.TopicAdoption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "topic", description = "Hands Kafka's topic over, so that it is trimmed.")
public final class TopicCommand {
  @Command(
      name = "adopt",
      description =
          "Says that nothing but this installation reads the topic, so it can be trimmed.")
  void adopt(
      @Mixin MasterOptions master,
      @Option(
              names = {"-y", "--yes"},
              description = "Goes ahead. Trimmed records cannot be brought back.")
          boolean yes) {
    Query query = new Query().add("dryRun", !yes);
    TopicAdoption answer = master.client().post("/v3/topic/adopt", query, TopicAdoption.class);
    if (!answer.ours()) {
      throw badInput(
          "Trimming topic %s would take its %s records from any other reader, such as CDAP's saver or a mirror. Nothing was changed; add --yes to go ahead"
              .formatted(answer.topic(), answer.records()));
    }
    println("Topic " + answer.topic() + " is this installation's");
  }
}
