package io.logloom.benchmarks.victoria;

import io.logloom.it.harness.Command;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.Sockets;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;

/** The {@code victoria-logs} that is on the path, with its data on the local disk. */
final class VictoriaLogsServer extends Server {
  static final String PROGRAM = "victoria-logs";

  private final String address = "127.0.0.1:" + Sockets.freePort();
  private final Path directory;
  private final Command command;

  VictoriaLogsServer(Path directory) throws IOException {
    this.directory = directory;
    command =
        Product.packaged()
            .startThrough(
                Path.of(PROGRAM),
                "-httpListenAddr=" + address,
                "-storageDataPath=" + directory,
                "-retentionPeriod=10y",
                "-futureRetention=1y",
                // Some questions take minutes on the large input.
                "-search.maxQueryDuration=1h");
    Product.eventually().ignoreExceptions().until(() -> get("/health").equals("OK"));
  }

  @Override
  String url() {
    return "http://" + address;
  }

  @Override
  String insertPath() {
    return "/insert/jsonline?_stream_fields=application,program,host,run"
        + "&_msg_field=message&_time_field=timestamp";
  }

  @Override
  void seal() throws Exception {
    get("/internal/force_flush");
    get("/internal/force_merge");
    Product.eventually()
        .atMost(Duration.ofHours(1))
        .until(() -> command.errSoFar().matches("(?s).*forced merge.* successfully finished.*"));
  }

  @Override
  List<ProcessHandle> processes() {
    return List.of(command.process());
  }

  @Override
  List<FileStatus> files() throws IOException {
    return filesBelow(directory.toString(), new Configuration());
  }

  @Override
  Question.Request requestOf(Question question) {
    return question.victoriaLogs();
  }

  @Override
  public void close() {
    command.close();
  }
}
