package io.logloom.store.index;

import io.logloom.core.column.ByteSink;
import io.logloom.core.column.IntColumn;
import io.logloom.core.column.TextColumn;
import io.logloom.core.column.TextDictionary;
import io.logloom.core.event.Part;
import io.logloom.core.word.NumberMasker;
import io.logloom.core.word.Words;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Finds the templates of a row group's messages, and adds their words to the index on the way. For
 * one thread.
 */
public final class TemplateWriter {
  /** Longer messages, such as class paths and query plans, seldom repeat. */
  private static final int MAX_MESSAGE_BYTES = 4_096;

  private static final int MAX_TEMPLATES = 4_095;
  private static final int MAX_BYTES = 128 << 10;

  /** The templates take at most this share of the messages' bytes. */
  private static final int SHARE = 16;

  private static final int UNKNOWN = -1;

  /**
   * A row group's templates.
   *
   * @param ids for each row, 1 plus its template's index, or {@link Templates#NONE}
   */
  public record Chosen(TextColumn texts, int[] ids) {}

  private final WordIndexWriter words;
  private final TextDictionary found = new TextDictionary();
  private final NumberMasker masker = new NumberMasker();
  private final IntColumn ids = new IntColumn();
  private final BitSet onPage = new BitSet();
  private long messageBytes;

  public TemplateWriter(WordIndexWriter words) {
    this.words = words;
  }

  /** Adds the messages of one page, which the index has begun. */
  public void addPage(TextColumn messages, int[] rows, int from, int to) {
    onPage.clear();
    for (int i = from; i < to; i++) {
      messageBytes += messages.length(rows[i]);
      ids.add(add(messages, rows[i]));
    }
  }

  /** Ends the row group. It keeps the commonest templates, as many as there is room for. */
  public Chosen finish() {
    TextColumn all = found.texts();
    int[] counts = new int[all.size()];
    int[] rows = ids.toArray();
    for (int id : rows) {
      if (id != UNKNOWN) {
        counts[id]++;
      }
    }
    long[] commonestFirst = new long[counts.length];
    Arrays.setAll(commonestFirst, id -> (long) -counts[id] << Integer.SIZE | id);
    Arrays.sort(commonestFirst);
    TextColumn kept = new TextColumn();
    int[] newIds = new int[all.size() + 1];
    long room = Math.min(MAX_BYTES, messageBytes / SHARE);
    // Where not all fit, those that come once are noise, and not worth their room.
    int fewest = all.textBytes() <= room && all.size() <= MAX_TEMPLATES ? 1 : 2;
    for (int i = 0; i < counts.length && kept.size() < MAX_TEMPLATES; i++) {
      int id = (int) commonestFirst[i];
      if (counts[id] >= fewest && kept.textBytes() + all.length(id) <= room) {
        kept.add(all, id);
        newIds[id + 1] = kept.size();
      }
    }
    Arrays.setAll(rows, row -> newIds[rows[row] + 1]);
    found.clear();
    ids.truncate(0);
    messageBytes = 0;
    return new Chosen(kept, rows);
  }

  private int add(TextColumn messages, int row) {
    byte[] text = messages.array();
    int start = messages.start(row);
    int length = messages.length(row);
    if (length <= MAX_MESSAGE_BYTES && Words.isPlain(text, start, length)) {
      ByteSink template = words.addNumbers(text, start, length);
      int id = idOf(template);
      if (!onPage.get(id + 1)) {
        onPage.set(id + 1, id != UNKNOWN);
        words.addTemplate(Part.MESSAGE, template);
      }
      return id;
    }
    words.addText(Part.MESSAGE, text, start, length);
    // Masking would change what a colour code covers.
    if (length > MAX_MESSAGE_BYTES || Words.hasEscape(text, start, length)) {
      return UNKNOWN;
    }
    return idOf(masker.mask(text, start, length));
  }

  /** A template that first comes after so many others is unlikely to be among the commonest. */
  private int idOf(ByteSink template) {
    return found.texts().size() < 2 * MAX_TEMPLATES
        ? found.idOf(template.array(), 0, template.size())
        : found.find(template.array(), 0, template.size());
  }
}
