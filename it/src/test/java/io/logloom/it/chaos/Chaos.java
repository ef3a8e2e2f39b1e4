package io.logloom.it.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.it.harness.Product;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Strikes one fault after another under steady load, reading everything back after each. */
@Command(
    name = "chaos",
    description = "Breaks a mini cluster, and checks that every event is read exactly once.")
public final class Chaos implements Callable<Integer> {
  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "How often each kind of fault strikes (3).")
  int rounds = 3;

  @Option(names = "--seed", paramLabel = "N", description = "Decides the order of the faults (1).")
  long seed = 1;

  @Option(
      names = "--only",
      paramLabel = "FAULT",
      split = ",",
      description = "Some of: ${COMPLETION-CANDIDATES}.")
  Fault[] only = Fault.values();

  @Option(
      names = "--upgrade-from",
      paramLabel = "DIR",
      description = "Begins with the version that is installed there, and upgrades it under load.")
  Optional<Path> older = Optional.empty();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  public static void main(String[] args) {
    // The servers in this JVM install a handler that only logs, and their log is off.
    Thread.currentThread().setUncaughtExceptionHandler((main, e) -> e.printStackTrace());
    System.exit(new CommandLine(new Chaos()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    Random random = new Random(seed);
    List<Fault> faults = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      List<Fault> kinds = Arrays.asList(only.clone());
      Collections.shuffle(kinds, random);
      faults.addAll(kinds);
    }
    survive(older, faults, random);
    return 0;
  }

  /**
   * Throws {@link AssertionError} if anything is lost, repeated or stuck. Returns the events read.
   */
  static long survive(Optional<Path> older, List<Fault> faults, Random random) throws Exception {
    try (ChaosCluster cluster = new ChaosCluster()) {
      cluster.logloom.tool(older.orElse(Product.HOME).resolve("bin/logloom"), "master", "start");
      cluster.awaitSteady();
      try (NumberedLoad load = cluster.startLoad()) {
        cluster.awaitProgress();
        if (older.isPresent()) {
          upgrade(cluster);
        }
        for (Fault fault : faults) {
          fault.strike(cluster, random);
          long struck = System.nanoTime();
          cluster.awaitProgress();
          double seconds = (System.nanoTime() - struck) / 1e9;
          int savers = cluster.awaitSteady().path("requested").asInt();
          System.out.printf(
              "%-24s all partitions commit after %4.1f s; %d savers; %,d events, each once%n",
              fault, seconds, savers, load.assertReadOnce(cluster.logloom));
        }
        long acknowledged = load.stop();
        cluster.logloom.succeed("flush");
        cluster.logloom.succeed("verify");
        assertThat(load.assertReadOnce(cluster.logloom)).isEqualTo(acknowledged);
        System.out.printf(
            "Survived %d faults: %,d events acknowledged, sealed, and read exactly once%n",
            faults.size(), acknowledged);
        return acknowledged;
      }
    }
  }

  /** With sealed files, recent files and unsaved events of the older version. */
  private static void upgrade(ChaosCluster cluster) {
    cluster.logloom.succeed("flush");
    cluster.awaitProgress();
    List<String> before = cluster.status().path("savers").findValuesAsText("pid");
    cluster.logloom.succeed("master", "restart");
    Product.eventually()
        .until(
            () -> {
              cluster.load().assertReadOnce(cluster.logloom);
              List<String> now = cluster.status().path("savers").findValuesAsText("pid");
              return !now.isEmpty() && Collections.disjoint(now, before);
            });
    cluster.awaitProgress();
    cluster.awaitSteady();
    System.out.printf(
        "Upgraded: %,d events, each once%n", cluster.load().assertReadOnce(cluster.logloom));
  }
}
