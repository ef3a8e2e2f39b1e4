package io.logloom.core.decorate;

import io.logloom.core.event.EventBatch;
import io.logloom.core.redact.Digests;
import io.logloom.core.redact.Redactor;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;

/** The step that redacts. */
record Redaction(Redactor redactor, Digests digests) implements Stage {
  @Override
  public void select(EventBatch batch, int first, BitSet rows) {
    redactor.select(batch, first, rows);
  }

  @Override
  public boolean apply(DraftEvent event) {
    String namespace = event.origin().stream().namespace();
    Redactor.Replacer replacer =
        (kind, secret) -> {
          event.redacted.add(kind);
          return Redactor.OPENING + kind + ":" + digests.of(namespace, secret) + "]";
        };
    event.setMessage(redactor.redact(event.message(), replacer));
    event.setThrowable(redactor.redact(event.throwable(), replacer));
    event.setLogger(redactor.redact(event.logger(), replacer));
    event.setThread(redactor.redact(event.thread(), replacer));
    Map<String, String> fields = new LinkedHashMap<>(event.fields());
    event.fields().clear();
    for (Map.Entry<String, String> field : fields.entrySet()) {
      String name = redactor.redact(field.getKey(), replacer);
      event.fields().put(name, redactor.redactField(field.getKey(), field.getValue(), replacer));
    }
    return true;
  }
}
