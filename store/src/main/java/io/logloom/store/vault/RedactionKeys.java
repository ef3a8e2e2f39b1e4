package io.logloom.store.vault;

import com.google.common.collect.ImmutableSet;
import io.logloom.core.redact.Digests;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.VaultSettings;
import java.io.IOException;
import java.net.URI;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.alias.CredentialProvider;
import org.apache.hadoop.security.alias.CredentialProviderFactory;

/** The redaction keys, in a Hadoop credential provider. Safe for many threads. */
final class RedactionKeys {
  private static final String ALIAS_PREFIX = "logloom.redaction.";
  private static final int KEY_BYTES = 32;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final Vault vault;
  private final Configuration hadoop;
  private final String configuredProvider;
  private final Map<String, Digests> loaded = new ConcurrentHashMap<>();

  RedactionKeys(Vault vault, Settings settings, Configuration hadoop) {
    this.vault = vault;
    this.hadoop = hadoop;
    this.configuredProvider = settings.get(VaultSettings.KEY_PROVIDER);
  }

  /** Makes a key, and returns its id. */
  String create() throws IOException {
    String id = Vault.newId();
    byte[] key = new byte[KEY_BYTES];
    RANDOM.nextBytes(key);
    // The provider would make the directories with wider permissions.
    vault.storage().createDirectory("keys");
    CredentialProvider provider = providerOf(id, configuredProvider);
    provider.createCredentialEntry(
        ALIAS_PREFIX + id, Base64.getEncoder().encodeToString(key).toCharArray());
    provider.flush();
    return id;
  }

  Digests digests(String id) throws IOException {
    Digests digests = loaded.get(id);
    if (digests == null) {
      digests = new Digests(Base64.getDecoder().decode(new String(load(id))));
      loaded.put(id, digests);
    }
    return digests;
  }

  /** Keys from before a provider was configured are still in the vault. */
  private char[] load(String id) throws IOException {
    for (String provider : ImmutableSet.of(configuredProvider, "")) {
      CredentialProvider.CredentialEntry entry =
          providerOf(id, provider).getCredentialEntry(ALIAS_PREFIX + id);
      if (entry != null) {
        return entry.getCredential();
      }
    }
    throw new IOException(
        "The redaction key %s is missing, so no event can be read or saved. Check %s and %s"
            .formatted(
                ALIAS_PREFIX + id, VaultSettings.KEY_PROVIDER.key(), VaultSettings.ROOT.key()));
  }

  /** By default each key has a keystore of its own, since Hadoop rewrites a keystore in place. */
  private CredentialProvider providerOf(String id, String configured) throws IOException {
    URI file = vault.storage().uriOf("keys/" + id + ".jceks");
    String authority = file.getRawAuthority() == null ? "" : "@" + file.getRawAuthority();
    String inVault = "jceks://" + file.getScheme() + authority + file.getRawPath();
    Configuration own = new Configuration(hadoop);
    own.set(
        CredentialProviderFactory.CREDENTIAL_PROVIDER_PATH,
        configured.isEmpty() ? inVault.replace(",", "%2C") : configured);
    return CredentialProviderFactory.getProviders(own).get(0);
  }
}
