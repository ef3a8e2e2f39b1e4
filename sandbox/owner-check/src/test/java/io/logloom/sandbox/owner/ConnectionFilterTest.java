package io.logloom.sandbox.owner;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real connections. Other users are played by a table that the test writes. */
final class ConnectionFilterTest {
  private static final long OWNER = 1000;
  private static final String MAPPED = "0000000000000000FFFF0000";

  private final ServerSocket server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
  private final Socket accepted = server.accept();

  @TempDir private Path tables;

  ConnectionFilterTest() throws IOException {}

  @AfterEach
  void close() throws IOException {
    System.clearProperty(ConnectionFilter.OPEN_PORTS);
    try (server;
        client) {
      accepted.close();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "tcp, 1000, 77, true",
    "tcp6, 1000, 77, true",
    "tcp, 0, 77, true",
    "tcp, 1001, 77, false",
    "tcp6, 4294967294, 77, false",
    // How a socket is listed once its user has closed it.
    "tcp, 0, 0, false",
    "tcp, unreadable, 77, false"
  })
  void onlyTheOwnerAndRootAreLetIn(String table, String user, long inode, boolean admitted)
      throws IOException {
    String prefix = table.equals("tcp6") ? MAPPED : "";
    Files.writeString(
        tables.resolve(table),
        row(prefix, server.getLocalPort(), client.getLocalPort(), OWNER, 75)
            + row(prefix, client.getLocalPort(), 1, OWNER, 76)
            + row(prefix, client.getLocalPort(), server.getLocalPort(), user, inode));

    assertThat(filter().test(accepted)).isEqualTo(admitted);
  }

  @Test
  void anUnlistedClientIsRefusedExceptOnAnOpenPort() {
    System.setProperty(ConnectionFilter.OPEN_PORTS, "1," + server.getLocalPort());
    assertThat(filter().test(accepted)).isTrue();

    System.setProperty(ConnectionFilter.OPEN_PORTS, "1" + server.getLocalPort());
    assertThat(filter().test(accepted)).isFalse();
  }

  @Test
  void aRefusedRequestIsToldWhyHoweverLongItIs() throws IOException {
    filter().test(accepted);
    client.getOutputStream().write("POST / HTTP/1.1\r\n\r\n".getBytes(US_ASCII));
    client.getOutputStream().write(new byte[16 << 20]);

    assertThat(client.getInputStream())
        .asString(US_ASCII)
        .startsWith("HTTP/1.1 403 ")
        .contains("only its owner");
  }

  @Test
  void otherProtocolsGetNoAnswer() throws IOException {
    filter().test(accepted);
    client.getOutputStream().write(new byte[3]);

    assertThat(client.getInputStream()).isEmpty();
  }

  @Test
  void theSystemsTableNamesTheUserOnlyWhileTheSocketIsOpen() throws IOException {
    long self = (int) Files.getAttribute(tables, "unix:uid");
    InetSocketAddress address = (InetSocketAddress) server.getLocalSocketAddress();
    assertThat(OwnerCheck.ownUser()).isEqualTo(self);

    InetSocketAddress from;
    // Java's sockets are otherwise IPv6's, and curl's are not.
    try (SocketChannel ipv4 = SocketChannel.open(StandardProtocolFamily.INET)) {
      ipv4.connect(address);
      ipv4.shutdownOutput();
      from = (InetSocketAddress) ipv4.getLocalAddress();
      assertThat(SocketTable.SYSTEM.userOf(from, address)).hasValue(self);
    }
    assertThat(SocketTable.SYSTEM.userOf(from, address)).isEmpty();
  }

  private ConnectionFilter filter() {
    return new ConnectionFilter(new SocketTable(tables), OWNER);
  }

  private static String row(String prefix, int from, int to, Object user, long inode) {
    return "   1: %s0100007F:%04X %s0100007F:%04X 01 00000000:00000000 00:00000000 00000000 %5s        0 %d 1\n"
        .formatted(prefix, from, prefix, to, user, inode);
  }
}
