package io.logloom.it.tarball;

import io.logloom.it.harness.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The jars of one version each of ZooKeeper, Kafka and Hadoop. */
record Release(String classPath, boolean kafkaUsesZooKeeper) {
  /** The versions that Logloom is built with. */
  static Release current() {
    return new Release(
        "%1$s/container/*:%1$s/master/*:%1$s/sandbox/*".formatted(Product.HOME.resolve("lib")),
        false);
  }

  /** Has Maven fetch the servers. */
  static Release old(String zooKeeper, String kafka, String hadoop) throws IOException {
    Path list = Product.newDirectory("old-servers-").resolve("classpath");
    String mavenHome = System.getProperty("maven.home");
    Unpacked.tool(
        mavenHome == null ? "mvn" : mavenHome + "/bin/mvn",
        List.of("--batch-mode", "--quiet", "--file", Product.SOURCE.resolve("it/old-servers")),
        "-Dzookeeper.release=" + zooKeeper,
        "-Dkafka.release=" + kafka,
        "-Dhadoop.release=" + hadoop,
        "-Dmdep.outputFile=" + list,
        "dependency:build-classpath");
    return new Release(Files.readString(list), true);
  }
}
