package io.logloom.runnables.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.net.SocketAppender;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.StackTraceElementProxy;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.runnables.pipeline.event.Events;
import java.io.ObjectInputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import org.junit.jupiter.api.Test;

class CheckedAppenderTest {
  @Test
  void aSocketAppenderDeliversEventsMadeOfLogbacksOwnClasses() throws Exception {
    SocketAppender appender = new SocketAppender();
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      appender.setContext(new LoggerContext());
      appender.setRemoteHost(server.getInetAddress().getHostAddress());
      appender.setPort(server.getLocalPort());
      appender.start();
      new CheckedAppender(appender)
          .append(
              Events.of(
                  new Source(1, StreamId.parse("shop/Cart/Billing")),
                  1,
                  encoder ->
                      encoder.message("failed").throwable("a.Bad: no\n\tat a.B.c(B.java:7)")));

      try (Socket connection = server.accept()) {
        connection.setSoTimeout(60_000);
        ILoggingEvent received =
            (ILoggingEvent) new ObjectInputStream(connection.getInputStream()).readObject();

        assertThat(received.getFormattedMessage()).isEqualTo("failed");
        assertThat(received.getMDCPropertyMap()).containsEntry(".programId", "Billing");
        assertThat(received.getThrowableProxy().getStackTraceElementProxyArray())
            .singleElement()
            .isExactlyInstanceOf(StackTraceElementProxy.class)
            .hasToString("at a.B.c(B.java:7)");
      }
    } finally {
      appender.stop();
    }
  }
}
