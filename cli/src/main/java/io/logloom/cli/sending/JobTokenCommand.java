package io.logloom.cli.sending;

import static io.logloom.cli.common.StandardOutput.println;
import static io.logloom.client.JsonObject.required;
import static io.logloom.client.LogloomException.badInput;
import static io.logloom.client.LogloomException.failed;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.MasterOptions;
import io.logloom.client.MasterClient;
import io.logloom.client.Query;
import io.logloom.client.api.AccessApi.Identity;
import io.logloom.client.api.AccessApi.Token;
import io.logloom.fileinput.FileIo;
import io.logloom.publish.PrivateFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "job-token",
    description = {
      "Puts a token that can only write logs into a file of Hadoop's credentials, and prints its path. The jobs that you submit then carry it to their containers:",
      "",
      "  export HADOOP_TOKEN_FILE_LOCATION=$(logloom job-token)",
      ""
    })
public final class JobTokenCommand extends MasterCommand implements Callable<Integer> {
  private static final String ALIAS = "logloom.token";

  @Option(
      names = "--namespace",
      paramLabel = "NAME",
      description = "Where jobs may write. The default is their user's name.")
  @Nullable String namespace;

  @Option(names = "--user", paramLabel = "NAME", description = "For an admin: whose jobs they are.")
  @Nullable String user;

  @Option(names = "--for", paramLabel = "LENGTH", description = "How long it lasts (30d).")
  @Nullable String life;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "The default is ~/.logloom/job-token.")
  Path out = MasterOptions.home().resolve(".logloom/job-token");

  @Override
  public Integer call() {
    Path file = out.toAbsolutePath();
    if (file.toString().contains(",")) {
      throw badInput(
          "Hadoop would take '%s' for two files, since it has a comma; give another path with --out"
              .formatted(file));
    }
    MasterClient client = master.client();
    Identity caller = client.get("/v3/whoami", new Query(), Identity.class);
    List<String> grants = caller.grants();
    if (user == null && !caller.kind().equals("PERSON") && !grants.contains("admin")) {
      throw badInput(
          "A token cannot make another; sign in as a person, or have an admin run this with --user");
    }
    if (user == null && caller.kind().equals("SERVICE")) {
      throw badInput("Say whose jobs they are, with --user");
    }
    String grant = "write:" + (namespace != null ? namespace : user != null ? user : caller.name());
    Query query = new Query().add("user", user).add("for", life).add("grant", grant);
    Token issued = client.post("/v3/tokens", query, Token.class);
    try {
      write(file, required(issued.token(), "token"));
    } catch (IOException e) {
      client.post("/v3/tokens/" + issued.id() + "/revoke", new Query());
      throw failed("Cannot write " + file + ": " + FileIo.reason(e), e);
    }
    System.err.println(
        "logloom: token %s has %s until %s".formatted(issued.id(), grant, issued.expires()));
    println(file.toString());
    return 0;
  }

  /** Writes the format of Hadoop's {@code Credentials}: no delegation token, and one secret key. */
  private static void write(Path file, String token) throws IOException {
    // Hadoop writes a length below 128 as one byte.
    String credentials =
        "HDTS\0\0\1" + (char) ALIAS.length() + ALIAS + (char) token.length() + token;
    Files.createDirectories(Objects.requireNonNull(file.getParent()));
    PrivateFile.write(file, credentials.getBytes(UTF_8));
  }
}
