package io.logloom.benchmarks;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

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
    List<String> units = measure();
    printHeading(units);
    for (Row row : rows) {
      printLine(row.name(), units.stream().map(unit -> cell(row, unit)));
    }
    skipped.forEach(line -> System.out.println("\n" + line));
  }

  /** For trials with many figures: a line for each figure, and a column for each row. */
  public void printByFigure(boolean withMean) throws Exception {
    List<String> units = measure();
    printHeading(rows.stream().map(Row::name).toList());
    for (String unit : units) {
      printLine(unit, rows.stream().map(row -> cell(row, unit)));
    }
    if (withMean && rows.size() > 1) {
      Stream<String> means =
          rows.stream()
              .skip(1)
              .map(row -> units.stream().mapToDouble(unit -> Math.log(ratio(row, unit))).sum())
              .map(sum -> "**%.2fx**".formatted(Math.exp(sum / units.size())));
      printLine("Geometric mean", Stream.concat(Stream.of(""), means));
    }
    skipped.forEach(line -> System.out.println("\n" + line));
  }

  /** Returns the figures' units. */
  private List<String> measure() throws Exception {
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
    return rows.stream().flatMap(row -> row.byUnit().keySet().stream()).distinct().toList();
  }

  private void printHeading(List<String> columns) {
    System.out.println();
    printLine(title, columns.stream());
    System.out.println("|" + "---|".repeat(columns.size() + 1));
  }

  private static void printLine(String name, Stream<String> cells) {
    System.out.println(cells.collect(joining(" | ", "| " + name + " | ", " |")));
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
    boolean hasRatio =
        withRatios && !row.equals(rows.get(0)) && rows.get(0).byUnit().containsKey(unit);
    return hasRatio ? cell + " **%.2fx**".formatted(ratio(row, unit)) : cell;
  }

  /** How many times better the first row's median is. */
  private double ratio(Row row, String unit) {
    double ratio = median(sorted(rows.get(0), unit)) / median(sorted(row, unit));
    return row.byUnit().get(unit).get(0).moreIsBetter() ? ratio : 1 / ratio;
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
