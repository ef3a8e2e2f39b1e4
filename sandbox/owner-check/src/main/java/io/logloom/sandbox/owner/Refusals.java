package io.logloom.sandbox.owner;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.util.concurrent.Semaphore;

/** Ends refused connections, without holding up the thread that accepts. */
final class Refusals {
  private static final int PATIENCE_MILLIS = 5_000;

  /** An error as the master's API gives it, so that commands print its message. */
  private static final String BODY =
      """
      {"code":"FORBIDDEN","message":"This sandbox is another user's, and lets in only its owner; \
      start your own with 'logloom sandbox --port PORT'","exitStatus":2}
      """;

  private static final String ANSWER =
      "HTTP/1.1 403 Forbidden\r\nContent-Type: application/json\r\nConnection: close\r\n"
          + ("Content-Length: " + BODY.length() + "\r\n\r\n" + BODY);

  private final Semaphore threads = new Semaphore(16);

  void refuse(Socket socket) {
    if (threads.tryAcquire()) {
      Thread thread = new Thread(() -> explain(socket), "refusal");
      thread.setDaemon(true);
      thread.start();
    } else {
      close(socket);
    }
  }

  private void explain(Socket socket) {
    try {
      socket.setSoTimeout(PATIENCE_MILLIS);
      // Only to HTTP's methods: Kafka's client would take the answer for the length of a gigabyte.
      if (new String(socket.getInputStream().readNBytes(3), US_ASCII).matches("[A-Z]{3}")) {
        socket.getOutputStream().write(ANSWER.getBytes(US_ASCII));
        socket.shutdownOutput();
        // Closing with a request unread would reset the connection, and the answer with it.
        socket.getInputStream().transferTo(OutputStream.nullOutputStream());
      }
    } catch (IOException e) {
      // The client has gone, or is silent.
    } finally {
      close(socket);
      threads.release();
    }
  }

  private static void close(Socket socket) {
    try {
      socket.close();
    } catch (IOException e) {
      // Nobody else has the socket, so it leads nowhere.
    }
  }
}
