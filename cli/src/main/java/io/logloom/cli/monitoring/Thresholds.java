package io.logloom.cli.monitoring;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The warning and critical thresholds of a check. */
record Thresholds(long warning, long critical) {
  private static final Pattern FORM = Pattern.compile("(\\d{1,15}),(\\d{1,15})");

  static final class Parser implements ITypeConverter<Thresholds> {
    @Override
    public Thresholds convert(String text) {
      Matcher parts = FORM.matcher(text);
      if (!parts.matches() || Long.parseLong(parts.group(1)) > Long.parseLong(parts.group(2))) {
        throw new TypeConversionException(
            "expected a warning limit and a critical one no lower, like 60,300; got '"
                + text
                + "'");
      }
      return new Thresholds(Long.parseLong(parts.group(1)), Long.parseLong(parts.group(2)));
    }
  }

  CheckResult judge(String label, long value, String unit, String text) {
    CheckResult.State state = value > warning ? CheckResult.State.WARNING : CheckResult.State.OK;
    return new CheckResult(
        value > critical ? CheckResult.State.CRITICAL : state,
        text,
        label + "=" + value + unit + ";" + warning + ";" + critical + ";0");
  }
}
