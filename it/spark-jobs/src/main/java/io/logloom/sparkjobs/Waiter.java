package io.logloom.sparkjobs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs one task, which counts until the file that the argument names exists, and then fails with
 * the text in that file, if there is any.
 */
public final class Waiter {
  private static final Logger LOG = LoggerFactory.getLogger("shop.Waiter");

  private Waiter() {}

  public static void main(String[] args) {
    try (JavaSparkContext spark = new JavaSparkContext(new SparkConf())) {
      LOG.info("The driver has begun");
      System.out.println("The driver prints");
      spark.parallelize(List.of(args[0]), 1).foreach(Waiter::await);
    }
    LOG.info("The driver is done");
  }

  private static void await(String name) throws IOException, InterruptedException {
    LOG.warn("The task has begun", new IllegalStateException("only a drill"));
    Path file = Path.of(name);
    int count = 0;
    while (Files.notExists(file)) {
      LOG.info("Count {}", count++);
      LOG.debug("The task waits");
      Thread.sleep(200);
    }
    LOG.info("Counted {}", count);
    if (Files.size(file) > 0) {
      throw new ArithmeticException(Files.readString(file));
    }
  }
}
