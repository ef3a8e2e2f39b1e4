package io.logloom.coordination.levels;

import com.google.common.base.Enums;
import java.util.Locale;

/** The least level that a logger lets through. */
public enum Threshold {
  TRACE,
  DEBUG,
  INFO,
  WARN,
  ERROR,
  FATAL,
  OFF;

  /** Takes any case, and throws {@link IllegalArgumentException} naming what is allowed. */
  public static Threshold parse(String text) {
    return Enums.getIfPresent(Threshold.class, text.toUpperCase(Locale.ROOT))
        .toJavaUtil()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "A level is TRACE, DEBUG, INFO, WARN, ERROR, FATAL or OFF, got '%s'"
                        .formatted(text)));
  }
}
