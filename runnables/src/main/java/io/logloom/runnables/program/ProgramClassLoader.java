package io.logloom.runnables.program;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A program's jars. They share only the JDK and Twill's API with the JVM around them. */
final class ProgramClassLoader extends URLClassLoader {
  private static final Pattern TWILL_API =
      Pattern.compile("org\\.apache\\.twill\\.(api|common|discovery|filesystem)\\..*");

  static {
    registerAsParallelCapable();
  }

  ProgramClassLoader(List<Path> classPath) throws IOException {
    super(new URL[0], getPlatformClassLoader());
    for (Path entry : classPath) {
      addURL(entry.toUri().toURL());
    }
  }

  /** A program's own Hadoop reads the container's tokens only once, so it is handed new ones. */
  void takeTokens(Path file) throws ReflectiveOperationException {
    Class<?> users = findLoadedClass("org.apache.hadoop.security.UserGroupInformation");
    if (users == null) {
      return;
    }
    Class<?> credentials = loadClass("org.apache.hadoop.security.Credentials");
    Object tokens =
        credentials
            .getMethod(
                "readTokenStorageFile",
                File.class,
                loadClass("org.apache.hadoop.conf.Configuration"))
            .invoke(null, file.toFile(), null);
    Object user = users.getMethod("getLoginUser").invoke(null);
    // A program that has logged in from a keytab of its own needs none.
    if (!(boolean) users.getMethod("hasKerberosCredentials").invoke(user)) {
      users.getMethod("addCredentials", credentials).invoke(user, tokens);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    // Ours wins over a copy in the program's jars, or its TwillRunnable would not be one to us.
    return TWILL_API.matcher(name).matches()
        ? ProgramClassLoader.class.getClassLoader().loadClass(name)
        : super.findClass(name);
  }
}
