package io.logloom.input;

import io.logloom.marker.Framework;
import io.logloom.marker.PrintedFile;
import io.logloom.publish.LogDirectories;
import io.logloom.publish.SharedPublisher;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.Optional;

/** Tells the markers which bytes of a container's standard stream a console appender writes. */
public final class ConsoleTap extends OutputStream {
  private static volatile boolean isDisabled;

  private final OutputStream out;
  private final Path path;
  private final Framework framework;

  public ConsoleTap(OutputStream out, Path path, Framework framework) {
    this.out = out;
    this.path = path;
    this.framework = framework;
  }

  /** For a JVM whose standard streams tell the markers themselves. */
  public static void disable() {
    isDisabled = true;
  }

  public static boolean isNeeded() {
    return fileOf(false).isPresent() || fileOf(true).isPresent();
  }

  /** The file of a standard stream, if its console appenders need a tap. */
  static Optional<Path> fileOf(boolean isError) {
    LogDirectories logs = LogDirectories.OF_JVM;
    return (isError ? logs.standardError() : logs.standardOutput()).filter(any -> !isDisabled);
  }

  /** Goes into the field {@code outputStream}, whose setters would close the stream. */
  public static void insert(Class<?> type, Object owner, Path path, Framework framework)
      throws ReflectiveOperationException {
    Field field = type.getDeclaredField("outputStream");
    field.setAccessible(true);
    OutputStream out = (OutputStream) field.get(owner);
    if (out != null && !(out instanceof ConsoleTap)) {
      field.set(owner, new ConsoleTap(out, path, framework));
    }
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int count) throws IOException {
    PrintedFile file = SharedPublisher.markers().printedAt(path);
    if (file == null) {
      out.write(bytes, from, count);
    } else {
      file.log(out, bytes, from, count, framework);
      SharedPublisher.markers().afterWrite();
    }
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
