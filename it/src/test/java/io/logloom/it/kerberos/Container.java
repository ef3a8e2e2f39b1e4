package io.logloom.it.kerberos;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hdfs.security.token.delegation.DelegationTokenIdentifier;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.token.Token;

/** What YARN has given a container, as its working directory shows. */
record Container(Path directory) {
  /** The running container of an application that has this number; the first is its master's. */
  static Container of(Path sandbox, String application, int attempt, int number) {
    String id =
        application.replace("application", "container") + "_%02d_%06d".formatted(attempt, number);
    return withId(sandbox, id);
  }

  static Container withId(Path sandbox, String id) {
    return new Container(
        ProcessHandle.allProcesses()
            .filter(process -> runsIn(process, sandbox, id))
            .map(process -> Path.of("/proc/" + process.pid() + "/cwd"))
            .findFirst()
            .orElseThrow(() -> new AssertionError(id + " is not running")));
  }

  private static boolean runsIn(ProcessHandle process, Path sandbox, String id) {
    String command = process.info().commandLine().orElse("");
    return process.info().command().orElse("").endsWith("/java")
        && command.contains("-Dlogloom.log.dir=" + sandbox + "/")
        && command.contains(id);
  }

  long pid() {
    return Long.parseLong(directory.getName(1).toString());
  }

  List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }

  Credentials credentials() throws IOException {
    Credentials credentials = new Credentials();
    credentials.readTokenStorageStream(
        stream(Files.readAllBytes(directory.resolve("container_tokens"))));
    return credentials;
  }

  DelegationTokenIdentifier hdfsToken() throws IOException {
    List<Token<?>> tokens =
        credentials().getAllTokens().stream()
            .filter(token -> token.getKind().equals(DelegationTokenIdentifier.HDFS_DELEGATION_KIND))
            .<Token<?>>map(token -> token)
            .toList();
    if (tokens.size() != 1) {
      throw new AssertionError("Expected one token for HDFS, got " + tokens.size());
    }
    DelegationTokenIdentifier identifier = new DelegationTokenIdentifier();
    identifier.readFields(stream(tokens.get(0).getIdentifier()));
    return identifier;
  }

  Instant tokenEnd() throws IOException {
    return Instant.ofEpochMilli(hdfsToken().getMaxDate());
  }

  private static DataInputStream stream(byte[] bytes) {
    return new DataInputStream(new ByteArrayInputStream(bytes));
  }
}
