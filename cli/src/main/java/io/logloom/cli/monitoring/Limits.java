package io.logloom.cli.monitoring;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The values above which a measure is a warning, and critical. */
record Limits(long warning, long critical) {
  private static final Pattern FORM = Pattern.compile("(\\d{1,15}),(\\d{1,15})");

  static final class Parser implements ITypeConverter<Limits> {
    @Override
    public Limits convert(String text) {
      Matcher parts = FORM.matcher(text);
      if (!parts.matches() || Long.parseLong(parts.group(1)) > Long.parseLong(parts.group(2))) {
        throw new TypeConversionException(
            "expected a warning limit and a critical one no lower, like 60,300; got '"
                + text
                + "'");
      }
      return new Limits(Long.parseLong(parts.group(1)), Long.parseLong(parts.group(2)));
    }
  }

  Finding judge(String label, long value, String unit, String text) {
    Finding.State state = value > warning ? Finding.State.WARNING : Finding.State.OK;
    return new Finding(
        value > critical ? Finding.State.CRITICAL : state,
        text,
        label + "=" + value + unit + ";" + warning + ";" + critical + ";0");
  }
}
