package io.logloom.store.vault;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.Znode;
import io.logloom.core.decorate.Chain;
import io.logloom.core.decorate.ChainHistory;
import io.logloom.core.decorate.ChainRunner;
import io.logloom.core.decorate.Step;
import io.logloom.core.kafka.BrokerClocks;
import io.logloom.core.redact.Digests;
import io.logloom.core.redact.ValueKey;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.VaultSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The history of the chain of decorators. It is a document in the vault, so it outlives ZooKeeper's
 * data; a znode names the one that counts. Safe for many threads.
 */
public final class ChainStore implements Chain.Resources {
  /** A change applies from this far ahead, by when every follower has heard of it. */
  public static final Duration LEAD = Duration.ofSeconds(5);

  static final String PATH = "/decorators";

  /** By then Kafka has let go of the events that an old chain would apply to. */
  private static final Duration CHAIN_LIFETIME = Duration.ofDays(90);

  private static final String DIRECTORY = "chains";
  private static final String EXTENSION = ".chains";

  /** {@code keys} are all that there have ever been. */
  private record History(int number, List<Chain> chains, List<String> keys) {}

  private record Pointer(String document) {}

  private record Loaded(String document, History history, ChainHistory decoration) {}

  private final Vault vault;
  private final Znode<Pointer> pointer;
  private final RedactionKeys keys;
  private final PluginJars jars;
  private final String pluginDirectory;
  private volatile @Nullable Loaded loaded;

  public ChainStore(
      Vault vault, Coordination coordination, Settings settings, Configuration hadoop) {
    this.vault = vault;
    this.pointer = new Znode<>(coordination, PATH, new Pointer(""));
    this.keys = new RedactionKeys(vault, settings, hadoop);
    this.jars = new PluginJars(vault);
    this.pluginDirectory = settings.get(VaultSettings.PLUGIN_DIRECTORY);
  }

  /** The same object for as long as nothing changes. */
  public ChainHistory current() throws IOException {
    return load().decoration();
  }

  /** Throws {@link IllegalArgumentException} if a plug-in cannot be loaded. */
  public Chain setSteps(List<Step> steps, BrokerClocks clocks) throws IOException {
    boolean usesPlugins =
        !pluginDirectory.isEmpty()
            && steps.stream().anyMatch(step -> step.action() == Step.Action.PLUGIN);
    List<String> names = usesPlugins ? jars.upload(Path.of(pluginDirectory)) : List.of();
    String key = current().latest().key();
    try {
      ChainRunner.of(new Chain(0, key, steps, names), this);
    } catch (IOException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
    return append(latest -> new Chain(startAfter(latest, clocks), latest.key(), steps, names));
  }

  public Chain rotateKey(BrokerClocks clocks) throws IOException {
    String key = keys.create();
    return append(
        latest -> new Chain(startAfter(latest, clocks), key, latest.steps(), latest.jars()));
  }

  /** What gives this value's digests, under every key. */
  public List<ValueKey> keysOf(String value) throws IOException {
    List<ValueKey> all = new ArrayList<>();
    for (String key : load().history().keys()) {
      all.addAll(digests(key).keysOf(value));
    }
    return all;
  }

  @Override
  public Digests digests(String key) throws IOException {
    return keys.digests(key);
  }

  @Override
  public ClassLoader plugins(List<String> names) throws IOException {
    return jars.load(names);
  }

  /** By the brokers' clocks, since a chain's start is compared with times of receipt. */
  private static long startAfter(Chain latest, BrokerClocks clocks) {
    return Math.max(latest.from() + 1, clocks.latest() + LEAD.toMillis());
  }

  private synchronized Chain append(UnaryOperator<Chain> change) throws IOException {
    Loaded base = load();
    List<Chain> chains = new ArrayList<>(base.history().chains());
    Chain next = change.apply(base.decoration().latest());
    chains.add(next);
    while (chains.get(1).from() < next.from() - CHAIN_LIFETIME.toMillis()) {
      chains.remove(0);
    }
    List<String> allKeys =
        Stream.concat(base.history().keys().stream(), Stream.of(next.key())).distinct().toList();
    if (!commit(base.document(), new History(base.history().number() + 1, chains, allKeys))) {
      throw new IOException(
          "Someone else has just changed the decorators; look at them, and try again");
    }
    return next;
  }

  private Loaded load() throws IOException {
    String document = pointer.read().document();
    if (document.isEmpty()) {
      begin();
      document = pointer.read().document();
    }
    Loaded known = loaded;
    return known != null && known.document().equals(document) ? known : read(document);
  }

  private synchronized Loaded read(String document) throws IOException {
    // Readers that waited for the first must get its object, or they would share no tail.
    Loaded known = loaded;
    if (known != null && known.document().equals(document)) {
      return known;
    }
    History history = vault.read(DIRECTORY + "/" + document, History.class);
    Loaded read = new Loaded(document, history, new ChainHistory(history.chains(), this));
    loaded = read;
    return read;
  }

  /** This is a new installation, or ZooKeeper has lost its data. */
  private synchronized void begin() throws IOException {
    Optional<String> latest =
        vault.names(DIRECTORY).stream()
            .filter(name -> name.endsWith(EXTENSION))
            .max(String::compareTo);
    if (latest.isPresent()) {
      point("", latest.get());
    } else {
      String key = keys.create();
      commit("", new History(1, List.of(new Chain(0, key, List.of(), List.of())), List.of(key)));
    }
  }

  private boolean commit(String base, History history) throws IOException {
    String document = "%09d-%s%s".formatted(history.number(), Vault.newId(), EXTENSION);
    vault.write(DIRECTORY + "/" + document, history);
    boolean committed = point(base, document);
    if (!committed) {
      vault.storage().delete(DIRECTORY + "/" + document);
    }
    return committed;
  }

  private boolean point(String expected, String document) throws IOException {
    AtomicBoolean moved = new AtomicBoolean();
    pointer.update(
        stored -> {
          moved.set(stored.document().equals(expected) || stored.document().equals(document));
          return moved.get() ? new Pointer(document) : stored;
        });
    return moved.get();
  }
}
