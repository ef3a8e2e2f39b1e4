package io.logloom.runnables.pipeline.rolling;

import ch.qos.logback.core.spi.ContextAwareBase;
import ch.qos.logback.core.util.FileSize;

/** Triggers a roll before an event is written, once the file has reached a size. */
public final class SizeBasedTriggeringPolicy extends ContextAwareBase {
  private long maxBytes = 10 * FileSize.MB_COEFFICIENT;

  public void setMaxFileSize(String size) {
    try {
      maxBytes = FileSize.valueOf(size).getSize();
    } catch (IllegalArgumentException e) {
      maxBytes = 0;
    }
    if (maxBytes <= 0) {
      addError("maxFileSize is '%s'; it must be a size such as 50MB".formatted(size));
    }
  }

  boolean isDue(long fileBytes) {
    return fileBytes >= maxBytes;
  }
}
