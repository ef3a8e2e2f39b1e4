package io.logloom.log4j1;

import io.logloom.input.AppenderTree;
import io.logloom.input.ConsoleTap;
import io.logloom.marker.Framework;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.lang.reflect.Field;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.apache.log4j.Appender;
import org.apache.log4j.ConsoleAppender;
import org.apache.log4j.FileAppender;
import org.apache.log4j.Logger;
import org.apache.log4j.WriterAppender;
import org.apache.log4j.helpers.QuietWriter;
import org.apache.log4j.spi.AppenderAttachable;
import org.apache.log4j.spi.LoggerRepository;
import org.jspecify.annotations.Nullable;

/** The appenders of one hierarchy of Log4j 1's loggers. */
final class Log4j1Appenders extends AppenderTree<Logger, Appender> {
  Log4j1Appenders(LoggerRepository loggers) {
    super(
        Framework.LOG4J_1,
        loggers.getRootLogger(),
        listOf(loggers.getCurrentLoggers(), Logger.class));
  }

  @Override
  protected String nameOf(Logger logger) {
    return logger.getName();
  }

  @Override
  protected boolean isAdditive(Logger logger) {
    return logger.getAdditivity();
  }

  @Override
  protected Collection<Appender> appendersOf(Logger logger) {
    return listOf(logger.getAllAppenders(), Appender.class);
  }

  @Override
  protected Collection<Appender> nestedIn(Appender appender) {
    return appender instanceof AppenderAttachable
        ? listOf(((AppenderAttachable) appender).getAllAppenders(), Appender.class)
        : Collections.emptyList();
  }

  @Override
  protected @Nullable String fileOf(Appender appender) {
    return appender instanceof FileAppender ? ((FileAppender) appender).getFile() : null;
  }

  @Override
  protected boolean isLoglooms(Appender appender) {
    return appender instanceof LogloomAppender;
  }

  @Override
  protected @Nullable Object targetOf(Appender appender) {
    return appender instanceof ConsoleAppender ? ((ConsoleAppender) appender).getTarget() : null;
  }

  /** Log4j 1 reveals only a writer, so the tap gets the text's bytes, and passes text on. */
  @Override
  protected void tap(Appender console, Path file) throws ReflectiveOperationException {
    Field field = WriterAppender.class.getDeclaredField("qw");
    field.setAccessible(true);
    String encoding = ((ConsoleAppender) console).getEncoding();
    Charset charset = encoding == null ? Charset.defaultCharset() : Charset.forName(encoding);
    synchronized (console) {
      QuietWriter original = (QuietWriter) field.get(console);
      // A subclass marks a writer that has a tap.
      if (original != null && original.getClass() == QuietWriter.class) {
        OutputStream text =
            new ByteArrayOutputStream() {
              @Override
              public synchronized void write(byte[] bytes, int from, int length) {
                original.write(new String(bytes, from, length, charset));
                original.flush();
              }
            };
        Writer tapped =
            new OutputStreamWriter(new ConsoleTap(text, file, Framework.LOG4J_1), charset);
        field.set(console, new QuietWriter(tapped, console.getErrorHandler()) {});
      }
    }
  }

  @SuppressWarnings("JdkObsolete") // Log4j offers nothing else.
  private static <T> List<T> listOf(@Nullable Enumeration<?> all, Class<T> type) {
    List<T> list = new ArrayList<>();
    while (all != null && all.hasMoreElements()) {
      list.add(type.cast(all.nextElement()));
    }
    return list;
  }
}
