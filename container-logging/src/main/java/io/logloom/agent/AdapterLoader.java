package io.logloom.agent;

import java.net.URL;
import java.net.URLClassLoader;
import org.jspecify.annotations.Nullable;

/** Loads an adapter's package again, for a framework that is not on the JVM's class path. */
final class AdapterLoader extends URLClassLoader {
  private static final ClassLoader OURS = AdapterLoader.class.getClassLoader();

  private final String adapterPackage;

  private AdapterLoader(String adapter, ClassLoader framework) {
    super(
        new URL[] {AdapterLoader.class.getProtectionDomain().getCodeSource().getLocation()},
        framework);
    adapterPackage = adapter.substring(0, adapter.lastIndexOf('.') + 1);
  }

  /** Any class loader that this creates lives as long as the framework's. */
  static Class<?> load(String adapter, @Nullable ClassLoader framework)
      throws ClassNotFoundException {
    return framework == null || framework.equals(OURS)
        ? OURS.loadClass(adapter)
        : new AdapterLoader(adapter, framework).loadClass(adapter);
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (name.startsWith(adapterPackage)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(name);
    }
    return name.startsWith("io.logloom.") ? OURS.loadClass(name) : super.loadClass(name, resolve);
  }
}
