package io.logloom.it.benchmark.collector;

import io.logloom.it.benchmark.Bench;
import io.logloom.it.benchmark.Suite;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Map;

/**
 * RFC 3164 over one TCP connection, by the CPU time of the whole process until Kafka has it all.
 */
public final class SyslogSuite implements Suite {
  private static final int TIMES = 2;

  @Override
  public void run(Bench bench) throws Exception {
    byte[] messages = SyslogMessages.joined(bench.corpus().lines(), SyslogMessages::rfc3164);
    long events = (long) TIMES * bench.corpus().size();
    try (RunningCollector collector = new RunningCollector(bench, Map.of())) {
      bench
          .compare("Syslog over TCP to Kafka")
          .row(
              "Logloom",
              () -> collector.measure(events, () -> send(messages, collector.syslogPort())))
          .print();
    }
  }

  private static void send(byte[] messages, int port) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      for (int time = 0; time < TIMES; time++) {
        socket.getOutputStream().write(messages);
      }
    }
  }
}
