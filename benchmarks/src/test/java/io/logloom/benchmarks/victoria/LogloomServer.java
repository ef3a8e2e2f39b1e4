package io.logloom.benchmarks.victoria;

import io.logloom.core.settings.StoreSettings;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ContentSummary;

/** A sandbox. Its CPU time and memory include Kafka's, and with HDFS also Hadoop's. */
final class LogloomServer extends Server {
  private final RunningSandbox sandbox;
  private final String url;
  private final boolean inHdfs;

  LogloomServer(Path directory, boolean inHdfs) {
    this.inHdfs = inHdfs;
    sandbox =
        inHdfs
            ? RunningSandbox.start(directory, "--yarn", "--set=harvester.num.instances=0")
            : RunningSandbox.start(directory);
    url = sandbox.url();
    Product.eventually().until(() -> sandbox.status().path("status").asText().equals("OK"));
  }

  @Override
  String url() {
    return url;
  }

  @Override
  String insertPath() {
    return "/v1/events?namespace=" + ShortJobs.NAMESPACE;
  }

  @Override
  void seal() throws Exception {
    post("/v3/flush", new byte[0]);
  }

  @Override
  List<ProcessHandle> processes() {
    return sandbox.processes();
  }

  @Override
  ContentSummary stored() throws IOException {
    var root =
        new org.apache.hadoop.fs.Path(
            inHdfs
                ? sandbox.settings().get(StoreSettings.ROOT)
                : sandbox.directory().resolve("logs").toString());
    return root.getFileSystem(inHdfs ? sandbox.hadoop() : new Configuration())
        .getContentSummary(root);
  }

  @Override
  Question.Request requestOf(Question question) {
    return question.logloom();
  }

  @Override
  public void close() {
    sandbox.close();
  }
}
