package io.logloom.it.files;

import static io.logloom.it.harness.Product.eventually;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.LoggingEvent;
import com.fasterxml.jackson.databind.JsonNode;
import io.cdap.cdap.logging.serialize.LoggingEventSerializer;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.harness.Site;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.jobhistory.EventWriter;
import org.apache.hadoop.mapreduce.jobhistory.HistoryEvent;
import org.apache.hadoop.mapreduce.jobhistory.JobInitedEvent;
import org.apache.hadoop.mapreduce.jobhistory.TaskAttemptUnsuccessfulCompletionEvent;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.logaggregation.AggregatedLogFormat.LogKey;
import org.apache.hadoop.yarn.logaggregation.AggregatedLogFormat.LogValue;
import org.apache.hadoop.yarn.logaggregation.filecontroller.LogAggregationFileController;
import org.apache.hadoop.yarn.logaggregation.filecontroller.LogAggregationFileControllerContext;
import org.apache.hadoop.yarn.logaggregation.filecontroller.ifile.LogAggregationIndexedFileController;
import org.apache.hadoop.yarn.logaggregation.filecontroller.tfile.LogAggregationTFileController;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code logloom import} of files in a real HDFS, made by Hadoop's and CDAP's own writers. */
@Tag("slow")
class ImportIT {
  private static final String HEADER = "2024-02-29T13:04:05.678Z ERROR a.B: ";

  private static MiniDFSCluster cluster;
  private static RunningSandbox sandbox;
  private static Product logloom;
  private static Configuration hadoop;
  private static FileSystem hdfs;

  @BeforeAll
  static void startSandbox() throws IOException {
    Path directory = Product.newDirectory("import-");
    cluster =
        new MiniDFSCluster.Builder(new Configuration(), directory.resolve("hdfs").toFile()).build();
    Path conf = directory.resolve("conf");
    new Site(conf.resolve("core-site.xml")).set("fs.defaultFS", cluster.getURI());
    sandbox = RunningSandbox.start(directory.resolve("sandbox"));
    logloom = sandbox.logloom().with("HADOOP_CONF_DIR", conf);
    hadoop = new YarnConfiguration();
    hadoop.addResource(conf.resolve("core-site.xml").toUri().toURL());
    hadoop.set("yarn.nodemanager.log-aggregation.compression-type", "gz");
    hdfs = FileSystem.newInstance(hadoop);
  }

  @AfterAll
  static void stopSandbox() throws IOException {
    try (MiniDFSCluster servers = cluster;
        RunningSandbox stopping = sandbox) {
      hdfs.close();
    }
  }

  @ParameterizedTest
  @CsvSource({"TFile, 1", "IFile, 2"})
  void aggregatedLogsAgreeWithTheContainersOwnFiles(String format, int job) throws Exception {
    ApplicationId application = ApplicationId.newInstance(17, job);
    Path userlogs = Product.newDirectory("userlogs-");
    for (int i = 1; i <= 2; i++) {
      ContainerId container = ContainerId.fromString("container_17_000" + job + "_01_00000" + i);
      Path directory = Files.createDirectories(userlogs.resolve(application + "/" + container));
      Files.writeString(directory.resolve("stdout"), "");
      Files.writeString(directory.resolve("stderr"), "same");
      Files.writeString(directory.resolve("syslog"), HEADER + "é" + i + "\n");
    }
    String owner = aggregate(format, application, userlogs);

    // Only the aggregated file names the job's owner, so what comes before it goes to default.
    String prefix = "container_17_000" + job + "_01_00000";
    Path syslog = userlogs.resolve(application + "/" + prefix + "1/syslog");
    logloom.succeed("import", syslog, "--host", "node7");
    assertThat(logloom.succeed("import", "hdfs:///app-logs/" + format + "/" + application).err())
        .contains("4 events", "3 new");
    assertThat(logloom.succeed("import", userlogs).err()).contains("4 events from 6 files, 0 new");

    Files.writeString(syslog, HEADER + "later\n", APPEND);
    Path state = Product.newDirectory("state-");
    try (Command agent = logloom.start("agent", userlogs, "--state", state, "--host", "node7")) {
      eventually().until(() -> sandbox.messages(application.toString()).contains("later"));
      assertThat(agent.errSoFar()).doesNotContain("Cannot", "waiting");
    }
    String[] columns = {"message", "level", "host", "file", "container", "namespace"};
    assertThat(summaries(application.toString(), columns))
        .containsExactlyInAnyOrder(
            "same INFO node7 stderr " + prefix + "1 " + owner,
            "same INFO node7 stderr " + prefix + "2 " + owner,
            "é1 ERROR node7 syslog " + prefix + "1 default",
            "é2 ERROR node7 syslog " + prefix + "2 " + owner,
            "later ERROR node7 syslog " + prefix + "1 " + owner);
  }

  /** The second container's JVM cannot send, so its events come from its kept records. */
  @Test
  void importAddsWhatTheJavaAgentHasNotSent() throws Exception {
    ApplicationId application = ApplicationId.newInstance(17, 5);
    Path userlogs = Product.newDirectory("userlogs-");
    List<String> agent = List.of(logloom.succeed("jvm-options").out().strip().split(" "));
    for (int i = 1; i <= 2; i++) {
      String container = "container_17_0005_01_00000" + i;
      Path directory = Files.createDirectories(userlogs.resolve(application + "/" + container));
      List<String> command = new ArrayList<>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      command.addAll(agent);
      command.add("-Dlogloom.spool.dir=" + Product.newDirectory("spool-"));
      command.add("-Dlogloom.flush.timeout.ms=" + (i == 1 ? 60_000 : 1));
      if (i == 2) {
        command.add("-Dlogloom.log.kafka.topic=missing");
      }
      command.addAll(List.of("-cp", System.getProperty("java.class.path"), Task.class.getName()));
      ProcessBuilder jvm = new ProcessBuilder(command).redirectErrorStream(true);
      jvm.environment().putAll(Map.of("CONTAINER_ID", container, "LOG_DIRS", directory.toString()));
      jvm.environment().put("USER", UserGroupInformation.getCurrentUser().getShortUserName());
      assertThat(jvm.redirectOutput(directory.resolve("stderr").toFile()).start().waitFor())
          .isZero();
    }
    aggregate("TFile", application, userlogs);

    logloom.succeed("import", "hdfs:///app-logs/TFile/" + application);
    logloom.succeed("import", userlogs);
    assertThat(summaries(application.toString(), "message", "file"))
        .filteredOn(event -> !event.startsWith("Logloom: "))
        .containsExactlyInAnyOrder(
            "logged null",
            "logged null",
            "child stderr",
            "child stderr",
            "printed null",
            "printed null");
  }

  static final class Task {
    public static void main(String[] args) throws Exception {
      Logger.getLogger("shop").info("logged");
      new ProcessBuilder("echo", "child").inheritIO().start().waitFor();
      System.out.println("printed");
    }
  }

  @Test
  void historyGivesTheSameEventsInItsBinaryAndJsonForms() throws Exception {
    Method write = EventWriter.class.getDeclaredMethod("write", HistoryEvent.class);
    write.setAccessible(true);
    TaskAttemptID attempt = TaskAttemptID.forName("attempt_17_0003_m_000000_0");
    for (EventWriter.WriteMode form : EventWriter.WriteMode.values()) {
      EventWriter writer =
          new EventWriter(hdfs.create(inHdfs("/history/" + form + "/job_17_0003-1.jhist")), form);
      write.invoke(
          writer, new JobInitedEvent(new JobID("17", 3), 1709211845000L, 1, 0, "INITED", false));
      write.invoke(
          writer,
          new TaskAttemptUnsuccessfulCompletionEvent(
              attempt, TaskType.MAP, "FAILED", 1709211846000L, "node7", "Java heap space"));
      writer.close();

      logloom.succeed("import", hdfs.getUri() + "/history/" + form + "/*.jhist");
      assertThat(summaries("job_17_0003", "timestamp", "level", "message"))
          .containsExactly(
              "2024-02-29T13:04:05.000Z INFO JOB_INITED job_17_0003 INITED",
              "2024-02-29T13:04:06.000Z ERROR MAP_ATTEMPT_FAILED "
                  + attempt
                  + " FAILED: Java heap space");
    }
    logloom.run("import", "hdfs:///nowhere").failedWith(2, "hdfs:///nowhere", "no such file");
  }

  @Test
  void cdapsFileKeepsEachEventsContext() throws IOException {
    LoggingEventSerializer serializer = new LoggingEventSerializer();
    Path file = Product.newDirectory("cdap-").resolve("1709211845000-0.avro");
    try (var writer = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>())) {
      writer.create(serializer.getAvroSchema(), file.toFile());
      for (int i = 0; i < 3; i++) {
        LoggingEvent event =
            new LoggingEvent(
                "", new LoggerContext().getLogger("a.B"), Level.WARN, "n" + i, null, null);
        event.setTimeStamp(1709211845000L + i);
        event.setMDCPropertyMap(
            Map.of(
                ".namespaceId",
                "shop",
                ".applicationId",
                "Cart",
                ".workerid",
                "Billing",
                ".runId",
                "r" + i % 2));
        writer.append(serializer.toGenericRecord(event));
      }
    }
    logloom.succeed("import", file, file);
    assertThat(summaries("shop/Cart/Billing", "message", "level", "run"))
        .containsExactly("n0 WARN r0", "n1 WARN r1", "n2 WARN r0");
  }

  @Test
  void masterRemembersWhereAFileEndedForAnImportFromElsewhere() throws IOException {
    List<String> numbers = IntStream.range(0, 200).mapToObj(Integer::toString).toList();
    String text = numbers.stream().map(n -> HEADER + n + "\n").collect(Collectors.joining());
    Path local = Files.writeString(Product.newDirectory("log-").resolve("till.log"), text);
    logloom.succeed("import", local, "--host", "till3");
    try (var grown = hdfs.create(inHdfs("/archive/till.log.1"))) {
      grown.writeBytes(text + "later\n" + HEADER + "next\n");
    }
    logloom.succeed("import", "hdfs:///archive", "--host", "till3");

    assertThat(sandbox.messages("default/till/till"))
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(numbers.stream(), Stream.of("later", "next")).toList());
  }

  @Test
  void differentFilesAndRunsAreStoredWholeAndTheSameFileOnce() throws IOException {
    Path logs = Product.newDirectory("nodes-");
    for (String node : List.of("node1", "node2")) {
      Files.writeString(Files.createDirectory(logs.resolve(node)).resolve("app.log"), run("a"));
      try (var copy = hdfs.create(inHdfs("/nodes/" + node + "/app.log"))) {
        copy.writeBytes(run("a"));
      }
    }
    assertThat(logloom.with("TZ", "Asia/Tokyo").succeed("import", logs, "hdfs:///nodes").err())
        .contains("2,960 events from 4 files, 2,960 new")
        .containsOnlyOnce("read as Asia/Tokyo")
        .contains("--timezone");

    Files.writeString(logs.resolve("node1/app.log"), run("b"));
    Files.writeString(logs.resolve("node2/app.log"), HEADER + "grown\n", APPEND);
    Files.move(logs.resolve("node2/app.log"), logs.resolve("node2/app.log.1"));
    assertThat(logloom.succeed("import", logs, "hdfs:///nodes", "--timezone", "UTC").err())
        .contains("2,961 events from 4 files, 741 new")
        .doesNotContain("--timezone");

    String pipes = "echo same | \"$0\" import - <(echo same) --app app --program app";
    for (int night = 0; night < 2; night++) {
      assertThat(logloom.tool("bash", "-c", pipes, Product.HOME.resolve("bin/logloom")).err())
          .contains("2 files, 2 new");
    }
    assertThat(sandbox.messages("default/app/app")).hasSize(2960 + 741 + 4);
  }

  @Test
  void fileThatOnlyTheAgentSentIsComparedWithItsStoredEvents() throws IOException {
    Path logs = Product.newDirectory("userlogs-");
    Path log = Files.createDirectory(logs.resolve("container_17_0009_01_000001")).resolve("syslog");
    String secret = HEADER + "password=hunter2hunter2\n";
    Files.writeString(log, secret + run("a"));
    try (Command agent = logloom.start("agent", logs, "--state", Product.newDirectory("state-"))) {
      eventually().until(() -> sandbox.messages("application_17_0009").size() == 741);
      assertThat(agent.errSoFar()).containsOnlyOnce("--timezone");
    }
    Path other = Product.newDirectory("other-").resolve(logs.relativize(log));
    Files.createDirectories(other.getParent());
    Files.writeString(other, secret + run("b"));

    assertThat(logloom.succeed("import", other, log).err())
        .contains(other + ": 741 events to default/yarn/syslog, 741 new")
        .contains(log + ": 741 events to default/yarn/syslog, 0 new");
    assertThat(sandbox.messages("application_17_0009")).hasSize(2 * 741);
  }

  /** Uploads a job's logs as a NodeManager does, and returns their owner. */
  private static String aggregate(String format, ApplicationId application, Path userlogs)
      throws Exception {
    var file = inHdfs("/app-logs/" + format + "/" + application + "/node7_8041");
    LogAggregationFileController writer =
        format.equals("TFile")
            ? new LogAggregationTFileController()
            : new LogAggregationIndexedFileController();
    writer.initialize(hadoop, format);
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    var context =
        new LogAggregationFileControllerContext(
            file,
            file.suffix(".tmp"),
            false,
            0,
            application,
            new HashMap<>(),
            NodeId.newInstance("node7", 8041),
            user);
    hdfs.mkdirs(file.getParent());
    writer.initializeWriter(context);
    for (String name : userlogs.resolve(application.toString()).toFile().list()) {
      ContainerId container = ContainerId.fromString(name);
      writer.write(
          new LogKey(container),
          new LogValue(List.of(userlogs.toString()), container, user.getShortUserName()));
    }
    context.setUploadedLogsInThisCycle(true);
    writer.postWrite(context);
    writer.closeWriter();
    return user.getShortUserName();
  }

  /** A banner of 700 lines, and 40 of the run's own. */
  private static String run(String name) {
    return IntStream.range(0, 740)
        .mapToObj(
            line -> "2024-02-29 13:04:05 INFO a.B: " + (line < 700 ? "banner" : name) + line + "\n")
        .collect(Collectors.joining());
  }

  private static org.apache.hadoop.fs.Path inHdfs(String path) {
    return hdfs.makeQualified(new org.apache.hadoop.fs.Path(path));
  }

  private static List<String> summaries(String target, String... names) {
    return sandbox.logs(target).stream()
        .map(event -> Stream.of(names).map(event::path).map(JsonNode::asText))
        .map(values -> values.collect(Collectors.joining(" ")))
        .toList();
  }
}
