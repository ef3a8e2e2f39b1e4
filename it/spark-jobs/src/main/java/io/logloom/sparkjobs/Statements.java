package io.logloom.sparkjobs;

import java.util.List;
import org.apache.spark.sql.SparkSession;

/** Runs the SQL statements in its arguments, and prints the rows as JSON lines. */
public final class Statements {
  private Statements() {}

  public static void main(String[] args) {
    SparkSession spark = SparkSession.builder().getOrCreate();
    for (String statement : List.of(String.join("\n", args).strip().split(";", 0))) {
      spark.sql(statement).toJSON().collectAsList().forEach(System.out::println);
    }
    spark.stop();
  }
}
