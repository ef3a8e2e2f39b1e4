package io.logloom.it.jobs;

import io.logloom.it.cluster.OneMachineAgent;
import io.logloom.it.cluster.Release;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Product;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Submits jobs as Hadoop's and Spark's scripts do, each from a class path of its own. */
public final class JobClients {
  private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
  private static final String QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
  private static final String SERVICES = "yarn.nodemanager.aux-services";
  private static final Path SPARK_JOBS = Product.SOURCE.resolve("it/spark-jobs/target");

  private final Path directory;
  private final Path conf;
  private final Release hadoop;
  private final Product shell;

  /** {@code conf} holds the cluster's site files, and {@code user} is the submitter's shell. */
  public JobClients(Path conf, Release hadoop, Product user) {
    this.directory = Product.newDirectory("jobs-");
    this.conf = conf;
    this.hadoop = hadoop;
    this.shell =
        user.with("HADOOP_CONF_DIR", conf)
            .with("SPARK_HOME", directory.resolve("spark"))
            .with("SPARK_SCALA_VERSION", "2.13")
            .with("SPARK_LOCAL_IP", "127.0.0.1");
  }

  /** The command line for a sandbox whose node can run MapReduce jobs without reducers. */
  public static Product forMapReduce() throws IOException {
    Configuration nodes = new Configuration(false);
    Path site = Product.newDirectory("site-");
    nodes.set(SERVICES, "mapreduce_shuffle");
    nodes.set(SERVICES + ".mapreduce_shuffle.class", NoShuffle.class.getName());
    nodes.set(
        SERVICES + ".mapreduce_shuffle.classpath", Product.SOURCE + "/it/target/test-classes/");
    try (OutputStream out = Files.newOutputStream(site.resolve("yarn-site.xml"))) {
      nodes.writeXml(out);
    }
    return Product.packaged().with("LOGLOOM_JAVA_OPTS", "-Xbootclasspath/a:" + site);
  }

  /** Submits {@link WaitingJob}, with more options for its JVMs, and returns its id. */
  public String mapReduce(Path awaited, int reducers, String options) throws IOException {
    List<String> properties =
        List.of("-Dmapreduce.job.reduces=" + reducers, "-Dmapreduce.reduce.maxattempts=1");
    return mapReduce(WaitingJob.class, awaited, options, properties);
  }

  /** Submits a job whose input is the name of the awaited file, and returns its id. */
  public String mapReduce(Class<?> job, Path awaited, String options, List<String> properties)
      throws IOException {
    List<String> classPath =
        List.of(
            conf.toString(),
            hadoop.classPath(),
            Product.SOURCE.resolve("it/target/test-classes").toString());
    Path input = Files.writeString(directory.resolve("input"), awaited.toString());
    String jvm =
        String.join(" ", "-Xmx400m", QUICK_JVM, OneMachineAgent.option(directory), options);
    try (Command client =
        java(
            classPath,
            job.getName(),
            "-Dmapreduce.framework.name=yarn",
            "-Dmapreduce.application.classpath=" + String.join(",", classPath),
            properties,
            "-Dmapreduce.map.java.opts=" + jvm,
            "-Dmapreduce.reduce.java.opts=" + jvm,
            "-Dyarn.app.mapreduce.am.command-opts=" + jvm,
            input.toUri())) {
      return client.await().succeeded().find("job_\\d+_\\d+");
    }
  }

  /** {@code defaults} are more lines of {@code spark-defaults.conf}. */
  public Command spark(String mode, String defaults, String main, Object... arguments)
      throws IOException {
    String jars = sparkJars();
    Path properties =
        Files.writeString(
            Files.createTempFile(directory, "spark-defaults", ".conf"),
            """
            spark.yarn.jars local:%1$s
            spark.yarn.populateHadoopClasspath false
            spark.ui.enabled false
            spark.executor.instances 1
            spark.task.maxFailures 1
            spark.yarn.maxAppAttempts 1
            spark.sql.shuffle.partitions 1
            spark.sql.warehouse.dir %4$s
            spark.driver.host 127.0.0.1
            spark.driver.extraJavaOptions %2$s
            spark.executor.extraJavaOptions %2$s
            spark.yarn.am.extraJavaOptions %2$s
            spark.yarn.appMasterEnv.SPARK_LOCAL_IP 127.0.0.1
            spark.executorEnv.SPARK_LOCAL_IP 127.0.0.1
            %3$s
            """
                .formatted(jars, QUICK_JVM, defaults, directory.resolve("warehouse").toUri()));
    // As spark-class does: the launcher makes the command, with the driver's JVM options in it.
    try (Command launcher =
        java(
            List.of(jars),
            "org.apache.spark.launcher.Main",
            "org.apache.spark.deploy.SparkSubmit",
            List.of("--master", "yarn", "--deploy-mode", mode, "--properties-file", properties),
            List.of("--class", "io.logloom.sparkjobs." + main, jobsJar()),
            List.of(arguments))) {
      String printed = launcher.await().succeeded().out();
      List<String> words = List.of(printed.substring(printed.indexOf("\0\n") + 2).split("\0"));
      return shell.startThrough(Path.of("env"), words);
    }
  }

  /** Starts Spark's history server. Its settings are given as {@code -Dspark.NAME=VALUE}. */
  public Command sparkHistoryServer(Object... settings) throws IOException {
    return java(
        List.of(sparkJars()), List.of(settings), "org.apache.spark.deploy.history.HistoryServer");
  }

  private Command java(List<String> classPath, Object... arguments) {
    List<Object> words = new ArrayList<>(List.of(List.of(QUICK_JVM.split(" ")), "-cp"));
    words.add(String.join(File.pathSeparator, classPath));
    words.addAll(List.of(arguments));
    return shell.startThrough(JAVA, words.toArray());
  }

  private static Path jobsJar() throws IOException {
    try (Stream<Path> files = Files.list(SPARK_JOBS)) {
      return files.filter(file -> file.toString().endsWith(".jar")).findFirst().orElseThrow();
    }
  }

  /** One class path entry, since their list would be too long for a container's variables. */
  private String sparkJars() throws IOException {
    Path jars = directory.resolve("spark/jars");
    if (Files.notExists(jars)) {
      Files.createDirectories(jars);
      String resolved = Files.readString(SPARK_JOBS.resolve("runtime.classpath")).strip();
      for (Path jar : Stream.of(resolved.split(File.pathSeparator)).map(Path::of).toList()) {
        Files.deleteIfExists(jars.resolve(jar.getFileName()));
        Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
      }
    }
    return jars + "/*";
  }
}
