package io.logloom.benchmarks.victoria;

import io.logloom.core.settings.StoreSettings;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;

/** A sandbox. Its CPU time and memory include Kafka's, and with HDFS also Hadoop's. */
final class LogloomServer extends Server {
  private final RunningSandbox sandbox;
  private final String url;
  private final boolean inHdfs;
  private long sealedAt;

  LogloomServer(Path directory, boolean inHdfs) {
    this.inHdfs = inHdfs;
    // A master's default heap, although here it may be shared with a broker and a saver.
    Product product = Product.packaged().with("LOGLOOM_JAVA_OPTS", "-Xmx1g");
    sandbox =
        inHdfs
            ? RunningSandbox.start(product, directory, "--yarn")
            : RunningSandbox.start(product, directory);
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
    sealedAt = System.currentTimeMillis();
  }

  @Override
  List<ProcessHandle> processes() {
    return sandbox.processes();
  }

  @Override
  List<FileStatus> files() throws IOException {
    String root =
        inHdfs
            ? sandbox.settings().get(StoreSettings.ROOT)
            : sandbox.directory().resolve("logs").toString();
    Configuration hadoop = inHdfs ? sandbox.hadoop() : new Configuration();
    return Product.eventually()
        .atMost(Duration.ofMinutes(5))
        .pollInterval(Duration.ofSeconds(5))
        .ignoreExceptions()
        .until(() -> filesBelow(root, hadoop), files -> files.stream().noneMatch(this::isReplaced));
  }

  private boolean isReplaced(FileStatus file) {
    return file.getPath().getName().endsWith(".recent") && file.getModificationTime() < sealedAt;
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
