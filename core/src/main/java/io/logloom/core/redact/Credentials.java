package io.logloom.core.redact;

import com.google.common.collect.ImmutableList;
import io.logloom.core.column.TextColumn;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;

/**
 * Finds passwords, tokens and private keys: by the names that they are given, by the programs that
 * they are passed to, or by their format.
 */
public final class Credentials implements SecretFinder {
  private static final ImmutableList<CredentialRule> RULES =
      ImmutableList.<CredentialRule>builder()
          .add(new NamedValues())
          .addAll(CommandLine.KNOWN)
          .addAll(CredentialPatterns.ALL)
          .build();

  private static final Keywords KEYWORDS = new Keywords(RULES);

  private final boolean findsKeyLines;

  public Credentials() {
    this(true);
  }

  private Credentials(boolean findsKeyLines) {
    this.findsKeyLines = findsKeyLines;
  }

  @Override
  public void find(String text, List<Finding> found) {
    BitSet rules = KEYWORDS.rulesFor(text);
    for (int rule = rules.nextSetBit(0); rule >= 0; rule = rules.nextSetBit(rule + 1)) {
      RULES.get(rule).find(text, found);
    }
    if (findsKeyLines) {
      KeyLines.find(text, found);
    }
  }

  @Override
  public void preselect(TextColumn texts, int from, int to, IntConsumer indexes) {
    BitSet selected = new BitSet();
    KEYWORDS.select(texts, from, to, selected);
    if (findsKeyLines) {
      KeyLines.select(texts, from, to, selected);
    }
    for (int index = selected.nextSetBit(0); index >= 0; index = selected.nextSetBit(index + 1)) {
      indexes.accept(from + index);
    }
  }

  /** A field that is all Base64 is more often an id or a checksum than a line of a key. */
  @Override
  public SecretFinder inFields() {
    return new Credentials(false);
  }

  @Override
  public Optional<String> kindOfField(String name, String value) {
    return NamedValues.kindOfField(name, value);
  }

  @Override
  public boolean mayNameSecret(String name) {
    return SecretName.of(name).isPresent();
  }
}
