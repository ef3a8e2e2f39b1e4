package io.logloom.runnables.twill;

import io.logloom.coordination.security.RunPassword;
import io.logloom.coordination.security.ZooKeeperIdentity;
import io.logloom.publish.PrivateFile;
import io.logloom.runnables.kerberos.Keytab;
import io.logloom.runnables.kerberos.Renewal;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.twill.filesystem.LocationFactory;
import org.apache.twill.internal.yarn.ContainerIdentity;
import org.apache.twill.internal.yarn.YarnUtils;

/** Signs a container in: a service's with the shipped keytab, a program's as its run. */
public final class KerberosIdentity implements ContainerIdentity {
  /** The name of a {@link RunPassword} among Hadoop's credentials. */
  public static final Text RUN_PASSWORD = new Text("logloom.zookeeper.password");

  private static volatile Consumer<Path> tokenFileListener = file -> {};

  /** The listener is called whenever the container's token file has been given new tokens. */
  static void onNewTokens(Consumer<Path> listener) {
    tokenFileListener = listener;
  }

  /**
   * A service's application master stays the user that YARN made, who has YARN's own tokens. It
   * fetches its containers' tokens itself, so it needs no master for that, also after a restart.
   */
  @Override
  public void ofApplicationMaster(
      Configuration hadoop, LocationFactory files, Consumer<Credentials> newTokens)
      throws IOException {
    Optional<Keytab> keytab = signInToZooKeeper();
    if (keytab.isEmpty()) {
      return;
    }
    UserGroupInformation service = keytab.get().keepLoggedIn(hadoop);
    Renewal.Step fetch = () -> newTokens.accept(newTokens(service, hadoop, files));
    try {
      fetch.run();
    } catch (InterruptedException e) {
      throw new InterruptedIOException("Interrupted while fetching delegation tokens");
    }
    Renewal.start("the delegation tokens", Renewal.tokenPeriod(hadoop), fetch);
  }

  /** A service logs in from the keytab, since Hadoop would prefer its tokens even once expired. */
  @Override
  public void ofRunnable(Configuration hadoop) throws IOException {
    Optional<Keytab> keytab = signInToZooKeeper();
    if (keytab.isPresent()) {
      keytab.get().useForHadoop(hadoop);
    }
  }

  @Override
  public void tokensArrived() throws IOException {
    Path file = Path.of(System.getenv(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION));
    ByteArrayOutputStream tokens = new ByteArrayOutputStream();
    UserGroupInformation.getLoginUser()
        .getCredentials()
        .writeTokenStorageToStream(new DataOutputStream(tokens));
    Files.deleteIfExists(file.resolveSibling("." + file.getFileName() + ".crc"));
    PrivateFile.write(file, tokens.toByteArray());
    tokenFileListener.accept(file);
  }

  /** New delegation tokens of the user, for a file system. */
  public static Credentials newTokens(
      UserGroupInformation user, Configuration hadoop, LocationFactory files)
      throws IOException, InterruptedException {
    Credentials tokens = new Credentials();
    user.doAs(
        (PrivilegedExceptionAction<?>) () -> YarnUtils.addDelegationTokens(hadoop, files, tokens));
    return tokens;
  }

  /** Returns the keytab if this is a service's container. */
  private static Optional<Keytab> signInToZooKeeper() throws IOException {
    byte[] password =
        UserGroupInformation.getLoginUser().getCredentials().getSecretKey(RUN_PASSWORD);
    if (password != null) {
      ZooKeeperIdentity.becomeRun(new RunPassword(password));
      return Optional.empty();
    }
    Optional<Keytab> keytab = Keytab.of(ShippedFiles.settings());
    keytab.ifPresent(Keytab::useForZooKeeper);
    return keytab;
  }
}
