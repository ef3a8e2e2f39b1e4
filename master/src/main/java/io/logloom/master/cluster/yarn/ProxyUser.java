package io.logloom.master.cluster.yarn;

import io.logloom.runnables.twill.KerberosIdentity;
import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.util.EnumSet;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.twill.filesystem.FileContextLocationFactory;
import org.apache.twill.internal.Constants;

/** Acts in a user's name, with that user's rights and none of the service's. */
final class ProxyUser {
  private static final String STAGING = ".logloom";
  private static final FsPermission PRIVATE = new FsPermission("700");

  /** A call to YARN. */
  interface Question<T> {
    T ask(ResourceManager yarn) throws IOException, InterruptedException;
  }

  private final UserGroupInformation user;
  private final YarnConfiguration hadoop;
  private final FileContext files;
  private final Path staging;

  ProxyUser(String name, YarnConfiguration hadoop) throws IOException, InterruptedException {
    this.user = UserGroupInformation.createProxyUser(name, UserGroupInformation.getLoginUser());
    this.hadoop = hadoop;
    checkThreadsStayTheUser();
    this.files = act(() -> FileContext.getFileContext(hadoop));
    this.staging = new Path(act(files::getHomeDirectory), STAGING);
  }

  /** Twill submits from a new thread, which would otherwise give a program the service's tokens. */
  private void checkThreadsStayTheUser() throws IOException, InterruptedException {
    FutureTask<UserGroupInformation> seen = new FutureTask<>(UserGroupInformation::getCurrentUser);
    act(() -> new Thread(seen, "proxy-check")).start();
    try {
      if (!seen.get().equals(user)) {
        throw new IOException(
            "On this Java, new threads do not inherit their user; run the master on Java 17 or 21");
      }
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    }
  }

  private <T> T act(PrivilegedExceptionAction<T> action) throws IOException, InterruptedException {
    return user.doAs(action);
  }

  /** Runs the call, and the threads that it starts, as the user. */
  <T> T inYarn(Question<T> question) throws IOException, InterruptedException {
    return act(
        () -> {
          try (ResourceManager yarn = new ResourceManager(hadoop)) {
            return question.ask(yarn);
          }
        });
  }

  /** Where Twill keeps the files of the user's runs: in their home, and closed to others. */
  FileContextLocationFactory locations() {
    return new FileContextLocationFactory(hadoop, staging.toUri().getPath());
  }

  void prepareStaging() throws IOException {
    files.mkdir(staging, PRIVATE, true);
    files.setPermission(staging, PRIVATE);
  }

  /** Puts new tokens where a run's containers look when they are told to. */
  void writeTokens(String name, String twillRun) throws IOException, InterruptedException {
    Credentials tokens = KerberosIdentity.newTokens(user, hadoop, locations());
    Path directory = new Path(new Path(staging, name), twillRun);
    Path next = new Path(directory, "tokens-" + UUID.randomUUID());
    try (FSDataOutputStream out = files.create(next, EnumSet.of(CreateFlag.CREATE))) {
      tokens.writeTokenStorageToStream(out);
    }
    files.rename(next, new Path(directory, Constants.Files.CREDENTIALS), Options.Rename.OVERWRITE);
  }

  void deleteFiles(String name) throws IOException {
    files.delete(new Path(staging, name), true);
  }
}
