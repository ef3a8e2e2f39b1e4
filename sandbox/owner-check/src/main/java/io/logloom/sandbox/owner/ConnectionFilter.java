package io.logloom.sandbox.owner;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Admits or refuses each accepted connection. It takes over the refused ones, which include those
 * whose user cannot be found.
 */
final class ConnectionFilter implements Predicate<@Nullable Object> {
  /** The system property with the ports that anyone may use, with commas. It can be set late. */
  static final String OPEN_PORTS = "logloom.open.ports";

  private static final long ROOT = 0;

  private final SocketTable sockets;
  private final long owner;
  private final Refusals refusals = new Refusals();

  ConnectionFilter(SocketTable sockets, long owner) {
    this.sockets = sockets;
    this.owner = owner;
  }

  @Override
  public boolean test(@Nullable Object accepted) {
    if (accepted == null) {
      return true;
    }
    Socket socket;
    try {
      socket = accepted instanceof SocketChannel channel ? channel.socket() : (Socket) accepted;
    } catch (UnsupportedOperationException unixDomain) {
      return true; // The permissions of its file decide.
    }
    if (isOpen(socket.getLocalPort()) || isFromOwner(socket)) {
      return true;
    }
    refusals.refuse(socket);
    return false;
  }

  private static boolean isOpen(int port) {
    return List.of(System.getProperty(OPEN_PORTS, "").split(",")).contains(Integer.toString(port));
  }

  private boolean isFromOwner(Socket socket) {
    try {
      return sockets
          .userOf(
              (InetSocketAddress) socket.getRemoteSocketAddress(),
              (InetSocketAddress) socket.getLocalSocketAddress())
          .stream()
          .anyMatch(user -> user == owner || user == ROOT);
    } catch (IOException | RuntimeException e) {
      System.err.println("logloom: refused a connection whose user is not known: " + e);
      return false;
    }
  }
}
