package io.logloom.store.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.store.storage.DamagedFileException;
import io.logloom.store.storage.LocalStorage;
import io.logloom.store.vault.Vault;
import io.logloom.store.vault.VaultWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One damaged file of originals holds up the upkeep of no other. */
class DamagedVaultTest {
  private static final int FILES = 40;
  private final EventBatch events = Events.random(new Random(1), 1);
  private final long now = events.received.get(0);
  @TempDir Path directory;
  private Vault vault;
  private VaultWriter writer;

  @BeforeEach
  void damageTheFirstFile() throws IOException {
    vault = new Vault(LocalStorage.ownerOnly(directory), 3);
    writer = new VaultWriter(vault, 0);
    for (int file = 0; file < FILES; file++) {
      writer.write(events, "topic", List.of());
    }
    Files.writeString(directory.resolve(vault.originals().get(0).path()), "garbage");
  }

  @Test
  void theOthersArePurged() throws IOException {
    Scope scope = Scope.parse(events.originOf(0).stream().namespace());
    Retention deleted = Retention.ofDays(7).withDeletion(new Retention.Deletion(scope, now + 1));

    for (int attempt = 0; attempt < 2; attempt++) {
      assertThatThrownBy(() -> keepUp(deleted)).isInstanceOf(DamagedFileException.class);
    }

    assertThat(vault.originals()).hasSize(1);
  }

  @Test
  void theOthersAreMerged() throws IOException {
    assertThatThrownBy(() -> keepUp(Retention.ofDays(7))).isInstanceOf(DamagedFileException.class);
    keepUp(Retention.ofDays(7));

    assertThat(vault.originals()).hasSizeLessThan(FILES / 2);
  }

  private void keepUp(Retention retention) throws IOException {
    for (int steps = 0; writer.maintain(retention, now); steps++) {
      assertThat(steps).isLessThan(FILES);
    }
  }
}
