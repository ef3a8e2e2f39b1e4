package io.logloom.sandbox.owner;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.OptionalLong;

/** Linux's list of TCP sockets, in the files {@code tcp} and {@code tcp6} of a directory. */
record SocketTable(Path directory) {
  static final SocketTable SYSTEM = new SocketTable(Path.of("/proc/net"));

  private static final int UID = 7;
  private static final int INODE = 9;
  private static final int IPV4_BYTES = 4;
  private static final int IPV6_BYTES = 16;

  /** A row can be passed over when other sockets close during the reading. */
  private static final int ATTEMPTS = 3;

  /** Who has the client's end of a connection. Nobody, if it is closed or on another machine. */
  OptionalLong userOf(InetSocketAddress client, InetSocketAddress server) throws IOException {
    Optional<String> row = Optional.empty();
    for (int attempt = 0; attempt < ATTEMPTS && row.isEmpty(); attempt++) {
      if (client.getAddress() instanceof Inet4Address) {
        row = find("tcp", IPV4_BYTES, client, server);
      }
      if (row.isEmpty()) {
        row = find("tcp6", IPV6_BYTES, client, server);
      }
    }
    return row.stream()
        .map(found -> found.strip().split(" +", -1))
        // A closed socket has no inode, and is listed as root's whoever had it.
        .filter(columns -> !columns[INODE].equals("0"))
        .mapToLong(columns -> Long.parseLong(columns[UID]))
        .findFirst();
  }

  private Optional<String> find(
      String file, int addressBytes, InetSocketAddress client, InetSocketAddress server)
      throws IOException {
    Path table = directory.resolve(file);
    if (Files.notExists(table)) {
      return Optional.empty();
    }
    String ends = ": " + format(client, addressBytes) + " " + format(server, addressBytes) + " ";
    // Unlike a channel, this also reads on a thread that has been interrupted.
    try (BufferedReader rows = new BufferedReader(new FileReader(table.toFile(), US_ASCII))) {
      return rows.lines().filter(row -> row.contains(ends)).findFirst();
    }
  }

  /** As the kernel prints it: in words of the machine's byte order, and IPv4 mapped if need be. */
  private static String format(InetSocketAddress end, int addressBytes) {
    byte[] address = end.getAddress().getAddress();
    ByteBuffer words = ByteBuffer.allocate(addressBytes);
    if (address.length < addressBytes) {
      words.putLong(0).putInt(0xffff);
    }
    words.put(address).flip().order(ByteOrder.nativeOrder());
    HexFormat hex = HexFormat.of().withUpperCase();
    StringBuilder text = new StringBuilder();
    while (words.hasRemaining()) {
      text.append(hex.toHexDigits(words.getInt()));
    }
    return text + ":" + hex.toHexDigits((short) end.getPort());
  }
}
