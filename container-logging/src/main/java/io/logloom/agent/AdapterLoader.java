package io.logloom.agent;

import java.net.URL;
import java.net.URLClassLoader;
import org.jspecify.annotations.Nullable;

/** Loads a tap's package anew, against a framework that is not on the JVM's class path. */
final class AdapterLoader extends URLClassLoader {
  private static final ClassLoader OURS = AdapterLoader.class.getClassLoader();

  private final String tapPackage;

  private AdapterLoader(String tap, ClassLoader framework) {
    super(
        new URL[] {AdapterLoader.class.getProtectionDomain().getCodeSource().getLocation()},
        framework);
    tapPackage = tap.substring(0, tap.lastIndexOf('.') + 1);
  }

  /** The loader that this may make lives as long as the framework. */
  static Class<?> load(String tap, @Nullable ClassLoader framework) throws ClassNotFoundException {
    return framework == null || framework.equals(OURS)
        ? OURS.loadClass(tap)
        : new AdapterLoader(tap, framework).loadClass(tap);
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (name.startsWith(tapPackage)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(name);
    }
    return name.startsWith("io.logloom.") ? OURS.loadClass(name) : super.loadClass(name, resolve);
  }
}
