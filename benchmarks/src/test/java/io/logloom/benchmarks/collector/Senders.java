package io.logloom.benchmarks.collector;

import com.google.common.collect.Lists;
import com.google.common.io.Closer;
import io.logloom.it.harness.Sockets;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import javax.net.SocketFactory;

/** The clients that load a collector, all on loopback. */
final class Senders {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final int HTTP_CONNECTIONS = 4;

  /** They fit the least receive buffer that Linux grants. */
  private static final int DATAGRAMS_A_BURST = 100;

  private Senders() {}

  /** Each connection waits for an answer before it sends its next request. */
  static void post(Posts posts, int times, URI collector, String token) {
    AtomicInteger next = new AtomicInteger();
    int size = posts.posts().size();
    Runnable connection =
        () -> {
          for (int i = next.getAndIncrement(); i < times * size; i = next.getAndIncrement()) {
            post(posts.posts().get(i % size), posts.headers(), collector, token);
          }
        };
    Stream.generate(() -> CompletableFuture.runAsync(connection, work -> new Thread(work).start()))
        .limit(HTTP_CONNECTIONS)
        .toList()
        .forEach(CompletableFuture::join);
  }

  private static void post(
      Posts.Post post, Map<String, String> headers, URI collector, String token) {
    try {
      HttpURLConnection http =
          (HttpURLConnection) collector.resolve(post.path()).toURL().openConnection();
      headers.forEach(http::setRequestProperty);
      http.setRequestProperty("Authorization", "Bearer " + token);
      http.setDoOutput(true);
      http.getOutputStream().write(post.body());
      try (InputStream answer = http.getInputStream()) {
        answer.readAllBytes();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Deals the pieces out to the connections in turn, a write for each. */
  static void stream(
      List<byte[]> pieces, int times, SocketFactory factory, int port, int connections)
      throws IOException {
    try (Closer open = Closer.create()) {
      List<Socket> sockets = new ArrayList<>();
      for (int i = 0; i < connections; i++) {
        sockets.add(open.register(factory.createSocket(LOOPBACK, port)));
      }
      for (int i = 0; i < times * pieces.size(); i++) {
        sockets.get(i % connections).getOutputStream().write(pieces.get(i % pieces.size()));
      }
      for (Socket socket : sockets) {
        // Closing with TLS's tickets unread would reset the connection.
        socket.shutdownOutput();
        socket.getInputStream().readAllBytes();
      }
    }
  }

  /** In bursts, each once the one before has been read, so that none is lost. */
  static void datagrams(List<byte[]> messages, int port) throws IOException {
    try (DatagramSocket socket = new DatagramSocket(0, LOOPBACK)) {
      for (List<byte[]> burst : Lists.partition(messages, DATAGRAMS_A_BURST)) {
        for (byte[] message : burst) {
          socket.send(new DatagramPacket(message, message.length, LOOPBACK, port));
        }
        while (Sockets.hasUnreadDatagrams(port)) {
          LockSupport.parkNanos(100_000);
        }
      }
    }
  }
}
