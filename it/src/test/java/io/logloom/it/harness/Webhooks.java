package io.logloom.it.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.logloom.core.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A server on loopback that takes JSON posts, at URLs with a secret in them. */
public final class Webhooks implements AutoCloseable {
  public static final String SECRET = "T0ps3cret";

  /** A request, and the status that it got. */
  public record Post(String name, JsonNode body, int status, Instant at) {}

  private final HttpServer server;
  private final List<Post> posts = new CopyOnWriteArrayList<>();
  private final Map<String, Integer> statuses = new ConcurrentHashMap<>();

  public Webhooks() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            String name = exchange.getRequestURI().getQuery();
            int status = statuses.getOrDefault(name, 200);
            posts.add(
                new Post(
                    name, Json.MAPPER.readTree(exchange.getRequestBody()), status, Instant.now()));
            exchange.sendResponseHeaders(status, -1);
          }
        });
    server.start();
  }

  public String url(String name) {
    return "http://127.0.0.1:%d/%s?%s".formatted(server.getAddress().getPort(), SECRET, name);
  }

  public void answer(String name, int status) {
    statuses.put(name, status);
  }

  public List<Post> posts(String name) {
    return posts.stream().filter(post -> post.name().equals(name)).toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
