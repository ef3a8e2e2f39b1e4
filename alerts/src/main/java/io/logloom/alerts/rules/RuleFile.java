package io.logloom.alerts.rules;

import com.google.common.base.Stopwatch;
import com.google.common.base.Ticker;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The rule file, reloaded when it changes. While the file is not valid YAML, the previous rules
 * stay in force. One thread refreshes it, and any thread may read it.
 */
public final class RuleFile {
  private static final Logger LOG = LoggerFactory.getLogger(RuleFile.class);
  private static final Duration INTERVAL = Duration.ofMillis(400);

  private final Path path;
  private final InstantSource clock;
  private final Stopwatch sinceRead;
  private volatile RuleSet current = RuleSet.unreadable(0, "Not read yet");
  private volatile boolean found;
  private byte @Nullable [] loaded;
  private boolean loadedIsYaml;
  private byte @Nullable [] seen;

  /** The clock gives the rules' {@code NOW}, and the ticker paces the reloads. */
  public RuleFile(Path path, InstantSource clock, Ticker ticker) {
    this.path = path;
    this.clock = clock;
    sinceRead = Stopwatch.createStarted(ticker);
    read(true);
  }

  public Path path() {
    return path;
  }

  public RuleSet current() {
    return current;
  }

  /** Whether this master has ever read the file as valid YAML. */
  public boolean wasFound() {
    return found;
  }

  /** Reloads the file, unless that was done a moment ago. */
  public void refresh() {
    if (sinceRead.elapsed().compareTo(INTERVAL) >= 0) {
      sinceRead.reset().start();
      read(false);
    }
  }

  /** A change counts only when it is read twice, since an editor may still be saving. */
  private void read(boolean atOnce) {
    try {
      byte[] content = content();
      boolean steady = atOnce || Arrays.equals(content, seen);
      seen = content;
      if (steady && !Arrays.equals(content, loaded)) {
        loaded = content;
        RuleSet parsed = RuleSet.parse(content, clock.instant());
        loadedIsYaml = parsed.known();
        adopt(parsed);
      }
      if (!found && steady && Files.exists(path)) {
        found = loadedIsYaml;
      }
    } catch (IOException e) {
      loaded = null;
      adopt(RuleSet.unreadable(0, "Cannot read the file: " + e));
    }
  }

  private byte[] content() throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      return in.readNBytes(RuleSet.MAX_BYTES + 1);
    } catch (NoSuchFileException e) {
      // A tool may be replacing the file, so keep the rules. An empty file removes them.
      if (!current.rules().isEmpty()) {
        throw e;
      }
      return new byte[0];
    }
  }

  private void adopt(RuleSet read) {
    if (!read.errors().equals(current.errors())) {
      read.errors().forEach(error -> LOG.warn("{}:{}: {}", path, error.line(), error.message()));
    }
    if (!read.rules().isEmpty()) {
      LOG.info("Read {} alert rules from {}", read.rules().size(), path);
    }
    current = read.known() ? read : new RuleSet(current.rules(), read.errors(), current.known());
  }
}
