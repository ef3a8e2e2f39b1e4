package io.logloom.benchmarks.collector;

import io.logloom.benchmarks.ResultTable;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.SuiteContext;
import io.logloom.benchmarks.peers.SyslogPeers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Map;

/**
 * RFC 3164 over one TCP connection, by the CPU time of the whole process until it has delivered
 * everything.
 */
public final class SyslogSuite implements Suite {
  private static final int TIMES = 2;

  @Override
  public void run(SuiteContext context) throws Exception {
    byte[] messages = SyslogMessages.joined(context.corpus().lines(), SyslogMessages::rfc3164);
    long events = (long) TIMES * context.corpus().size();
    ResultTable table = context.compare("Syslog over TCP");
    try (RunningCollector collector = new RunningCollector(context, Map.of());
        SyslogPeers peers = new SyslogPeers(context, table, port -> send(messages, 1, port))) {
      table.row(
          "Logloom, to Kafka (%,d a round)".formatted(events),
          () -> collector.measure(events, () -> send(messages, TIMES, collector.syslogPort())));
      peers.addRows(collector.brokers());
      table.print();
    }
  }

  private static void send(byte[] messages, int times, int port) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      for (int time = 0; time < times; time++) {
        socket.getOutputStream().write(messages);
      }
    }
  }
}
