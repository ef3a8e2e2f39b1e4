package io.logloom.runnables.program;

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

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    // Ours wins over a copy in the program's jars, or its TwillRunnable would not be one to us.
    return TWILL_API.matcher(name).matches()
        ? ProgramClassLoader.class.getClassLoader().loadClass(name)
        : super.findClass(name);
  }
}
