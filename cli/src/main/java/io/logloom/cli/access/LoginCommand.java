package io.logloom.cli.access;

import static io.logloom.cli.common.StandardOutput.println;
import static io.logloom.client.JsonObject.required;
import static io.logloom.client.LogloomException.badInput;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.cli.common.MasterOptions;
import io.logloom.cli.common.SessionFile;
import io.logloom.client.MasterClient;
import io.logloom.client.Query;
import io.logloom.client.api.AccessApi.Credentials;
import io.logloom.client.api.AccessApi.Session;
import io.logloom.client.api.AccessApi.SessionState;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "login",
    sortOptions = false,
    description = "Signs in with your Kerberos ticket, or else asks for a password or a token.")
public final class LoginCommand implements Callable<Integer> {
  @Option(names = "--user", paramLabel = "NAME", description = "Asks for this user's password.")
  @Nullable String user;

  @Option(names = "--token", description = "Asks for a token.")
  boolean byToken;

  @Option(names = "--stdin", description = "Reads the password or token from standard input.")
  boolean fromInput;

  @Mixin final MasterOptions master = new MasterOptions();

  @Override
  public Integer call() throws IOException {
    if (byToken && user != null) {
      throw badInput("Give --user or --token, not both");
    }
    MasterClient client = master.anonymous();
    List<String> methods = client.get("/v3/session", new Query(), SessionState.class).methods();
    if (methods.isEmpty()) {
      println("Nobody has to sign in at " + client.url() + ".");
      return 0;
    }
    client.requirePrivacy();
    Session session = begin(client, methods);
    SessionFile.of(client.url()).write(required(session.token(), "token"));
    println(
        "Signed in at %s as %s, until %s."
            .formatted(client.url(), session.name(), session.expires()));
    if (MasterOptions.tokenInEnvironment().isPresent()) {
      System.err.println("Commands use LOGLOOM_TOKEN or LOGLOOM_TOKEN_FILE while that is set.");
    }
    return 0;
  }

  private Session begin(MasterClient client, List<String> methods) throws IOException {
    if (user == null && !byToken && !fromInput && methods.contains("ticket")) {
      Optional<KerberosTicket> ticket = KerberosTicket.find();
      if (ticket.isPresent()) {
        String host = URI.create(client.url()).getHost();
        return client.signIn(Credentials.NONE, ticket.get().authorizationFor(host));
      }
      if (!methods.contains("password")) {
        throw badInput("Found no Kerberos ticket in a file; run kinit, or give --token");
      }
    }
    if (user == null && (byToken || !methods.contains("password"))) {
      return client.signIn(new Credentials(null, null, ask("Token")), null);
    }
    if (!methods.contains("password")) {
      throw badInput("This master takes no passwords; leave out --user");
    }
    String name = Objects.requireNonNullElse(user, System.getProperty("user.name"));
    return client.signIn(new Credentials(name, ask("Password of " + name), null), null);
  }

  @SuppressWarnings("SystemConsoleNull") // Java 17 has no other way to tell.
  private String ask(String what) throws IOException {
    if (fromInput) {
      String line = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
      return line == null ? "" : line.replace("\uFEFF", "");
    }
    Console terminal = System.console();
    if (terminal == null) {
      throw badInput("There is no terminal on which to ask for a password or token; give --stdin");
    }
    char[] secret = terminal.readPassword("%s: ", what);
    return secret == null ? "" : new String(secret);
  }
}
