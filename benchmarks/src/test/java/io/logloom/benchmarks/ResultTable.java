package io.logloom.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Measures rows in turn, round after round, so that a machine's slow minute hits them all alike.
 * Prints each figure's median and range as Markdown.
 */
public final class ResultTable {
  private static final MathContext DIGITS = new MathContext(3);

  /** Does a row's work once, and throws unless everything was stored or found. */
  public interface Trial {
    List<Measurement> run() throws Exception;
  }

  private record Row(String name, Trial trial, Map<String, List<Measurement>> byUnit) {}

  private final String title;
  private final int rounds;
  private final boolean withRatios;
  private final List<Row> rows = new ArrayList<>();
  private final List<String> skipped = new ArrayList<>();
  private int warmUps = 1;
  private int timesARound = 1;

  ResultTable(String title, int rounds, boolean withRatios) {
    this.title = title;
    this.rounds = rounds;
    this.withRatios = withRatios;
  }

  public ResultTable row(String name, Trial trial) {
    rows.add(new Row(name, trial, new LinkedHashMap<>()));
    return this;
  }

  public ResultTable skip(String name, String reason) {
    skipped.add("Skipped " + name + ": " + reason + ".");
    return this;
  }

  /** For trials that start a process each time, which leaves nothing to warm up. */
  public ResultTable cold() {
    warmUps = 0;
    return this;
  }

  /** For trials that are too brief to warm a JVM up, or to be timed once: repeats every round. */
  public ResultTable times(int times) {
    warmUps *= times;
    timesARound = times;
    return this;
  }

  public void print() throws Exception {
    for (int round = -warmUps; round < rounds * timesARound; round++) {
      for (Row row : rows) {
        List<Measurement> figures = row.trial().run();
        if (round >= 0) {
          figures.forEach(
              figure ->
                  row.byUnit()
                      .computeIfAbsent(figure.unit(), unit -> new ArrayList<>())
                      .add(figure));
        }
      }
    }
    List<String> units =
        rows.stream().flatMap(row -> row.byUnit().keySet().stream()).distinct().toList();
    System.out.printf(
        "%n| %s | %s |%n|%s%n", title, String.join(" | ", units), "---|".repeat(units.size() + 1));
    for (Row row : rows) {
      List<String> cells = units.stream().map(unit -> cell(row, unit)).toList();
      System.out.printf("| %s | %s |%n", row.name(), String.join(" | ", cells));
    }
    skipped.forEach(line -> System.out.println("\n" + line));
  }

  private String cell(Row row, String unit) {
    double[] values = sorted(row, unit);
    if (values.length == 0) {
      return "";
    }
    String cell =
        "%s (%s–%s)"
            .formatted(
                rounded(median(values)), rounded(values[0]), rounded(values[values.length - 1]));
    double[] ours = sorted(rows.get(0), unit);
    if (!withRatios || row.equals(rows.get(0)) || ours.length == 0) {
      return cell;
    }
    double ratio = median(ours) / median(values);
    return cell
        + " **%.2fx**".formatted(row.byUnit().get(unit).get(0).moreIsBetter() ? ratio : 1 / ratio);
  }

  private static double[] sorted(Row row, String unit) {
    return row.byUnit().getOrDefault(unit, List.of()).stream()
        .mapToDouble(Measurement::value)
        .sorted()
        .toArray();
  }

  private static double median(double[] sorted) {
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  private static String rounded(double value) {
    return new BigDecimal(value, DIGITS).toPlainString();
  }
}
