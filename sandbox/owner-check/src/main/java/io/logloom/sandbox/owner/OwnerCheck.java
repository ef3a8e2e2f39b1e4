package io.logloom.sandbox.owner;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The agent's entry point. */
public final class OwnerCheck {
  /** Public for the JDK's changed methods, which ask it about each connection. */
  public static volatile Predicate<@Nullable Object> admission = accepted -> true;

  private OwnerCheck() {}

  /** Where the check cannot work at all, as outside Linux, it says so and leaves the JVM open. */
  public static void premain(String options, Instrumentation jvm) {
    try {
      admission = new ConnectionFilter(SocketTable.SYSTEM, ownUser());
      AcceptWeaver.install(jvm);
    } catch (IOException | ReflectiveOperationException | UnmodifiableClassException e) {
      System.err.println(
          "logloom: every user of this machine can read this sandbox and run code in it: "
              + e.getMessage());
    }
  }

  /** Found as a client's is, which shows that the table can be relied on. */
  static long ownUser() throws IOException {
    try (ServerSocket server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
        Socket client = new Socket(server.getInetAddress(), server.getLocalPort())) {
      return SocketTable.SYSTEM
          .userOf(
              (InetSocketAddress) client.getLocalSocketAddress(),
              (InetSocketAddress) client.getRemoteSocketAddress())
          .orElseThrow(() -> new IOException("/proc/net/tcp does not say whose a connection is"));
    }
  }
}
