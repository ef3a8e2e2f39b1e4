package io.logloom.runnables.pipeline.rolling;

import ch.qos.logback.core.rolling.helper.FileNamePattern;
import ch.qos.logback.core.spi.ContextAwareBase;
import ch.qos.logback.core.spi.LifeCycle;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Keeps a fixed number of rolled files beside the active one. The lowest index is the newest. */
public final class FixedWindowRollingPolicy extends ContextAwareBase implements LifeCycle {
  private static final int MAX_WINDOW = 20;

  private String fileNamePattern = "";
  private int minIndex = 1;
  private int maxIndex = 7;

  /** Newest first. */
  private List<String> names = List.of();

  public void setFileNamePattern(String fileNamePattern) {
    this.fileNamePattern = fileNamePattern;
  }

  public void setMinIndex(int minIndex) {
    this.minIndex = minIndex;
  }

  public void setMaxIndex(int maxIndex) {
    this.maxIndex = maxIndex;
  }

  @Override
  public void start() {
    if (!fileNamePattern.matches("[^/:]*%\\d*i[^/:]*")) {
      addError(
          "fileNamePattern is '%s'; it must be a name with %%i and without a directory"
              .formatted(fileNamePattern));
      return;
    }
    if (fileNamePattern.matches(".*\\.(gz|zip|xz)")) {
      addWarn("Rolled files are not compressed, whatever fileNamePattern calls them");
    }
    int last = (int) Math.max(minIndex, Math.min(maxIndex, (long) minIndex + MAX_WINDOW));
    if (last != maxIndex) {
      addWarn(
          "maxIndex counts as %d: it must be from minIndex to %d above it"
              .formatted(last, MAX_WINDOW));
    }
    FileNamePattern pattern =
        new FileNamePattern(
            RollingLocationLogAppender.forThisSaver(fileNamePattern, context), context);
    names = IntStream.rangeClosed(minIndex, last).mapToObj(pattern::convertInt).toList();
  }

  /** Shifts files only up to the first free name, so a roll that a crash cut short costs none. */
  void roll(FileSystem files, Path active) throws IOException {
    List<Path> window = names.stream().map(name -> new Path(active.getParent(), name)).toList();
    int free = 0;
    while (free < window.size() - 1 && files.exists(window.get(free))) {
      free++;
    }
    files.delete(window.get(free), false);
    for (int to = free; to >= 0; to--) {
      Path from = to == 0 ? active : window.get(to - 1);
      if (!files.rename(from, window.get(to))) {
        throw new IOException("Cannot rename " + from + " to " + window.get(to));
      }
    }
  }

  @Override
  public void stop() {
    names = List.of();
  }

  @Override
  public boolean isStarted() {
    return !names.isEmpty();
  }
}
