package io.logloom.benchmarks.victoria;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.benchmarks.Measurement;
import io.logloom.benchmarks.Timing;
import io.logloom.it.harness.Product;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.functional.RemoteIterators;

/** One side of the comparison, on loopback, with its default settings. */
abstract class Server implements AutoCloseable {
  private static final int CONNECTIONS = 4;

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  abstract String url();

  /** The path that takes JSON lines. */
  abstract String insertPath();

  /** Returns once all events are in their final files. */
  abstract void seal() throws Exception;

  abstract List<ProcessHandle> processes();

  /** All its files, once it has removed those that it has replaced. */
  abstract List<FileStatus> files() throws Exception;

  abstract Question.Request requestOf(Question question);

  @Override
  public abstract void close();

  /** Sends all events, and measures until they are sealed. */
  List<Measurement> load(ShortJobs jobs) throws Exception {
    Duration cpu =
        Timing.cpu(
            processes(),
            () -> {
              post(jobs);
              seal();
            });
    return List.of(Measurement.rate(jobs.events(), cpu));
  }

  /** What the events and the questions have left. */
  List<Measurement> footprint(ShortJobs jobs) throws Exception {
    List<FileStatus> files = files();
    long memory = 0;
    for (ProcessHandle process : processes()) {
      memory += Product.peakMemory(process.pid()).orElse(0);
    }
    return List.of(
        Measurement.cost(
            "Bytes an event",
            (double) files.stream().mapToLong(FileStatus::getLen).sum() / jobs.events()),
        Measurement.cost("Files", files.size()),
        Measurement.cost(
            "Files of 100 kB or more",
            files.stream().filter(file -> file.getLen() >= 100_000).count()),
        Measurement.cost("Peak memory, MiB", memory));
  }

  static List<FileStatus> filesBelow(String directory, Configuration hadoop) throws IOException {
    Path root = new Path(directory);
    return List.copyOf(RemoteIterators.toList(root.getFileSystem(hadoop).listFiles(root, true)));
  }

  private void post(ShortJobs jobs) throws Exception {
    List<Callable<String>> requests =
        IntStream.range(0, jobs.requests())
            .<Callable<String>>mapToObj(number -> () -> post(insertPath(), jobs.request(number)))
            .toList();
    ExecutorService senders = Executors.newFixedThreadPool(CONNECTIONS);
    try {
      for (Future<String> answer : senders.invokeAll(requests)) {
        answer.get();
      }
    } finally {
      senders.shutdownNow();
    }
  }

  String get(String path) throws IOException, InterruptedException {
    return send(HttpRequest.newBuilder(URI.create(url() + path)));
  }

  String post(String path, byte[] body) throws IOException, InterruptedException {
    return send(
        HttpRequest.newBuilder(URI.create(url() + path))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofByteArray(body)));
  }

  private String send(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<String> answer = http.send(request.build(), BodyHandlers.ofString());
    assertThat(answer.statusCode()).as(() -> answer + answer.body()).isEqualTo(200);
    return answer.body();
  }
}
