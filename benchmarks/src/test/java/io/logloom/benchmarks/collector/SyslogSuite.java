package io.logloom.benchmarks.collector;

import io.logloom.benchmarks.Bench;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.Table;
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
  public void run(Bench bench) throws Exception {
    byte[] messages = SyslogMessages.joined(bench.corpus().lines(), SyslogMessages::rfc3164);
    long events = (long) TIMES * bench.corpus().size();
    Table table = bench.compare("Syslog over TCP");
    try (RunningCollector collector = new RunningCollector(bench, Map.of());
        SyslogPeers peers = new SyslogPeers(bench, table, port -> send(messages, 1, port))) {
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
