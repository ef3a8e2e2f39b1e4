package io.logloom.runnables.pipeline.rolling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Context;
import ch.qos.logback.core.OutputStreamAppender;
import com.google.common.base.Ticker;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.hash.Hashing;
import io.logloom.parsers.cdap.CdapTags;
import io.logloom.pipeline.AppenderContext;
import io.logloom.pipeline.Syncable;
import io.logloom.runnables.pipeline.event.StoredEvent;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/**
 * Writes each application's events to {@code basePath/namespace/application/filePath} below {@code
 * hdfs.namespace}, and rolls those files. It leaves out the namespace {@code system}.
 */
public final class RollingLocationLogAppender extends OutputStreamAppender<ILoggingEvent>
    implements Flushable, Syncable {
  private static final String INSTANCE = "instanceId";
  private static final String PATH = "[^:]+";
  private static final byte[] NOTHING = {};

  /** Each costs HDFS's client two threads. The least recently used is closed to make room. */
  static final int MAX_OPEN_FILES = 200;

  private static final int MAX_NAME_BYTES = 255;

  private record Application(String namespace, String name) {}

  private interface Work {
    void on(OpenFile file) throws IOException;
  }

  private final Map<Application, OpenFile> open = new LinkedHashMap<>(16, 0.75f, true);

  /** Events whose file could not be open too. They wait for the flush, to open it once a batch. */
  private final ListMultimap<Application, byte[]> waiting =
      MultimapBuilder.linkedHashKeys().arrayListValues().build();

  private final Ticker ticker;
  private String basePath = "";
  private String filePath = "";
  private String dirPermissions = "";
  private String filePermissions = "";
  private long fileMaxInactiveTimeMs;
  private @Nullable FixedWindowRollingPolicy rollingPolicy;
  private @Nullable SizeBasedTriggeringPolicy triggeringPolicy;
  private @Nullable IOException unreportedLoss;

  public RollingLocationLogAppender() {
    this(Ticker.systemTicker());
  }

  RollingLocationLogAppender(Ticker ticker) {
    this.ticker = ticker;
  }

  public void setBasePath(String basePath) {
    this.basePath = basePath;
  }

  public void setFilePath(String filePath) {
    this.filePath = filePath;
  }

  public void setDirPermissions(String dirPermissions) {
    this.dirPermissions = dirPermissions;
  }

  public void setFilePermissions(String filePermissions) {
    this.filePermissions = filePermissions;
  }

  public void setFileMaxInactiveTimeMs(long fileMaxInactiveTimeMs) {
    this.fileMaxInactiveTimeMs = fileMaxInactiveTimeMs;
  }

  public void setRollingPolicy(FixedWindowRollingPolicy rollingPolicy) {
    this.rollingPolicy = rollingPolicy;
  }

  public void setTriggeringPolicy(SizeBasedTriggeringPolicy triggeringPolicy) {
    this.triggeringPolicy = triggeringPolicy;
  }

  static String forThisSaver(String name, Context context) {
    return context instanceof AppenderContext saver
        ? name.replace(INSTANCE, Integer.toString(saver.getInstanceId()))
        : name;
  }

  @Override
  public void start() {
    List<Boolean> checks =
        List.of(
            require(basePath.matches(PATH), "basePath, a path without ':'"),
            require(filePath.matches(PATH), "filePath, a path without ':'"),
            require(isMode(dirPermissions, "7"), "dirPermissions, such as 750"),
            require(isMode(filePermissions, "[67]"), "filePermissions, such as 640"),
            require(encoder != null, "an encoder"),
            require(rollingPolicy != null, "a rollingPolicy"),
            require(triggeringPolicy != null, "a triggeringPolicy"));
    if (!filePath.isEmpty() && !filePath.contains(INSTANCE)) {
      addWarn("Without " + INSTANCE + " in filePath, several savers would fight over one file");
    }
    if (!checks.contains(false)) {
      // The superclass is there because encoders expect it; its one stream is not used.
      setOutputStream(OutputStream.nullOutputStream());
      super.start();
    }
  }

  private boolean require(boolean given, String setting) {
    if (!given) {
      addError("The appender '%s' needs %s".formatted(name, setting));
    }
    return given;
  }

  /** The owner must be able to go on writing. */
  private static boolean isMode(String text, String owner) {
    return octal(text).matches("0?" + owner + "[0-7]{2}");
  }

  private static String octal(String mode) {
    return mode.matches("([r-][w-][x-]){3}")
        ? Integer.toOctalString(FsPermission.valueOf("-" + mode).toShort())
        : mode;
  }

  @Override
  protected synchronized void append(ILoggingEvent event) {
    Application application = applicationOf(event);
    if (application.namespace().equals("system")) {
      return;
    }
    byte[] bytes = encoder.encode(event);
    if (waiting.containsKey(application)
        || (open.size() >= MAX_OPEN_FILES && !open.containsKey(application))) {
      waiting.put(application, bytes);
      return;
    }
    try {
      write(application, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  private void write(Application application, byte[] bytes) throws IOException {
    try {
      OpenFile file = fileOf(application);
      if (requireNonNull(triggeringPolicy).isDue(file.size())) {
        file.write(requireNonNullElse(encoder.footerBytes(), NOTHING));
        file.close();
        open.remove(application);
        requireNonNull(rollingPolicy).roll(files().fileSystem(), file.path);
        file = fileOf(application);
      }
      file.write(bytes);
    } catch (IOException e) {
      abandon(application, e);
      throw e;
    }
  }

  private void writeWaiting() {
    try {
      for (var event : waiting.entries()) {
        write(event.getKey(), event.getValue());
      }
    } catch (IOException e) {
      unreportedLoss = e;
    }
    waiting.clear();
  }

  private static Application applicationOf(ILoggingEvent event) {
    if (event instanceof StoredEvent stored) {
      return new Application(stored.stream().namespace(), stored.stream().application());
    }
    Map<String, String> tags = event.getMDCPropertyMap();
    return new Application(
        tags.getOrDefault(CdapTags.NAMESPACE, "system"),
        tags.getOrDefault(CdapTags.APPLICATION, "unknown"));
  }

  private OpenFile fileOf(Application application) throws IOException {
    OpenFile file = open.get(application);
    if (file == null) {
      if (open.size() >= MAX_OPEN_FILES) {
        close(open.keySet().iterator().next());
      }
      String directory = directory(application.namespace()) + "/" + directory(application.name());
      Path path =
          files().resolve(basePath + "/" + directory + "/" + forThisSaver(filePath, context));
      file =
          OpenFile.open(
              files().fileSystem(),
              path,
              new FsPermission(octal(dirPermissions)),
              new FsPermission(octal(filePermissions)),
              ticker);
      open.put(application, file);
      if (file.size() == 0) {
        file.write(requireNonNullElse(encoder.headerBytes(), NOTHING));
      }
    }
    return file;
  }

  /** Senders choose these names, so one must neither leave the tree nor be refused by HDFS. */
  private static String directory(String name) {
    String safe = name.replace("%", "%25").replace(":", "%3A").replaceFirst("^\\.", "%2E");
    return safe.getBytes(UTF_8).length <= MAX_NAME_BYTES
        ? safe
        : Hashing.sha256().hashString(name, UTF_8).toString();
  }

  private ClusterFiles files() {
    return (ClusterFiles) requireNonNull(context.getObject(ClusterFiles.KEY), "Not in a pipeline");
  }

  /** Throws, once, if a file has failed with events in it that were not synced. */
  @Override
  public synchronized void flush() throws IOException {
    writeWaiting();
    for (var entry : List.copyOf(open.entrySet())) {
      attempt(entry.getKey(), entry.getValue(), OpenFile::flush);
      if (fileMaxInactiveTimeMs > 0 && entry.getValue().idleMillis() >= fileMaxInactiveTimeMs) {
        close(entry.getKey());
      }
    }
    reportLoss();
  }

  @Override
  public synchronized void sync() throws IOException {
    writeWaiting();
    for (var entry : List.copyOf(open.entrySet())) {
      attempt(entry.getKey(), entry.getValue(), OpenFile::sync);
    }
    reportLoss();
  }

  @Override
  public synchronized void stop() {
    writeWaiting();
    List.copyOf(open.keySet()).forEach(this::close);
    super.stop();
  }

  private void close(Application application) {
    OpenFile file = open.get(application);
    if (file != null) {
      attempt(application, file, OpenFile::close);
      open.remove(application);
    }
  }

  private void attempt(Application application, OpenFile file, Work work) {
    try {
      work.on(file);
    } catch (IOException e) {
      abandon(application, e);
    }
  }

  private void abandon(Application application, IOException cause) {
    OpenFile file = open.remove(application);
    if (file != null && file.abandon()) {
      unreportedLoss = new IOException("Writing " + file.path + ": " + cause.getMessage(), cause);
    }
  }

  private void reportLoss() throws IOException {
    IOException loss = unreportedLoss;
    unreportedLoss = null;
    if (loss != null) {
      throw loss;
    }
  }
}
