package io.logloom.store.vault;

import com.google.common.hash.Hashing;
import io.logloom.core.decorate.Decorator;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Plug-ins' jars, kept in the vault under their hashes, so that every process runs the same code.
 */
final class PluginJars {
  private static final String DIRECTORY = "plugins";

  private final Vault vault;
  private final Map<List<String>, ClassLoader> loaders = new HashMap<>();

  PluginJars(Vault vault) {
    this.vault = vault;
  }

  /** Copies a local directory's jars to the vault, and returns their names there. */
  List<String> upload(Path directory) throws IOException {
    List<String> names = new ArrayList<>();
    List<String> stored = vault.names(DIRECTORY);
    try (Stream<Path> files = Files.list(directory)) {
      for (Path jar : files.filter(file -> file.toString().endsWith(".jar")).sorted().toList()) {
        byte[] bytes = Files.readAllBytes(jar);
        String name = Hashing.sha256().hashBytes(bytes) + ".jar";
        if (!stored.contains(name) && !names.contains(name)) {
          vault.writeBytes(DIRECTORY + "/" + name, bytes);
        }
        names.add(name);
      }
    }
    return names;
  }

  synchronized ClassLoader load(List<String> names) throws IOException {
    ClassLoader loader = loaders.get(names);
    if (loader == null) {
      List<URL> copies = new ArrayList<>();
      for (String name : names) {
        Path copy = Files.createTempFile("logloom-decorator", ".jar");
        copy.toFile().deleteOnExit();
        copies.add(
            Files.write(copy, vault.storage().readAll(DIRECTORY + "/" + name)).toUri().toURL());
      }
      loader = new URLClassLoader(copies.toArray(URL[]::new), Decorator.class.getClassLoader());
      loaders.put(names, loader);
    }
    return loader;
  }
}
