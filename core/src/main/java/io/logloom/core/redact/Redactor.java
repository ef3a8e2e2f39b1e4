package io.logloom.core.redact;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;

import io.logloom.core.column.TextColumn;
import io.logloom.core.column.TextDictionary;
import io.logloom.core.event.EventBatch;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/** Replaces the secrets that a {@link SecretFinder} finds. Thread-safe. */
public final class Redactor {
  /** The start of every replacement. The kind of secret follows it. */
  public static final String OPENING = "[redacted:";

  private final SecretFinder finder;
  private final SecretFinder inFields;
  private final TextDictionary.Test holdsSecret = this::isSelected;
  private final TextDictionary.Test namesOrHoldsSecret = this::isSelectedKey;

  /** Gives the replacement for a secret. */
  public interface Replacer {
    String replace(String kind, String secret);
  }

  public Redactor(SecretFinder finder) {
    this.finder = finder;
    this.inFields = finder.inFields();
  }

  /** For text that is shown and never stored, such as an error's message: no key is needed. */
  public static String maskCredentials(String text) {
    return new Redactor(new Credentials()).mask(text);
  }

  /** Replaces each secret by its kind alone, without a digest. */
  public String mask(String text) {
    return redact(text, (kind, secret) -> OPENING + kind + "]");
  }

  /** Sets the rows, from {@code first} on, in which there is something to redact. */
  public void select(EventBatch batch, int first, BitSet rows) {
    select(finder, batch.message, first, batch.size(), rows::set);
    select(finder, batch.throwable, first, batch.size(), rows::set);
    BitSet fields = new BitSet();
    int firstField = batch.fieldEnd.startOf(first);
    select(
        inFields,
        batch.fieldValue,
        firstField,
        batch.fieldKey.size(),
        field -> fields.set(field - firstField));

    IntPredicate holds = batch.names.once(holdsSecret);
    IntPredicate namesOrHolds = batch.names.once(namesOrHoldsSecret);
    for (int row = first, field = firstField; row < batch.size(); row++) {
      boolean selected = holds.test(batch.thread.get(row)) || holds.test(batch.logger.get(row));
      for (; field < batch.fieldEnd.get(row); field++) {
        selected |= fields.get(field - firstField) || namesOrHolds.test(batch.fieldKey.get(field));
      }
      if (selected) {
        rows.set(row);
      }
    }
  }

  public String redact(String text, Replacer replacer) {
    return redact(finder, text, replacer);
  }

  private static String redact(SecretFinder finder, String text, Replacer replacer) {
    byte[] utf8 = text.getBytes(UTF_8);
    List<SecretFinder.Finding> found = find(finder, utf8, 0, utf8.length);
    found.sort(comparingInt(SecretFinder.Finding::start));
    StringBuilder redacted = new StringBuilder();
    int done = 0;
    for (int i = 0; i < found.size(); ) {
      SecretFinder.Finding first = found.get(i);
      int end = first.end();
      for (; i < found.size() && found.get(i).start() < end; i++) {
        end = Math.max(end, found.get(i).end());
      }
      String secret = new String(utf8, first.start(), end - first.start(), UTF_8);
      redacted
          .append(new String(utf8, done, first.start() - done, UTF_8))
          .append(replacer.replace(first.kind(), finder.canonical(secret)));
      done = end;
    }
    return found.isEmpty() ? text : redacted + new String(utf8, done, utf8.length - done, UTF_8);
  }

  public String redactField(String name, String value, Replacer replacer) {
    Optional<String> kind = finder.kindOfField(name, value);
    return kind.isPresent()
        ? replacer.replace(kind.get(), finder.canonical(value))
        : redact(inFields, value, replacer);
  }

  private boolean isSelectedKey(TextColumn keys, int index) {
    return finder.mayNameSecret(keys.get(index)) || isSelected(keys, index);
  }

  private boolean isSelected(TextColumn texts, int index) {
    BitSet selected = new BitSet(1);
    select(finder, texts, index, index + 1, any -> selected.set(0));
    return selected.get(0);
  }

  private static void select(
      SecretFinder finder, TextColumn texts, int from, int to, IntConsumer indexes) {
    if (texts.start(from) < texts.start(to)) {
      finder.preselect(
          texts,
          from,
          to,
          index -> {
            if (texts.length(index) > 0
                && !find(finder, texts.array(), texts.start(index), texts.length(index))
                    .isEmpty()) {
              indexes.accept(index);
            }
          });
    }
  }

  private static List<SecretFinder.Finding> find(
      SecretFinder finder, byte[] utf8, int offset, int length) {
    List<SecretFinder.Finding> found = new ArrayList<>();
    finder.find(new String(utf8, offset, length, ISO_8859_1), found);
    return found;
  }
}
